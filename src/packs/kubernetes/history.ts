// What a comparison with an earlier revision must know of Kubernetes' kinds.
import type { Loss, Presumption } from "../../admission/pack.ts";
import { valueAt } from "../../field/path.ts";
import { Namespace, PersistentVolumeClaim } from "./kinds.generated.ts";

export const presumptions: readonly Presumption[] = [
  {
    kind: PersistentVolumeClaim,
    apply(claim) {
      const storage = valueAt(claim, ["spec", "resources", "requests", "storage"]);
      claim.status = storage === undefined ? { phase: "Bound" } : { phase: "Bound", capacity: { storage } };
    },
  },
];

export const losses: readonly Loss[] = [
  { kind: PersistentVolumeClaim, consequence: "and its data with it, unless its volume is retained" },
  { kind: Namespace, consequence: "with every object in it" },
];
