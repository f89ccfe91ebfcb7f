import { definePack } from "../../admission/pack.ts";
import { decodable } from "./configuration/decoding-rules.ts";
import { configurationConversion, configurationInConfigMap } from "./configuration/kind.ts";
import { configurationRules } from "./configuration/rules.ts";
import { conversions } from "./conversion.ts";
import { decodingRules } from "./decoding.ts";
import { changeHazards } from "./hazards/changes.ts";
import { cohortCycle } from "./hazards/cohort-cycle.ts";
import { jobHazards } from "./hazards/jobs.ts";
import { neverAdmitted } from "./hazards/never-admitted.ts";
import { nodeHazards } from "./hazards/nodes.ts";
import { queueHazards } from "./hazards/queues.ts";
import { slipHazards } from "./hazards/slips.ts";
import { batchJobRules } from "./jobs/batch-job.ts";
import { labelRules } from "./jobs/labels.ts";
import { leaderWorkerSetRules } from "./jobs/leader-worker-set.ts";
import { jobMutations } from "./jobs/mutations.ts";
import { podRules } from "./jobs/pod.ts";
import { rayRules } from "./jobs/ray.ts";
import { statefulSetRules } from "./jobs/stateful-set.ts";
import { topologyRules } from "./jobs/topology.ts";
import { clusterQueueRules } from "./kinds/cluster-queue.ts";
import { crashRules } from "./kinds/crashes.ts";
import { oldReleaseRules } from "./kinds/old-releases.ts";
import { quotaRules } from "./kinds/quotas.ts";
import { resourceFlavorRules } from "./kinds/resource-flavor.ts";
import { smallKindRules } from "./kinds/small-kinds.ts";
import { workloadRules } from "./kinds/workload.ts";
import { workloadUpdateRules } from "./kinds/workload-update.ts";
import { ClusterQueue, LocalQueue } from "./kinds.generated.ts";
import { kindMutations } from "./mutations.ts";
import { resolve } from "./resolve.ts";
import { borrowWithinCohort, webhooks } from "./serving.ts";
import { manager } from "./version.ts";

/** Kueue v0.19, and the webhooks of v0.5 and v0.6 where their CRDs are in force. */
export const kueue = definePack({
  name: "kueue",
  upstream: { project: "kubernetes-sigs/kueue", release: "v0.19.2" },
  resolve,
  manager,
  conversions: [...conversions, configurationConversion],
  embeddings: [configurationInConfigMap],
  webhooks,
  losses: [
    { kind: ClusterQueue, consequence: "and the jobs of its LocalQueues will no longer be admitted" },
    { kind: LocalQueue, consequence: "and the jobs that name it will no longer be admitted" },
  ],
  repairs: [borrowWithinCohort],
  mutations: [...kindMutations, ...jobMutations, decodable],
  rules: [
    ...decodingRules,
    ...quotaRules,
    ...clusterQueueRules,
    ...resourceFlavorRules,
    ...smallKindRules,
    ...workloadRules,
    ...workloadUpdateRules,
    ...oldReleaseRules,
    ...crashRules,
    ...labelRules,
    ...batchJobRules,
    ...podRules,
    ...statefulSetRules,
    ...leaderWorkerSetRules,
    ...rayRules,
    ...topologyRules,
    ...configurationRules,
    ...queueHazards,
    cohortCycle,
    ...jobHazards,
    ...neverAdmitted,
    ...slipHazards,
    ...changeHazards,
    ...nodeHazards,
  ],
});
