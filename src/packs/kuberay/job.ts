// What KubeRay's controllers ask of a RayJob, and of a RayCronJob's template for one.
import { parseSchedule } from "../../field/cron.ts";
import type { Field } from "../../field/field.ts";
import { forbidden, invalid, type Problem, required } from "../../field/problem.ts";
import { checkTimeZone } from "../../field/time-zone.ts";
import { notAllowed, notNegative, positive } from "../kubernetes/checks.ts";
import { controllerRule } from "./checked.ts";
import { checkYamlMapping } from "./embedded-yaml.ts";
import { RayCronJob, type RayJobSpec } from "./kinds.generated.ts";
import { headOf, JOB_KINDS, jobSpecOf, podSpecOf, selectsCluster, submissionModeOf } from "./parts.ts";

const CLUSTER_KEY = "ray.io/cluster";
const WITH_SELECTOR = "with a `clusterSelector`";

interface JobRule {
  readonly id: string;
  readonly summary: string;
  check(job: Field<RayJobSpec>): Iterable<Problem>;
}

export const jobRule = ({ check, ...rule }: JobRule) =>
  controllerRule({
    ...rule,
    kind: JOB_KINDS,
    upstream: { function: "ValidateRayJobSpec" },
    check: (object) => check(jobSpecOf(object)),
  });

const cluster = jobRule({
  id: "kuberay/job-cluster",
  summary:
    "A job has a cluster's spec, or selects a cluster by `ray.io/cluster` and is then never suspended or retried.",
  *check(job) {
    const selector = job.get("clusterSelector");
    if (!selectsCluster(job)) {
      if (job.get("rayClusterSpec").present) return;
      return yield required(job.get("rayClusterSpec"), "a job needs `rayClusterSpec` or `clusterSelector`");
    }
    if (!selector.entry(CLUSTER_KEY).value)
      yield required(selector, `\`clusterSelector\` needs a value for \`${CLUSTER_KEY}\``);
    if (submissionModeOf(job) === "SidecarMode") yield forbidden(selector, "`SidecarMode` cannot select a cluster");
    if (job.value?.suspend) yield forbidden(job.get("suspend"), `a job cannot be suspended ${WITH_SELECTOR}`);
    if ((job.value?.backoffLimit ?? 0) > 0)
      yield forbidden(job.get("backoffLimit"), `\`backoffLimit\` must be 0 ${WITH_SELECTOR}`);
  },
});

const shutdown = jobRule({
  id: "kuberay/job-shutdown",
  summary: "Only a job with `shutdownAfterJobFinishes` can be suspended, or have a time to live.",
  *check(job) {
    const { shutdownAfterJobFinishes, suspend, ttlSecondsAfterFinished = 0 } = job.value ?? {};
    if (shutdownAfterJobFinishes) return;
    for (const key of [
      suspend && ("suspend" as const),
      ttlSecondsAfterFinished > 0 && ("ttlSecondsAfterFinished" as const),
    ]) {
      if (key) yield forbidden(job.get(key), `\`${key}\` needs \`shutdownAfterJobFinishes: true\``);
    }
  },
});

const limits = jobRule({
  id: "kuberay/job-limits",
  summary:
    "A job's time to live and retries are not negative, its deadline is above 0, and no interactive one is retried.",
  *check(job) {
    const retries = job.get("backoffLimit");
    yield* [...notNegative(job.get("ttlSecondsAfterFinished")), ...notNegative(retries)];
    yield* positive(job.get("activeDeadlineSeconds"));
    if (submissionModeOf(job) === "InteractiveMode" && (retries.value ?? 0) > 0) {
      yield forbidden(retries, "`backoffLimit` must be 0 in `InteractiveMode`");
    }
  },
});

const runtimeEnvironment = jobRule({
  id: "kuberay/runtime-env",
  summary: "`runtimeEnvYAML` is empty, or the YAML of a mapping.",
  check: (job) => checkYamlMapping(job.get("runtimeEnvYAML")),
});

const sidecar = jobRule({
  id: "kuberay/sidecar-mode",
  summary: "In `SidecarMode`, a job has no settings for a submitter, and its head is never restarted.",
  *check(job) {
    if (submissionModeOf(job) !== "SidecarMode") return;
    yield* notAllowed(job.get("submitterPodTemplate"), "in `SidecarMode`");
    yield* notAllowed(job.get("submitterConfig"), "in `SidecarMode`");
    const policy = podSpecOf(headOf(job.get("rayClusterSpec"))).get("restartPolicy");
    if (policy.value && policy.value !== "Never")
      yield invalid(policy, "`SidecarMode` needs the `restartPolicy` `Never`");
  },
});

const schedule = controllerRule({
  id: "kuberay/schedule",
  kind: RayCronJob,
  upstream: { function: "ValidateRayCronJobSpec" },
  summary: "A RayCronJob's schedule parses, and its time zone is an IANA name in a field of its own.",
  *check(cronJob) {
    const field = cronJob.get("spec").get("schedule");
    yield* checkTimeZone(cronJob.get("spec").get("timeZone"));
    if (field.value === undefined) return;
    if (field.value.includes("TZ")) {
      return yield invalid(field, "a schedule cannot name a time zone", { help: "move it to `spec.timeZone`" });
    }
    const { fault, help } = parseSchedule(field.value);
    if (fault) yield invalid(field, fault, { help });
  },
});

export const jobRules = [cluster, shutdown, limits, runtimeEnvironment, sidecar, schedule];
