// What is deleted once a RayJob has ended, and when.
import type { Field } from "../../field/field.ts";
import { duplicate, forbidden, invalid, type Problem, quote } from "../../field/problem.ts";
import { needed, notAllowed } from "../kubernetes/checks.ts";
import { jobRule } from "./job.ts";
import type { RayJobDeletionRules, RayJobSpec } from "./kinds.generated.ts";
import { autoscales, selectsCluster } from "./parts.ts";

/** Each deletes more than the one before it. */
const ORDER = ["DeleteWorkers", "DeleteCluster", "DeleteSelf"];

type DeletionRule = Field<RayJobDeletionRules>;

const rulesOf = (job: Field<RayJobSpec>) => job.get("deletionStrategy").get("deletionRules");
const ttlOf = (rule: DeletionRule) => rule.value?.condition?.ttlSeconds ?? 0;

const policies = jobRule({
  id: "kuberay/deletion-policy",
  summary: "No policy deletes a selected cluster or autoscaled workers, or contradicts `shutdownAfterJobFinishes`.",
  *check(job) {
    const shutsDown = job.value?.shutdownAfterJobFinishes;
    const outcomes = (["onSuccess", "onFailure"] as const)
      .map((key) => job.get("deletionStrategy").get(key))
      .flatMap((outcome) => (outcome.present ? outcome.get("policy") : []));
    const ruled = rulesOf(job)
      .items()
      .map((rule) => rule.get("policy"));
    for (const policy of outcomes) {
      yield* needed(policy);
      if (shutsDown && policy.value === "DeleteNone")
        yield forbidden(policy, "`DeleteNone` contradicts `shutdownAfterJobFinishes`");
    }
    if (shutsDown) yield* notAllowed(rulesOf(job), "with `shutdownAfterJobFinishes`", "keep only one of them");
    for (const policy of [...outcomes, ...ruled]) {
      if (selectsCluster(job) && (policy.value === "DeleteCluster" || policy.value === "DeleteWorkers")) {
        yield forbidden(policy, `${quote(policy.value)} cannot be used on a cluster that the job only selects`);
      } else if (policy.value === "DeleteWorkers" && autoscales(job.get("rayClusterSpec"))) {
        yield forbidden(policy, "`DeleteWorkers` cannot be used while the cluster autoscales");
      }
    }
  },
});

function* checkOrder(byPolicy: ReadonlyMap<string, DeletionRule>): Iterable<Problem> {
  const ordered = ORDER.flatMap((policy) => byPolicy.get(policy) ?? []);
  for (const [index, rule] of ordered.entries()) {
    const earlier = ordered[index - 1];
    if (!earlier || ttlOf(rule) >= ttlOf(earlier)) continue;
    const [first, second] = [rule, earlier].map((each) => `${quote(each.value?.policy)} after ${ttlOf(each)} s`);
    yield invalid(rule.get("condition").get("ttlSeconds"), `${first} would come before ${second}`);
  }
}

const rules = jobRule({
  id: "kuberay/deletion-rules",
  summary: "For one status, no policy is given twice, and the workers go before the cluster, and that before the job.",
  *check(job) {
    const byStatus = new Map<string, Map<string, DeletionRule>>();
    for (const rule of rulesOf(job).items()) {
      const { condition, policy = "" } = rule.value ?? {};
      const status = `${condition?.jobStatus}/${condition?.jobDeploymentStatus}`;
      const byPolicy = byStatus.get(status) ?? new Map<string, DeletionRule>();
      if (byPolicy.has(policy)) yield duplicate(rule.get("policy"), `${quote(policy)} is given twice for one status`);
      else byStatus.set(status, byPolicy.set(policy, rule));
    }
    for (const byPolicy of byStatus.values()) yield* checkOrder(byPolicy);
  },
});

export const deletionRules = [policies, rules];
