// What the CI formats share.
import { createHash } from "node:crypto";
import { isAbsolute, relative, sep } from "node:path";
import { builtIn, describeObject, describeRoots, fileOf, type ReportedFinding, type Result } from "./result.ts";
import type { FailOn } from "./summary.ts";
import { plural, printable } from "./terminal.ts";

/** From the working directory, which in CI is the repository's root, and with forward slashes. */
export function repositoryPath(result: Result, finding: ReportedFinding): string {
  const file = fileOf(result, finding);
  const path = relative(".", file);
  return (path.startsWith(`..${sep}`) || isAbsolute(path) ? file : path).split(sep).join("/");
}

/** All that a finding says, on one line, for a format that shows only a text beside a place. */
export function describeFinding(result: Result, finding: ReportedFinding): string {
  const { field, message, help } = finding;
  const roots = describeRoots(result, finding);
  const sentence = [describeObject(result), field, message].filter(Boolean).join(": ");
  const asides = [help && `help: ${help}`, result.template && `from ${result.template}`, roots && `in ${roots}`].filter(
    Boolean,
  );
  return printable([sentence, ...asides].join("; "));
}

/** One line for each finding, for the formats that report an object as a test. */
export function findingLines(result: Result): string[] {
  const lines = result.findings.map((finding) => {
    const { line, column, severity, rule } = finding;
    return printable(
      `${fileOf(result, finding)}:${line}:${column}: ${severity}: ${describeFinding(result, finding)} [${rule}]`,
    );
  });
  const { errors = 0, warnings = 0 } = result.omitted ?? {};
  return result.omitted ? [...lines, `and ${plural(errors + warnings, "more finding")}`] : lines;
}

export const testName = (result: Result) =>
  printable(
    [describeObject(result) || `the document at line ${result.line}`, builtIn(result) ?? []].flat().join(" in "),
  );

const SKIP_REASONS = {
  "no-schema": "its CRD is not at hand",
  encrypted: "it is encrypted",
  configured: "its kind is skipped",
  "not-applied": "it is never applied",
  unread: "its CRD or its stored state could not be read",
  "internal-fault": "internal fault",
};

/** How an object fares as a test: it fails exactly where it makes the run fail. */
export function testOutcome(result: Result, failOn: readonly FailOn[]) {
  const { verdict, skipReason, findings } = result;
  const why = skipReason && SKIP_REASONS[skipReason];
  const fails =
    verdict === "denied" ||
    skipReason === "internal-fault" ||
    skipReason === "unread" ||
    (failOn.includes("warning") && findings.length > 0) ||
    (failOn.includes("skipped") && verdict === "skipped" && skipReason !== "configured");
  const reason = printable(
    findings.find(({ severity }) => severity === "error")?.message ?? why ?? findings[0]?.message ?? "",
  );
  return { state: fails ? "failed" : verdict === "skipped" ? "skipped" : "passed", reason } as const;
}

/** Gives each finding a fingerprint that survives moved lines and reworded messages, and is unique in a run. */
export function fingerprinter(): (result: Result, finding: ReportedFinding) => string {
  const seen = new Map<string, number>();
  return (result, finding) => {
    const { kind, namespace, name } = result;
    const identity = JSON.stringify([
      repositoryPath(result, finding),
      kind,
      namespace,
      name,
      finding.rule,
      finding.field,
    ]);
    const occurrence = seen.get(identity) ?? 0;
    seen.set(identity, occurrence + 1);
    return createHash("sha256")
      .update(identity + occurrence)
      .digest("hex")
      .slice(0, 32);
  };
}

/** Writes the items of a JSON list as they come, one a line. */
export function listWriter(write: (text: string) => void): (item: object) => void {
  let separator = "\n";
  return (item) => {
    write(separator + JSON.stringify(item));
    separator = ",\n";
  };
}
