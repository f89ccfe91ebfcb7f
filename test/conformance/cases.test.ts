import { expect, test } from "vitest";
import { readCases } from "../support/cases.ts";
import { checkText } from "../support/usher.ts";

/** Indexes are not compared, since the references often omit them. */
const namesOf = (field: string) => field.split(/[.[\]"]+/).filter((name) => name && !/^(\d+|\*)$/.test(name));

/** A finding may be more precise than the reference, never vaguer. */
function pointsAt(finding, cause) {
  if (cause.line !== undefined) return finding.line === cause.line;
  const ours = namesOf(finding.field);
  return namesOf(cause.field).every((name, i) => ours[i] === name);
}

const atPointer = (object, pointer: string) =>
  pointer
    .split("/")
    .slice(1)
    .reduce((value, key) => value?.[key.replaceAll("~1", "/").replaceAll("~0", "~")], object);

for (const { id, input, existing, crds, deletes, flags, expected } of readCases(process.env.CASES)) {
  test(id, async () => {
    const args = [...crds.flatMap((path) => ["--crds", path]), ...(deletes ? ["--delete"] : []), ...flags];
    const { status, results, findings, summary } = await checkText(input, { existing, args });
    const unmet = (causes, severity) =>
      (causes ?? []).filter(
        (cause) => !findings.some((found) => found.severity === severity && pointsAt(found, cause)),
      );
    const defaults = Object.keys(expected.defaults ?? {}).map((at) => [at, atPointer(results[0]?.object, at)]);
    const seen = findings.map((found) => `${found.severity} at ${found.field} (line ${found.line}): ${found.message}`);

    expect(
      {
        status,
        judged: summary.denied > 0 || summary.skipped === 0,
        empty: results.length === 0,
        missingErrors: unmet(expected.causes, "error"),
        missingWarnings: unmet(expected.warns, "warning"),
        noise: expected.silent ? seen : [],
        defaults: Object.fromEntries(defaults),
      },
      seen.join("\n"),
    ).toEqual({
      status: expected.allowed ? 0 : 1,
      judged: true,
      empty: expected.empty ?? false,
      missingErrors: [],
      missingWarnings: [],
      noise: [],
      defaults: expected.defaults ?? {},
    });
    // The reference stops at its first fault, so only this notices a finding too many.
    const summarised = findings.map(({ severity, rule, field }) => `${severity} ${rule} ${field}`.trim());
    if (!process.env.CASES) expect(summarised.join("; ")).toMatchSnapshot();
  });
}
