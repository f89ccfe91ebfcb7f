// Updates that the API server accepts, and that then hit stored objects, since it never looks at those again.
import { defineRule, type Rule } from "../../admission/rule.ts";
import { formatPath } from "../../field/path.ts";
import { invalid, listOf, type Problem, quote } from "../../field/problem.ts";
import { compareSchemas, type FieldPattern, type SchemaChange } from "../../schema/compare.ts";
import { fingerprint } from "../../util/json.ts";
import { memoize } from "../../util/lazy.ts";
import { Crd } from "./kind.ts";
import { storedVersionsOf } from "./mutations.ts";
import { schemasOf, type VersionSchema } from "./schema/versions.ts";
import { versionsIn } from "./versions.ts";

const STUCK = "can no longer be updated at all";

/** `spec.groups[*].name`, in full. */
const nameOf = (path: FieldPattern) =>
  path.length === 0 ? "the root" : `\`${formatPath(path.map((step) => step ?? "*"))}\``;

function narrowing({ keyword, before, after }: SchemaChange & { kind: "narrowed" }): string {
  if (keyword === "enum" && Array.isArray(before) && Array.isArray(after) && before.length > 0) {
    const kept = new Set(after.map(fingerprint));
    return `no longer takes ${listOf(before.filter((entry) => !kept.has(fingerprint(entry))))}`;
  }
  if (typeof after === "object") return `has a new \`${keyword}\``;
  return `has its \`${keyword}\` ${before === undefined ? "set" : `changed from ${quote(before)}`} to ${quote(after)}`;
}

/** What a change is, and what it does to the stored objects that it hits. */
export function describeChange(change: SchemaChange): { readonly what: string; readonly effect: string } {
  const field = nameOf(change.path);
  const say = (what: string, effect: string) => ({ what: `${field} ${what}`, effect });
  const refused = (changed: string) => `are refused as soon as ${changed} changes`;
  switch (change.kind) {
    case "added":
      return say("is new", "stored objects that lack it do not get the defaults inside it");
    case "removed":
      return say("is removed", "its data is lost at each object's next write, and manifests that have it are denied");
    case "pruned":
      return say("no longer keeps undeclared fields", "their data is lost at each object's next write");
    case "default":
      return say(`now defaults to ${quote(change.after)}`, "stored objects that lack it show that value at once");
    case "not-nullable":
      return say("is no longer nullable", "stored nulls vanish or take the default, and in a list they become invalid");
    case "type":
      return say(`changes type from ${change.before} to ${change.after}`, "clients cannot decode the stored values");
    case "narrowed":
      return say(narrowing(change), `objects that do not fit ${change.path.length === 0 ? STUCK : refused("it")}`);
    case "required":
      return say("is now required", `objects without it ${change.path.length === 1 ? STUCK : refused("its parent")}`);
    case "rule": {
      const outcome = change.path.length === 0 ? STUCK : refused("anything in it");
      return say(`has the new rule ${quote(change.rule)}`, `objects that break it ${outcome}`);
    }
    case "list-type":
      return say(`takes fewer items as a \`${change.after}\` list`, "objects with duplicates cannot be created again");
    case "embedded":
      return say("becomes an embedded resource", `objects in which it is not a valid one ${STUCK}`);
  }
}

/** Computed once for all the rules below. A version's schema belongs to one request, so its old one never varies. */
const changesOf = memoize((next: VersionSchema, before: VersionSchema) => compareSchemas(before.schema, next.schema));

function changeRule(subject: string, kinds: readonly SchemaChange["kind"][], summary: string, help: string): Rule<Crd> {
  return {
    id: `crd/${subject}`,
    kind: Crd,
    effect: "harms",
    operations: ["UPDATE"],
    summary,
    *check(crd, { old }) {
      const stored = new Map(schemasOf(old).map((schema) => [schema.version.value?.name, schema]));
      for (const next of schemasOf(crd)) {
        const before = stored.get(next.version.value?.name);
        if (!before?.isStructural || !next.isStructural) continue;
        for (const change of changesOf(next, before).filter(({ kind }) => kinds.includes(kind))) {
          const { what, effect } = describeChange(change);
          yield invalid({ path: [...next.root.path, ...change.schemaPath] }, `${what}: ${effect}`, { help });
        }
      }
    },
  };
}

const NEW_VERSION = "make the change in a new version, with a conversion webhook";
const CHECK_FIRST = "mend the stored objects first";

export const versionChanges = defineRule({
  id: "crd/changed-version",
  kind: Crd,
  effect: "harms",
  operations: ["UPDATE"],
  summary: "Withdrawing a version, moving the storage version or adding a subresource changes what clients can do.",
  *check(crd, { old }): Iterable<Problem> {
    const next = new Map(versionsIn(crd).map((version) => [version.value?.name, version]));
    const stored = new Set(storedVersionsOf(old?.value));
    for (const { name = "", served, storage, subresources } of old?.value?.spec?.versions ?? []) {
      const version = next.get(name);
      const fails = `${quote(name)} is no longer served: manifests and clients that use it will fail`;
      // Removing a version that was stored is an error of its own.
      if (!version && served && !stored.has(name)) yield invalid(crd.get("spec").get("versions"), fails);
      if (!version?.value) continue;
      if (served && !version.value.served) yield invalid(version.get("served"), fails);
      if (storage && !version.value.storage) {
        const message = `${quote(name)} is no longer the storage version, but objects stay in it until they are rewritten`;
        const help = "rewrite them and take it out of `status.storedVersions` before you remove it";
        yield invalid(version.get("storage"), message, { help });
      }
      const [status, scale] = [version.get("subresources").get("status"), version.get("subresources").get("scale")];
      if (status.present && !subresources?.status) {
        yield invalid(status, "the status subresource is new: `status` in manifests and plain updates will be ignored");
      }
      if (scale.present && fingerprint(scale.value) !== fingerprint(subresources?.scale)) {
        yield invalid(scale, `the scale paths are new: objects whose values there do not fit ${STUCK}`);
      }
    }
  },
});

export const changeRules: readonly Rule[] = [
  changeRule("removed-field", ["removed", "pruned"], "Removing a field loses its stored data.", NEW_VERSION),
  changeRule(
    "changed-type",
    ["type"],
    "Changing a field's type leaves values that clients cannot decode.",
    NEW_VERSION,
  ),
  changeRule(
    "changed-default",
    ["default", "not-nullable"],
    "A new default, or the end of `nullable`, changes how stored objects read.",
    "first write the value that they should keep into the stored objects",
  ),
  changeRule(
    "narrowed-field",
    ["narrowed", "list-type", "embedded"],
    "A tighter bound, enum, pattern, format or list type can make stored objects invalid.",
    CHECK_FIRST,
  ),
  changeRule(
    "newly-required",
    ["required"],
    "A newly required field can make stored objects invalid.",
    "give it a default",
  ),
  changeRule("new-rule", ["rule"], "A new CEL rule can make stored objects invalid.", CHECK_FIRST),
  versionChanges,
];
