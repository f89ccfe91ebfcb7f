import { defineRule, type Rule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { checkName, dns1035LabelFault } from "../../field/names.ts";
import { invalid, type Problem, quote, required } from "../../field/problem.ts";
import { repeats } from "../kubernetes/checks.ts";
import { Crd } from "./kind.ts";

const MAX_WARNING_LENGTH = 256;

export const versionsIn = (crd: Field<Crd>) => crd.get("spec").get("versions").items();

const versions = defineRule({
  id: "crd/versions",
  upstream: { function: "validateCustomResourceDefinitionSpec" },
  kind: Crd,
  effect: "refused",
  summary: "Versions have distinct names that are DNS labels, and exactly one is the storage version.",
  *check(crd) {
    const all = versionsIn(crd);
    const names = all.map((version) => version.get("name"));
    for (const name of names) {
      yield* name.value ? checkName(name, dns1035LabelFault) : [invalid(name, "a version needs a `name`")];
    }
    for (const name of repeats(names, ({ value }) => value)) {
      yield invalid(name, `the version ${quote(name.value)} is listed more than once`);
    }
    const [storage, ...others] = all.filter(({ value }) => value?.storage);
    if (!storage) yield invalid(crd.get("spec").get("versions"), "a CRD needs one version with `storage: true`");
    for (const other of others) {
      yield invalid(other.get("storage"), `${quote(storage?.value?.name)} is already the storage version`);
    }
  },
});

export function* checkHasSchemas(crd: Field<Crd>): Iterable<Problem> {
  for (const version of versionsIn(crd)) {
    const schema = version.get("schema").get("openAPIV3Schema");
    if (schema.present) continue;
    const help = "to take any content, give it `type: object` and `x-kubernetes-preserve-unknown-fields: true`";
    yield required(schema, "every version needs a `schema.openAPIV3Schema`", { help });
  }
}

export const hasSchemas = defineRule({
  id: "crd/version-schema",
  kind: Crd,
  effect: "refused",
  summary: "Every version has a schema, served or not.",
  check: checkHasSchemas,
});

const deprecationWarnings = defineRule({
  id: "crd/deprecation-warning",
  upstream: { function: "validateDeprecationWarning" },
  kind: Crd,
  effect: "refused",
  summary: "A `deprecationWarning` is 1 to 256 bytes of printable text, on a deprecated version.",
  *check(crd) {
    for (const version of versionsIn(crd)) {
      const warning = version.get("deprecationWarning");
      if (warning.value === undefined) continue;
      const bytes = Buffer.byteLength(warning.value);
      if (!version.value?.deprecated) yield invalid(warning, "`deprecationWarning` needs `deprecated: true`");
      else if (bytes === 0 || bytes > MAX_WARNING_LENGTH) {
        yield invalid(warning, `\`deprecationWarning\` must have 1 to ${MAX_WARNING_LENGTH} bytes, but has ${bytes}`);
      } else if (/[\p{C}\p{Z}]/u.test(warning.value.replaceAll(" ", ""))) {
        yield invalid(warning, "`deprecationWarning` may hold only printable characters, and no line break");
      }
    }
  },
});

const pruning = defineRule({
  id: "crd/preserve-unknown-fields",
  upstream: { function: "validatePreserveUnknownFields" },
  kind: Crd,
  effect: "refused",
  summary: "`spec.preserveUnknownFields` cannot be switched on.",
  *check(crd, { old }) {
    const preserves = crd.get("spec").get("preserveUnknownFields");
    if (!preserves.value || old?.value?.spec?.preserveUnknownFields) return;
    const help = "set `x-kubernetes-preserve-unknown-fields: true` in the schema";
    yield invalid(preserves, "`spec.preserveUnknownFields` cannot be `true`", { help });
  },
});

export const versionRules: readonly Rule[] = [versions, hasSchemas, deprecationWarnings, pruning];
