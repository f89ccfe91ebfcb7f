// A TrainJob's `runtimePatches`.
import { defineMutation, defineRule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { checkName, domainPrefixedPathFault } from "../../field/names.ts";
import { forbidden, notFound, type Problem, quote, required } from "../../field/problem.ts";
import { didYouMean } from "../../field/suggest.ts";
import { JobSet } from "../jobset/kinds.generated.ts";
import { podSpecOf } from "../jobset/parts.ts";
import { difference } from "../kubernetes/immutable.ts";
import { POD_WHEN_ABSENT } from "../kubernetes/pod/encoding.ts";
import { byName } from "../operators/crd-rules.ts";
import { applyDefaults } from "../operators/defaulting.ts";
import { objectName } from "../operators/metadata.ts";
import { TrainJob } from "./kinds.generated.ts";
import { INITIALIZERS, jobSetSpecOf, NODE, patchedJobsOf, patchesOf } from "./parts.ts";
import { type Plan, planRule } from "./plan.ts";

const when = ["spec.runtimePatches"];
/** Stands for the moment of the request. */
const NOW = "1970-01-01T00:00:00Z";
const RESERVED = [NODE, ...INITIALIZERS.map(([, name]) => name)];

const allPatchedJobs = (job: Field<TrainJob>) => patchesOf(job).flatMap((patch) => patchedJobsOf(patch).items());

export const patchTimes = defineMutation({
  id: "trainer/patch-times",
  kind: TrainJob,
  stage: "webhook",
  effect: "refused",
  upstream: { function: "TrainJobDefaulter.Default" },
  summary: "Each patch gets a time, and the job is rewritten, which turns some absent fields into refused nulls.",
  apply: (job, context) =>
    applyDefaults(job, context, { whenAbsent: POD_WHEN_ABSENT }, (fill) => {
      const stored = new Map(context.old?.value?.spec?.runtimePatches?.map((patch) => [patch?.manager, patch?.time]));
      for (const patch of job.spec?.runtimePatches ?? [])
        if (patch) fill(patch, "time", stored.get(patch.manager) ?? NOW);
    }),
});

const contents = defineRule({
  id: "trainer/patch",
  kind: TrainJob,
  effect: "refused",
  when,
  upstream: { function: "JobSet.Validate" },
  summary: "A patch's manager is a domain-prefixed path, and it sets no variable of a container that Trainer fills in.",
  *check(job) {
    for (const patch of patchesOf(job)) yield* checkName(patch.get("manager"), domainPrefixedPathFault);
    for (const container of allPatchedJobs(job).flatMap((each) => podSpecOf(each).get("containers").items())) {
      const { name = "", env = [] } = container.value ?? {};
      if (env.length === 0 || !RESERVED.includes(name)) continue;
      yield forbidden(container.get("env"), `a patch cannot set variables of the container ${quote(name)}`, {
        help: `set them in \`spec.${name === NODE ? "trainer" : "initializer"}\``,
      });
    }
  },
});

const change = defineRule({
  id: "trainer/patch-change",
  kind: TrainJob,
  effect: "refused",
  operations: ["UPDATE"],
  when,
  reads: [JobSet],
  upstream: { function: "checkRuntimePatchesImmutability" },
  summary: "Patches change only if the job is suspended before or after, and none of its Jobs is active.",
  *check(job, { old = job, cluster, namespace }) {
    const [now, before] = [job, old].map((each) => patchesOf(each).map(({ value }) => ({ ...value, time: NOW })));
    if (!difference(now, before)) return;
    const field = job.get("spec").get("runtimePatches");
    if (!job.value?.spec?.suspend && !old.value?.spec?.suspend) {
      return yield forbidden(field, "patches cannot change while the TrainJob runs", {
        help: "set `spec.suspend` to true",
      });
    }
    const set = cluster.find(JobSet, objectName(job).value ?? "", namespace).object;
    const active = set?.value?.status?.replicatedJobsStatus?.find((status) => status?.active);
    if (active) yield forbidden(field, `patches cannot change while a Job of ${quote(active.name)} is still active`);
  },
});

const unnamedSecret = planRule({
  id: "trainer/unnamed-pull-secret",
  effect: "crashes",
  when,
  upstream: { function: "mergeRuntimePatches" },
  summary: "A patch's pull secrets have names: the webhook panics if it cannot merge them into the runtime's.",
  *check({ job, runtime }) {
    const own = jobSetSpecOf(runtime).get("replicatedJobs").items();
    const withSecrets = new Set<string | undefined>();
    for (const each of [...own, ...allPatchedJobs(job)]) {
      const secrets = podSpecOf(each).get("imagePullSecrets").items();
      const unnamed = withSecrets.has(each.value?.name) ? secrets.filter(({ value }) => !value?.name) : [];
      for (const secret of unnamed)
        yield required(secret.get("name"), "Trainer's webhook panics on a pull secret with no name");
      if (secrets.length > 0) withSecrets.add(each.value?.name);
    }
  },
});

function stray(name: Field<string>, what: string, known: readonly (string | undefined)[]): Problem[] {
  if (known.includes(name.value)) return [];
  const message = `the runtime has no ${what} ${quote(name.value)}: the patch adds an empty one, which will be refused`;
  const help = didYouMean(
    name.value ?? "",
    known.flatMap((each) => each ?? []),
  );
  return [notFound(name, message, { help })];
}

export function strayTargets({ job, runtime }: Plan): Problem[] {
  const jobs = jobSetSpecOf(runtime).get("replicatedJobs");
  const find = byName(jobs);
  return allPatchedJobs(job).flatMap((patched) => {
    const target = find(patched.value?.name);
    if (!target) return stray(patched.get("name"), "job", jobs.value?.map((each) => each?.name) ?? []);
    return (["containers", "initContainers"] as const).flatMap((list) => {
      const known = podSpecOf(target).value?.[list]?.map((each) => each?.name) ?? [];
      const containers = podSpecOf(patched).get(list).items();
      return containers.flatMap((each) =>
        stray(each.get("name"), list === "containers" ? "container" : "init container", known),
      );
    });
  });
}

const targets = planRule({
  id: "trainer/patch-target",
  effect: "harms",
  when,
  summary: "A patch of a job or a container that the runtime lacks is admitted, and then nothing runs.",
  check: strayTargets,
});

export const patchRules = [contents, change, unnamedSecret, targets];
