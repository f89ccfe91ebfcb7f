import type { Outcome } from "../../src/admission/decision.ts";
import { formatPath, type Path, valueAt } from "../../src/field/path.ts";
import { type Finding, fieldName } from "../../src/field/problem.ts";
import { isError } from "../../src/field/rule-info.ts";
import { type Schema, valuesOf } from "../../src/schema/schema.ts";
import { isObject, own, stringify } from "../../src/util/json.ts";
import { isCrd, walk } from "./seeds.ts";
import { type Answer, succeeded } from "./server.ts";

/** From the worst to the mildest. In the last three, the verdicts agree. */
export const FAULTS = [
  "crash",
  "false error",
  "missed denial",
  "other place",
  "missed warning",
  "other value",
] as const;

export interface Disagreement {
  readonly fault: (typeof FAULTS)[number];
  /** Equal for disagreements that have one cause. */
  readonly subject: string;
  readonly detail: string;
}

/** An admission plugin's refusal, a missing namespace, a name that is taken. */
const STATUSES_OF_STATE = [403, 404, 409];
/** Refusals that follow from the server's address ranges, or from a namespace's labels. */
const MESSAGES_OF_STATE = /failed to allocate|not configured (on this cluster|for dual-stack)|admin access to devices/;
/** What the server generates or allocates, and what its admission plugins add. */
const GENERATED = /^status|^metadata\.(?!labels)|clusterIP|ipFamil|[nN]odePort$|controller-uid|^spec\.tolerations/;

/** No manifest alone decides such an answer, so it is set aside. */
export const dependsOnCluster = ({ status, body }: Answer) =>
  STATUSES_OF_STATE.includes(status) || (status >= 300 && MESSAGES_OF_STATE.test(String(body.message)));

const namesIn = (field: string) => field.split(/[.[\]"]+/).filter((name) => name !== "" && !/^\d+$/.test(name));
const withoutIndexes = (path: Path) => formatPath(path.filter((step) => typeof step === "string"));

/** The server's name for a field, up to the first step that the kind does not have or that is a map's key. */
function declaredPart(field: string, root: Schema | undefined): string[] {
  const names: string[] = [];
  let schema = root;
  // The server calls `clusterIP` the first of `clusterIPs`.
  for (const name of namesIn(field.replace(/\.clusterIPs.*/, ""))) {
    while (schema?.items) schema = schema.items;
    schema = schema && !valuesOf(schema) ? own(schema.properties, name) : undefined;
    if (!schema) break;
    names.push(name);
  }
  return names;
}

/** The server names a CRD's fields as its internal type has them, and without the version if all versions agree. */
const asInCrd = (field: string) =>
  field
    .replace(/^spec\.validation/, "spec.versions.schema")
    .replace(/^spec\.(?=subresources|additionalPrinterColumns|selectableFields)/, "spec.versions.")
    .replace(/^spec\.version$/, "spec.versions.name")
    .replace(/JSONPath$/, "jsonPath")
    .replace("webhookClientConfig", "webhook.clientConfig")
    .replace("conversion.conversionReviewVersions", "conversion.webhook.conversionReviewVersions");

function pointsAt(findings: readonly Finding[], names: readonly string[]): boolean {
  return findings.some((finding) => {
    const ours = namesIn(fieldName(finding));
    return names.every((name, index) => ours[index] === name);
  });
}

function causesOf({ body }: Answer): { field: string; message: string }[] {
  const causes = valueAt(body, ["details", "causes"]);
  return (Array.isArray(causes) ? causes : [])
    .filter(isObject)
    .map(({ field = "", message }) => ({ field: String(field), message: `${field}: ${message}` }));
}

function* compareDenial(answer: Answer, { findings, definition, object, operation }: Outcome): Iterable<Disagreement> {
  const errors = findings.filter(isError);
  const causes = causesOf(answer);
  if (errors.length === 0) {
    const subject = namesIn(causes[0]?.field.replace(/\[.*?\]/g, "") ?? "decoding").join(".");
    yield { fault: "missed denial", subject, detail: causes[0]?.message ?? String(answer.body.message) };
    return;
  }
  for (const { field, message } of causes) {
    const names = isCrd(object) ? namesIn(asInCrd(field)) : declaredPart(field, definition?.schema);
    // A new CRD's `status` is the server's own, where it repeats a fault of `spec.versions`.
    if (pointsAt(errors, names) || (isCrd(object) && operation === "CREATE" && names[0] === "status")) continue;
    const ours = errors.slice(0, 3).map(fieldName);
    yield { fault: "other place", subject: names.join("."), detail: `${message} (usher: ${ours.join(", ")})` };
  }
}

function* compareAdmission(answer: Answer, { findings, definition, object }: Outcome): Iterable<Disagreement> {
  const error = findings.find(isError);
  if (error) {
    const detail = `${formatPath(error.path)}: ${error.message}`;
    yield { fault: "false error", subject: `${error.rule} at ${withoutIndexes(error.path)}`, detail };
    return;
  }
  for (const warning of answer.warnings) {
    const names = declaredPart(/^[\w.[\]/-]+(?=: )/.exec(warning)?.[0] ?? "", definition?.schema);
    if (names.length === 0 || pointsAt(findings, names)) continue;
    yield { fault: "missed warning", subject: names.join("."), detail: warning };
  }
  for (const { path, value } of walk(answer.body)) {
    const ours = valueAt(object, path);
    if (typeof value === "object" || !value || ours === value || GENERATED.test(formatPath(path))) continue;
    const detail = `${formatPath(path)} is stored as ${stringify(value)} (usher: ${stringify(ours)})`;
    yield { fault: "other value", subject: withoutIndexes(path), detail };
    return;
  }
}

export function compare(answer: Answer, outcome: Outcome): Disagreement[] {
  return [
    ...outcome.crashes.map(({ rule, cause }) => ({ fault: "crash", subject: rule, detail: String(cause) }) as const),
    ...(succeeded(answer) ? compareAdmission(answer, outcome) : compareDenial(answer, outcome)),
  ];
}
