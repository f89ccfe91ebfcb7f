// The CEL rules of a JobSet's spec. Trainer's runtimes hold one, and carry the same rules.
import type { Context } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { invalid, type Problem } from "../../field/problem.ts";
import { byName, crdRule, fixedOnceSet } from "../operators/crd-rules.ts";
import { JobSet, type JobSetSpec } from "./kinds.generated.ts";

const FIXED = ["failurePolicy", "network", "startupPolicy", "successPolicy", "volumeClaimPolicies"] as const;

export function* checkSpec(spec: Field<JobSetSpec>): Iterable<Problem> {
  const { startupPolicy, replicatedJobs } = spec.value ?? {};
  if (startupPolicy?.startupPolicyOrder === "InOrder" && replicatedJobs?.some((job) => job?.dependsOn)) {
    yield invalid(spec, "`dependsOn` cannot be used while `startupPolicyOrder` is `InOrder`", {
      help: "remove `startupPolicy`",
    });
  }
  for (const policy of spec.get("volumeClaimPolicies").items()) {
    if (!policy.value?.templates?.some((template) => template?.metadata?.namespace)) continue;
    yield invalid(policy, "a claim template cannot name a namespace", { help: "remove its `metadata.namespace`" });
  }
}

export function* checkSpecUpdate(
  spec: Field<JobSetSpec>,
  old: Field<JobSetSpec>,
  context: Context<unknown>,
): Iterable<Problem> {
  for (const key of FIXED) yield* fixedOnceSet<unknown>(spec.get(key), old.get(key), context);
  const stored = byName(old.get("replicatedJobs"));
  for (const job of spec.get("replicatedJobs").items()) {
    yield* fixedOnceSet(job.get("dependsOn"), stored(job.value?.name)?.get("dependsOn"), context);
  }
}

const spec = crdRule({
  id: "jobset/spec",
  kind: JobSet,
  summary: "No job has `dependsOn` under the startup order `InOrder`, and no claim template names a namespace.",
  check: (set) => checkSpec(set.get("spec")),
});

const fixedPolicies = crdRule({
  id: "jobset/fixed-policies",
  kind: JobSet,
  operations: ["UPDATE"],
  summary: "A JobSet's network, its policies and its jobs' `dependsOn` do not change once they are set.",
  check: (set, context) => checkSpecUpdate(set.get("spec"), (context.old ?? set).get("spec"), context),
});

export const crdRules = [spec, fixedPolicies];
