// Kueue reads objects into Go structures. A webhook refuses what does not fit; without one, it is stored.
import { defineRule } from "../../admission/rule.ts";
import { withConsequence } from "../../field/problem.ts";
import { checkDecoding } from "../../schema/round-trip.ts";
import {
  ClusterQueue,
  Cohort,
  LocalQueue,
  ProvisioningRequestConfig,
  ResourceFlavor,
  Workload,
  WorkloadPriorityClass,
} from "./kinds.generated.ts";

const decodable = defineRule<unknown>({
  id: "kueue/decodable",
  kind: [ClusterQueue, Cohort, ResourceFlavor, Workload],
  effect: "refused",
  summary: "Kueue's webhooks refuse an integer that is too wide for its field, and a quantity that does not parse.",
  check: (object, { definition }) => checkDecoding(object.value, definition.schema),
});

const priorityOverflow = defineRule({
  id: "kueue/priority-overflow",
  stopsReader: true,
  kind: WorkloadPriorityClass,
  effect: "crashes",
  summary: "A priority beyond 32 bits is stored, and then Kueue cannot list any WorkloadPriorityClass.",
  check: (object, { definition }) =>
    withConsequence(
      checkDecoding(object.value, definition.schema),
      "Kueue would see no new priority class, and exit after its next restart",
    ),
});

const unreadableWeight = defineRule({
  id: "kueue/unreadable-weight",
  stopsReader: true,
  kind: LocalQueue,
  effect: "crashes",
  summary: "A weight that is no quantity, such as `1e0.5`, is stored, and then Kueue cannot list any LocalQueue.",
  check: (object, { definition }) =>
    withConsequence(
      checkDecoding(object.value, definition.schema),
      "Kueue would see no new queue, and start no controller after its next restart",
    ),
});

// Kueue lists this kind only in a cluster that serves ProvisioningRequests, so the outage is not certain.
const retryOverflow = defineRule({
  id: "kueue/retry-overflow",
  kind: ProvisioningRequestConfig,
  effect: "harms",
  summary: "A retry setting beyond 32 bits is stored, and then Kueue cannot list any ProvisioningRequestConfig.",
  check: (object, { definition }) =>
    withConsequence(checkDecoding(object.value, definition.schema), "Kueue could read no object of this kind"),
});

export const decodingRules = [decodable, priorityOverflow, unreadableWeight, retryOverflow];
