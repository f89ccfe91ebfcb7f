// Which of Kueue's kinds and versions each release serves. The table holds those of v0.19.
import type { Resolution } from "../../admission/pack.ts";
import type { Target } from "../../admission/rule.ts";
import { AT_API_VERSION, resolveFrom, unservedVersion } from "../../admission/served.ts";
import { asWarning, notSupported, quote } from "../../field/problem.ts";
import { reportedBy } from "../../field/rule-info.ts";
import { apiVersionOf, type KindDefinition, type KindId } from "../../schema/definition.ts";
import type { Schema } from "../../schema/schema.ts";
import { openTable } from "../../schema/table.ts";
import { resolveConfiguration } from "./configuration/kind.ts";
import { GROUP } from "./keys.ts";
import { FORMER, HUB } from "./release.ts";
import { type Release, releaseOf } from "./version.ts";

const fromTable = resolveFrom(openTable("kueue"), [GROUP]);

function unserved(id: KindId, release: Release, instead: string) {
  const message = `${release} does not serve ${quote(apiVersionOf(id))}`;
  const help = `use ${quote(apiVersionOf({ ...id, version: instead }))}`;
  return reportedBy(unservedVersion, notSupported(AT_API_VERSION, message, { help }));
}

/** A copy with other facts at one field. `[]` steps into a list. */
function amended(schema: Schema, [step, ...rest]: readonly string[], facts: Schema): Schema {
  if (step === undefined) return { ...schema, ...facts };
  if (step === "[]") return { ...schema, items: schema.items && amended(schema.items, rest, facts) };
  const child = schema.properties?.[step];
  return child ? { ...schema, properties: { ...schema.properties, [step]: amended(child, rest, facts) } } : schema;
}

/** Where a release's CRD is known to differ from the table. */
const AMENDMENTS: readonly (readonly [holds: (release: Release) => boolean, field: string, facts: Schema])[] = [
  [({ minor }) => minor < 7, "spec.preemption", { default: undefined }],
  [({ minor }) => minor < 7, "spec.preemption.borrowWithinCohort", { default: undefined }],
  [({ minor }) => minor >= 20, "spec.podSets.[].minCount", { minimum: 0 }],
  [({ minor }) => minor >= 20, "spec.podSets.[].topologyRequest.subGroupCount", { minimum: 0 }],
];

function inRelease(definition: KindDefinition, release: Release): KindDefinition {
  const schema = AMENDMENTS.filter(([holds]) => holds(release)).reduce(
    (so, [, field, facts]) => amended(so, field.split("."), facts),
    definition.schema,
  );
  const { minor } = release;
  return { ...definition, schema, ...(minor >= 20 && { release: { minor, assumed: false, known: "partly" } }) };
}

export function resolve(id: KindId, target: Target): Resolution | undefined {
  const release = releaseOf(target);
  const found = fromTable(id) ?? resolveConfiguration(id, release);
  if (!found || release.isAssumed) return found;
  // v0.20 has alpha kinds that the table lacks, and old releases had `v1alpha1`.
  if (!found.definition) {
    const mayExist =
      id.version === "v1alpha1" || (release.minor >= 20 && !found.findings?.[0]?.suggestion && id.version === HUB);
    return mayExist ? { findings: found.findings?.map(asWarning) } : found;
  }
  const definition = inRelease(found.definition, release);
  if (id.group === GROUP && id.version === FORMER && release.minor >= 20)
    return { findings: [unserved(id, release, HUB)] };
  if (release.minor >= 15) return { ...found, definition };
  // Rules are written for `v1beta2`, and need its schema even where it is not served.
  return { definition, findings: id.version === HUB ? [unserved(id, release, FORMER)] : [] };
}
