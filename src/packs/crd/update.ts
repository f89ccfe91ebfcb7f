import { defineRule, type Rule } from "../../admission/rule.ts";
import { invalid, quote } from "../../field/problem.ts";
import { immutable } from "../kubernetes/immutable.ts";
import { Crd } from "./kind.ts";
import { storedVersionsOf } from "./mutations.ts";

/** A CRD that was never read from a cluster has no conditions, and is taken for established. */
export function isEstablished(crd: Crd | undefined): boolean {
  const conditions = crd?.status?.conditions ?? [];
  return conditions.length === 0 || conditions.some(({ type, status }) => type === "Established" && status === "True");
}

const identity = defineRule({
  id: "crd/immutable",
  upstream: { function: "validateCustomResourceDefinitionSpecUpdate" },
  kind: Crd,
  effect: "refused",
  operations: ["UPDATE"],
  summary: "The group and the plural never change, nor do the scope and the kind of an established CRD.",
  *check(crd, { old }) {
    if (!old) return;
    const [spec, stored] = [crd.get("spec"), old.get("spec")];
    const help = "create a new CRD and move the objects; deleting this one deletes them all";
    yield* immutable(spec.get("group"), stored.get("group"), help);
    yield* immutable(spec.get("names").get("plural"), stored.get("names").get("plural"), help);
    if (!isEstablished(old.value)) return;
    yield* immutable(spec.get("scope"), stored.get("scope"), help);
    yield* immutable(spec.get("names").get("kind"), stored.get("names").get("kind"), help);
  },
});

export const storedVersions = defineRule({
  id: "crd/stored-version",
  upstream: { function: "ValidateCustomResourceDefinitionStoredVersions" },
  kind: Crd,
  effect: "refused",
  operations: ["UPDATE"],
  summary: "A version in which objects may be stored must stay in `spec.versions`.",
  *check(crd, { old }) {
    const kept = new Set(crd.value?.spec?.versions?.map(({ name }) => name));
    for (const [index, name] of storedVersionsOf(old?.value).entries()) {
      if (kept.has(name)) continue;
      const message = `objects may be stored in ${quote(name)}, so it must stay in \`spec.versions\``;
      const help =
        "keep it with `served: false`, until its objects are rewritten and it is out of `status.storedVersions`";
      yield invalid(crd.get("status").get("storedVersions").item(index), message, { help });
    }
  },
});

export const updateRules: readonly Rule[] = [identity, storedVersions];
