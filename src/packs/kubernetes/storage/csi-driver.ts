import { defineMutation, defineRule } from "../../../admission/rule.ts";
import { Field } from "../../../field/field.ts";
import { duplicate, invalid, quote } from "../../../field/problem.ts";
import { atLeast, inRange, neededOneOf, oneOfIfPresent, repeats } from "../checks.ts";
import { isOn } from "../gates.ts";
import { immutable } from "../immutable.ts";
import { CSIDriver } from "../kinds.generated.ts";
import { drop } from "../pod/gated-fields.ts";

export const csiDriverDefaults = defineMutation({
  id: "kubernetes/csi-driver-defaults",
  kind: CSIDriver,
  stage: "default",
  summary: "A CSIDriver attaches persistent volumes, and has its other abilities off.",
  apply(driver) {
    driver.spec = {
      attachRequired: true,
      podInfoOnMount: false,
      storageCapacity: false,
      requiresRepublish: false,
      seLinuxMount: false,
      fsGroupPolicy: "ReadWriteOnceWithFSType",
      ...driver.spec,
    };
    if (!driver.spec.volumeLifecycleModes?.length) driver.spec.volumeLifecycleModes = ["Persistent"];
  },
});

const GATED = [
  ["nodeAllocatableUpdatePeriodSeconds", "MutableCSINodeAllocatableCount"],
  ["serviceAccountTokenInSecrets", "CSIServiceAccountTokenSecrets"],
  ["preventPodSchedulingIfMissing", "VolumeLimitScaling"],
] as const;

export const csiDriverGatedFields = defineMutation({
  id: "kubernetes/gated-csi-driver-field",
  kind: CSIDriver,
  stage: "prepare",
  effect: "harms",
  summary: "A field of a CSIDriver whose feature gate is off is dropped without a word.",
  *apply({ spec }, { old, target }) {
    for (const [key, gate] of GATED) {
      if (isOn(gate, target) || old?.value?.spec?.[key] !== undefined) continue;
      yield* drop(new Field({ spec }).get("spec").get(key), gate, target);
    }
  },
});

export const csiDriver = defineRule({
  id: "kubernetes/csi-driver",
  upstream: { function: "ValidateCSIDriver" },
  kind: CSIDriver,
  effect: "refused",
  summary: "A CSIDriver has known modes and distinct tokens, and keeps its `attachRequired` and its lifecycle modes.",
  *check(driver, { old }) {
    const spec = driver.get("spec");
    yield* oneOfIfPresent(spec.get("fsGroupPolicy"), ["ReadWriteOnceWithFSType", "File", "None"]);
    for (const mode of spec.get("volumeLifecycleModes").items()) yield* neededOneOf(mode, ["Persistent", "Ephemeral"]);
    yield* atLeast(spec.get("nodeAllocatableUpdatePeriodSeconds"), 10);
    const tokens = spec.get("tokenRequests").items();
    if (tokens.length === 0 && spec.value?.serviceAccountTokenInSecrets !== undefined) {
      yield invalid(spec.get("serviceAccountTokenInSecrets"), "`serviceAccountTokenInSecrets` needs `tokenRequests`");
    }
    for (const token of tokens) yield* inRange(token.get("expirationSeconds"), 600, 2 ** 32);
    for (const token of repeats(tokens, ({ value }) => `for ${value?.audience ?? ""}`)) {
      yield duplicate(
        token.get("audience"),
        `the audience ${quote(token.value?.audience ?? "")} is used more than once`,
      );
    }
    if (!old) return;
    for (const key of ["attachRequired", "volumeLifecycleModes"] as const) {
      yield* immutable<unknown>(spec.get(key), old.get("spec").get(key), "delete the CSIDriver and create it again");
    }
  },
});
