import type { Field } from "../../field/field.ts";
import type { LeaderWorkerSet } from "./kinds.generated.ts";

export const PREFIX = "leaderworkerset.sigs.k8s.io";
export const EXCLUSIVE_TOPOLOGY = `${PREFIX}/exclusive-topology`;
export const SUBGROUP_EXCLUSIVE_TOPOLOGY = `${PREFIX}/subgroup-exclusive-topology`;

/** A DisaggregatedSet's role has the spec of a set. */
export type Holder = Field<Pick<LeaderWorkerSet, "spec">>;

/** What each replica is made of: a leader and its workers. */
export const groupOf = (set: Holder) => set.get("spec").get("leaderWorkerTemplate");
export const replicasOf = (set: Holder) => set.value?.spec?.replicas ?? 1;
export const sizeOf = (set: Holder) => groupOf(set).value?.size ?? 1;
export const subGroupPolicyOf = (set: Holder) => groupOf(set).get("subGroupPolicy");
export const rollingUpdateOf = (set: Holder) =>
  set.get("spec").get("rolloutStrategy").get("rollingUpdateConfiguration");
