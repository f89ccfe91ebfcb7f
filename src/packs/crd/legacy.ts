import { defineRule, type Rule } from "../../admission/rule.ts";
import { AT_API_VERSION } from "../../admission/served.ts";
import { Field } from "../../field/field.ts";
import { type Path, valueAt } from "../../field/path.ts";
import { notSupported, type Problem } from "../../field/problem.ts";
import { clone } from "../../util/json.ts";
import { Crd, LegacyCrd } from "./kind.ts";
import { references } from "./schema/keywords.ts";
import { decodeLevel, decodeNested } from "./schema/nested.ts";
import { visitSites } from "./schema/sites.ts";

export function checkLegacyVersion(): Problem[] {
  const message = "`apiextensions.k8s.io/v1beta1` of CustomResourceDefinition was removed in Kubernetes 1.22";
  const help =
    "use `apiextensions.k8s.io/v1`, where each of `spec.versions` has its own `schema.openAPIV3Schema`, " +
    "`subresources` and `additionalPrinterColumns`, and every field needs a `type`";
  return [notSupported(AT_API_VERSION, message, { help })];
}

export const legacyVersion = defineRule({
  id: "crd/legacy-version",
  kind: LegacyCrd,
  effect: "refused",
  summary: "A CRD must be written in `apiextensions.k8s.io/v1`.",
  check: checkLegacyVersion,
});

const legacyReferences = defineRule({
  id: "crd/legacy-reference",
  kind: LegacyCrd,
  effect: "crashes",
  summary: "A `$ref` in a `v1beta1` CRD crashed the API servers that stored it, and `v1` refuses it.",
  check({ value: crd }) {
    const versions = valueAt(crd, ["spec", "versions"]);
    const holders: Path[] = Array.isArray(versions) ? versions.map((_, i) => ["spec", "versions", i, "schema"]) : [];
    const problems: Problem[] = [];
    for (const holder of [["spec", "validation"], ...holders]) {
      const path = [...holder, "openAPIV3Schema"];
      const root = new Field(clone(valueAt(crd, path)));
      decodeLevel(root.value ?? null, () => path);
      decodeNested(root);
      visitSites(root, (site) => {
        for (const found of references.check(site)) {
          const help = `${found.help}, and migrate the CRD to \`${Crd.group}/${Crd.version}\``;
          problems.push({ ...found, path: [...path, ...found.path], help });
        }
      });
    }
    return problems;
  },
});

export const legacyRules: readonly Rule[] = [legacyVersion, legacyReferences];
