// JobSet's defaulting webhook. It sees only a new set, and before the schema does.
import { type Draft, defineMutation } from "../../admission/rule.ts";
import type { GoTypes } from "../../schema/round-trip.ts";
import { ValidatingWebhookConfiguration } from "../kubernetes/kinds.generated.ts";
import { POD_WHEN_ABSENT } from "../kubernetes/pod/encoding.ts";
import { applyDefaults, type Fill, fillIn } from "../operators/defaulting.ts";
import { JobSet, type JobSetSpec } from "./kinds.generated.ts";
import { hasCrdAlone } from "./webhook.ts";

export const DEFAULT_COMPLETION_MODE = "Indexed";
export const DEFAULT_RESTART_POLICY = "OnFailure";

const GO_TYPES: GoTypes = {
  whenAbsent: {
    ...POD_WHEN_ABSENT,
    template: { metadata: {} },
    templates: { metadata: {}, spec: {}, status: {} },
  },
};

/** The defaults that the manifests of every install rely on: without them, no rule or Job would be valid. */
function fillNeeded(spec: Draft<JobSetSpec>, fill: Fill): void {
  for (const jobSpec of spec.replicatedJobs?.map((job) => job?.template?.spec) ?? []) {
    if (jobSpec && jobSpec.completionMode === undefined) fill(jobSpec, "completionMode", DEFAULT_COMPLETION_MODE);
    if (jobSpec?.template?.spec) fill(jobSpec.template.spec, "restartPolicy", DEFAULT_RESTART_POLICY);
  }
  for (const [index, rule] of spec.failurePolicy?.rules?.entries() ?? []) {
    if (rule) fill(rule, "name", `failurePolicyRule${index}`);
  }
}

function fillAll(spec: Draft<JobSetSpec>, fill: Fill): void {
  fill(spec, "successPolicy", { operator: "All" });
  fill(spec, "startupPolicy", { startupPolicyOrder: "AnyOrder" });
  const network = fill(spec, "network", {});
  fill(network, "enableDNSHostnames", true);
  fill(network, "publishNotReadyAddresses", true);
  for (const job of spec.replicatedJobs ?? []) {
    if (job) fill(fill(fill(fill(job, "template", {}), "spec", {}), "template", {}), "spec", {});
  }
  for (const policy of spec.volumeClaimPolicies ?? []) {
    if (policy) fill(policy, "retentionPolicy", { whenDeleted: "Delete" });
  }
  fillNeeded(spec, fill);
}

export const defaults = defineMutation({
  id: "jobset/defaults",
  kind: JobSet,
  stage: "webhook",
  operations: ["CREATE"],
  effect: "refused",
  upstream: { function: "jobSetWebhook.Default" },
  summary: "JobSet fills in a new set's defaults and rewrites it, which turns some absent fields into refused nulls.",
  reads: [ValidatingWebhookConfiguration],
  apply(set, context) {
    if (hasCrdAlone(context)) return fillNeeded(set.spec ?? {}, fillIn);
    return applyDefaults(set, context, GO_TYPES, (fill) => fillAll(fill(set, "spec", {}), fill));
  },
});
