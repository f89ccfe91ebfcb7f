// What `usher serve` needs to know of Kueue.
import type { Repair, Webhook } from "../../admission/pack.ts";
import { valueAt } from "../../field/path.ts";
import { isObject } from "../../util/json.ts";
import { ClusterQueue } from "./kinds.generated.ts";

const V0_6 = { releases: { kueue: 6 } };

/** Not those of Jobs and Pods, which look up owners, nor the one that validates a Workload's status. */
export const webhooks: readonly Webhook[] = [
  { path: "/mutate-kueue-x-k8s-io-v1beta2-clusterqueue", type: "mutating" },
  { path: "/validate-kueue-x-k8s-io-v1beta2-clusterqueue", type: "validating" },
  { path: "/mutate-kueue-x-k8s-io-v1beta2-resourceflavor", type: "mutating" },
  { path: "/validate-kueue-x-k8s-io-v1beta2-resourceflavor", type: "validating" },
  { path: "/validate-kueue-x-k8s-io-v1beta2-cohort", type: "validating" },
  { path: "/mutate-kueue-x-k8s-io-v1beta2-workload", type: "mutating" },
  { path: "/validate-kueue-x-k8s-io-v1beta1-admissioncheck", type: "validating", target: V0_6 },
];

/** v0.5 stored queues without the field, and v0.6.0-rc.1 read its `policy` on every update. */
export const borrowWithinCohort: Repair = {
  kind: ClusterQueue,
  apply(queue) {
    const preemption = valueAt(queue, ["spec", "preemption"]);
    if (isObject(preemption)) preemption.borrowWithinCohort ??= { policy: "Never" };
  },
};
