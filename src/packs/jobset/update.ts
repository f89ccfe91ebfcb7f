// All that JobSet's webhook checks on an update.
import { defineRule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { formatPath } from "../../field/path.ts";
import { forbidden, invalid, type Problem, quote } from "../../field/problem.ts";
import { NONE, positive } from "../kubernetes/checks.ts";
import { difference } from "../kubernetes/immutable.ts";
import { byName } from "../operators/crd-rules.ts";
import { Configuration, isOn } from "./configuration.ts";
import { DEFAULT_COMPLETION_MODE, DEFAULT_RESTART_POLICY } from "./defaults.ts";
import { JobSet, type JobSetReplicatedJobs } from "./kinds.generated.ts";
import { jobSpecOf, jobsOf, podSpecOf, type ReplicatedJob } from "./parts.ts";

const RECREATE = "delete the JobSet and create it anew";
const upstream = { function: "jobSetWebhook.ValidateUpdate" };

interface Freedom {
  /** A suspended set's pods may be labelled and placed anew. */
  readonly placement: boolean;
  readonly size: boolean;
}

/** The job without the fields that may change. */
function fixedPart(job: JobSetReplicatedJobs = {}, free: Freedom): object {
  const { metadata, spec: { template, ...spec } = {} } = job.template ?? {};
  const placeless = {
    metadata: { ...template?.metadata, labels: undefined, annotations: undefined },
    spec: { ...template?.spec, nodeSelector: undefined, tolerations: undefined, schedulingGates: undefined },
  };
  const sizeless = free.size && { parallelism: undefined, completions: undefined };
  return {
    ...job,
    template: { metadata, spec: { ...spec, ...sizeless, template: free.placement ? placeless : template } },
  };
}

/** `kubectl apply` replaces the list, and no webhook puts the defaults back. */
function lostDefaults(job: ReplicatedJob, old: ReplicatedJob): string[] {
  const defaults = [
    [jobSpecOf(job).get("completionMode"), jobSpecOf(old).get("completionMode"), DEFAULT_COMPLETION_MODE],
    [podSpecOf(job).get("restartPolicy"), podSpecOf(old).get("restartPolicy"), DEFAULT_RESTART_POLICY],
  ] as const;
  return defaults
    .filter(([field, stored, value]) => !field.present && stored.value === value)
    .map(([field, , value]) => `\`${field.step}: ${value}\``);
}

function* checkUnchanged(job: ReplicatedJob, old: ReplicatedJob, free: Freedom): Iterable<Problem> {
  const differs = difference(fixedPart(job.value, free), fixedPart(old.value, free));
  if (!differs) return;
  const place = { path: [...job.path, ...differs] };
  const lost = lostDefaults(job, old).join(" and ");
  if (lost) {
    yield invalid(
      place,
      `\`replicatedJobs\` cannot be changed, and this update drops ${lost}, which JobSet filled in`,
      {
        help: "state these defaults in the manifest, or use `kubectl apply --server-side`",
      },
    );
  } else {
    const message = `\`replicatedJobs\` cannot be changed, but ${quote(formatPath(differs))} differs from the stored one`;
    yield invalid(place, message, { help: RECREATE });
  }
}

function* checkResize(job: ReplicatedJob, old: ReplicatedJob, isOver: boolean): Iterable<Problem> {
  const spec = jobSpecOf(job);
  const resized = (["parallelism", "completions"] as const).filter(
    (key) => spec.value?.[key] !== jobSpecOf(old).value?.[key],
  );
  if (resized.length === 0) return;
  if (isOver) return yield forbidden(spec, "a JobSet that has completed or failed cannot be resized");
  for (const key of resized) yield* positive(spec.get(key));
  const { parallelism, completions } = spec.value ?? {};
  if (parallelism === undefined || completions === undefined || parallelism === completions) return;
  yield invalid(spec.get("completions"), `\`completions\` must equal the \`parallelism\` of ${parallelism}`);
}

const hasEnded = ({ value }: Field<JobSet>) =>
  value?.status?.conditions?.some((each) => each?.status === "True" && /^(Completed|Failed)$/.test(each.type ?? ""));

const jobs = defineRule({
  id: "jobset/jobs-change",
  kind: JobSet,
  effect: "refused",
  operations: ["UPDATE"],
  reads: [Configuration],
  upstream,
  summary: "The replicated jobs do not change, but for their pods' placement while the set is suspended.",
  *check(set, { old = set, cluster }) {
    const [now, stored] = [jobsOf(set), byName(old.get("spec").get("replicatedJobs"))];
    if (now.length !== jobsOf(old).length || now.some(({ value, step }) => stored(value?.name)?.step !== step)) {
      const message = "replicated jobs cannot be added, removed, renamed or moved";
      return yield invalid(set.get("spec").get("replicatedJobs"), message, { help: RECREATE });
    }
    const placement = set.value?.spec?.suspend === true || old.value?.spec?.suspend === true;
    for (const job of now) {
      const before = stored(job.value?.name) ?? job;
      const size = isOn("ElasticJobSet", cluster) && jobSpecOf(job).value?.completionMode === "Indexed";
      if (size) yield* checkResize(job, before, hasEnded(old) ?? false);
      yield* checkUnchanged(job, before, { placement, size });
    }
  },
});

const manager = defineRule({
  id: "jobset/manager-change",
  kind: JobSet,
  effect: "refused",
  operations: ["UPDATE"],
  when: ["spec.managedBy"],
  upstream,
  summary: "`managedBy` is not changed, added or removed.",
  check(set, { old }) {
    const field = set.get("spec").get("managedBy");
    if (field.value === old?.value?.spec?.managedBy) return NONE;
    return [invalid(field, "`managedBy` cannot be changed, added or removed", { help: RECREATE })];
  },
});

export const updateRules = [jobs, manager];
