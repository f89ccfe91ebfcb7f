import { kindOf } from "../../admission/kind.ts";
import type { Crash } from "../../admission/ledger.ts";
import { metadataText } from "../../admission/metadata.ts";
import { valueAt } from "../../field/path.ts";
import { type Finding, fieldName } from "../../field/problem.ts";
import { isError } from "../../field/rule-info.ts";
import { indexLines } from "../../manifest/text.ts";
import { plural, printable } from "../../report/terminal.ts";
import { OutOfTime } from "../../util/budget.ts";
import { type JsonObject, stringify } from "../../util/json.ts";
import type { Decision } from "./judge.ts";
import type { Review } from "./review.ts";

const MAX_CAUSES = 100;
/** Past 4,096 characters from all webhooks, the API server cuts each warning to 256 and drops the rest. */
const MAX_WARNING_LENGTH = 256;
const ALL_WARNINGS = 3000;

/** A document inside a field has lines of its own. */
function lineWithin({ path, within }: Finding, object: JsonObject): string {
  const text = within && valueAt(object, path);
  return within && typeof text === "string" ? `line ${indexLines(text).position(within.offset).line}: ` : "";
}

const sentence = (finding: Finding, object: JsonObject) =>
  printable(`${lineWithin(finding, object)}${finding.message}${finding.help ? ` (${finding.help})` : ""}`);

const withField = (field: string, text: string) => (field ? `${field}: ${text}` : text);

/** kubectl prints only the causes, and other clients only the message, so each holds everything. */
function statusOf(errors: readonly Finding[], object: JsonObject) {
  const causes = errors.slice(0, MAX_CAUSES).map((finding) => ({
    field: printable(fieldName(finding)),
    reason: finding.reason,
    message: `${sentence(finding, object)} [${finding.rule}]`,
  }));
  const lines = causes.map(({ field, message }) => withField(field, message));
  if (errors.length > MAX_CAUSES) lines.push(`and ${plural(errors.length - MAX_CAUSES, "more error")}`);
  const { group, kind } = kindOf(object);
  const name = metadataText(object, "name") || metadataText(object, "generateName");
  return {
    status: "Failure",
    code: 422,
    reason: "Invalid",
    message: lines.join("\n"),
    details: { group, kind, name, causes },
  };
}

/** They come in the pipeline's order, which puts what would have been errors first. */
function warningsOf(findings: readonly Finding[], object: JsonObject): string[] {
  const warnings: string[] = [];
  let room = ALL_WARNINGS;
  for (const finding of findings) {
    if (room < MAX_WARNING_LENGTH)
      return [...warnings, `and ${plural(findings.length - warnings.length, "more warning")}`];
    const text = withField(printable(fieldName(finding)), sentence(finding, object));
    const rule = ` [${finding.rule}]`;
    const fits = text.length + rule.length <= MAX_WARNING_LENGTH;
    const warning = (fits ? text : `${text.slice(0, MAX_WARNING_LENGTH - rule.length - 1)}…`) + rule;
    room -= warning.length;
    warnings.push(warning);
  }
  return warnings;
}

export function describeCrash({ rule, cause }: Crash): string {
  const trouble = cause instanceof OutOfTime ? "ran out of time" : "has an internal fault";
  return `usher ${trouble}, and could not apply this rule [${printable(rule)}]`;
}

export function responseTo(
  { apiVersion, uid, write }: Review,
  { verdict, findings, crashes, patch }: Decision,
): string {
  const object = write?.object ?? {};
  const warnings = [
    ...crashes.map(describeCrash),
    ...warningsOf(
      findings.filter((finding) => !isError(finding)),
      object,
    ),
  ];
  const patched = patch.length > 0;
  const response = {
    uid,
    allowed: verdict === "allowed",
    status: verdict === "allowed" ? undefined : statusOf(findings.filter(isError), object),
    warnings: warnings.length > 0 ? warnings : undefined,
    patchType: patched ? "JSONPatch" : undefined,
    patch: patched ? Buffer.from(stringify(patch)).toString("base64") : undefined,
  };
  return JSON.stringify({ apiVersion, kind: "AdmissionReview", response });
}
