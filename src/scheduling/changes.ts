// The smallest changes that would let a job start. Each is kept only if the same model then says that it does.
import { quote } from "../field/problem.ts";
import type { PodSpec, Taint } from "../packs/kubernetes/kinds.generated.ts";
import { type Answer, startOf } from "./answer.ts";
import { type Job, type PodSet, withPodSet } from "./job.ts";
import { describeTaint, requiredAffinity, untolerated } from "./nodes/selection.ts";
import { describeAmount } from "./resources.ts";
import { firstWhere } from "./search.ts";
import type { Stage, Variant } from "./stage.ts";
import { counted, ofPodSet } from "./words.ts";

export interface Change {
  readonly description: string;
  /** `now` or `preempts`; `unknown` if it only clears what can be known. */
  readonly answer: Answer;
}

const MAX_CHANGES = 6;
/** Of each sort, such as taints to tolerate or pod sets to shrink. */
export const MAX_TRIED = 4;

type Starts = (job: Job) => boolean;

/** The most of something, from 1 to `less than`, with which it starts. */
function mostBelow(limit: number, starts: (value: number) => boolean): number | undefined {
  const cut = firstWhere(1, limit - 1, (each) => starts(limit - each));
  return cut && limit - cut;
}

function* fewerPods(job: Job, podSet: PodSet, starts: Starts): Iterable<Variant> {
  const step = podSet.topology?.slices[0]?.size || 1;
  const resized = (units: number) => withPodSet(job, podSet, { count: units * step });
  const units = mostBelow(Math.ceil(podSet.count / step), (each) => starts(resized(each)));
  if (units) yield { description: `with ${counted(units * step, "pod")}${ofPodSet(podSet, job)}`, job: resized(units) };
}

/** A request is cut in steps that a person would write. */
function unitOf(resource: string, amount: bigint): bigint {
  const units = resource === "cpu" ? [1000n, 100n] : [2n ** 30n, 2n ** 26n];
  return units.find((unit) => amount > unit) ?? 1n;
}

function* smallerRequest(job: Job, podSet: PodSet, resource: string, starts: Starts): Iterable<Variant> {
  const amount = podSet.requests.get(resource) ?? 0n;
  const unit = unitOf(resource, amount);
  const resized = (units: number) =>
    withPodSet(job, podSet, { requests: new Map(podSet.requests).set(resource, BigInt(units) * unit) });
  const units = mostBelow(Math.min(2 ** 32, Number((amount + unit - 1n) / unit)), (each) => starts(resized(each)));
  if (!units) return;
  const request = describeAmount(resource, BigInt(units) * unit);
  yield { description: `with ${request} for each pod${ofPodSet(podSet, job)}`, job: resized(units) };
}

const withSpecs = (job: Job, edit: (spec: PodSpec) => Partial<PodSpec>): Job => ({
  ...job,
  podSets: job.podSets.map((podSet) => ({ ...podSet, spec: { ...podSet.spec, ...edit(podSet.spec) } })),
});

/** The taints of a node that is cordoned or unwell are no advice. */
export function tolerating(job: Job, taints: readonly Taint[]): Variant[][] {
  const barring = taints.filter(
    (taint) =>
      !taint.key?.startsWith("node.kubernetes.io/") &&
      job.podSets.some(({ spec }) => untolerated([taint], spec.tolerations)),
  );
  return [...new Map(barring.map((taint) => [describeTaint(taint), taint]))]
    .slice(0, MAX_TRIED)
    .map(([name, { key, value }]) => [
      {
        description: `with a toleration of the taint ${name}`,
        job: withSpecs(job, ({ tolerations = [] }) => ({ tolerations: [...tolerations, { key, value }] })),
      },
    ]);
}

function* looserSelection(job: Job): Iterable<Variant[]> {
  const keys = new Set(job.podSets.flatMap(({ spec }) => Object.keys(spec.nodeSelector ?? {})));
  for (const key of [...keys].slice(0, MAX_TRIED)) {
    const without = ({ nodeSelector: { [key]: _, ...rest } = {} }: PodSpec) => ({ nodeSelector: rest });
    yield [{ description: `without ${quote(key)} in \`nodeSelector\``, job: withSpecs(job, without) }];
  }
  if (job.podSets.some(({ spec }) => requiredAffinity(spec))) {
    const without = ({ affinity }: PodSpec) => ({ affinity: { ...affinity, nodeAffinity: {} } });
    yield [{ description: "without its required node affinity", job: withSpecs(job, without) }];
  }
  if (job.podSets.some(({ spec }) => spec.affinity?.podAntiAffinity)) {
    const without = ({ affinity }: PodSpec) => ({ affinity: { ...affinity, podAntiAffinity: {} } });
    yield [{ description: "without its required anti-affinity", job: withSpecs(job, without) }];
  }
}

export function smallestChanges(job: Job, stages: readonly Stage[]): Change[] {
  const starts: Starts = (changed) => startOf(changed, stages) !== undefined;
  const largest = job.podSets.toSorted((a, b) => b.count - a.count).slice(0, MAX_TRIED);
  const ofStages = stages.flatMap((from) => [...(from.variants?.(job) ?? [])].map((variants) => ({ from, variants })));
  const ofJob = (all: Iterable<Iterable<Variant>>) => [...all].map((variants) => ({ from: undefined, variants }));
  const smaller = largest.flatMap((podSet) =>
    [...podSet.requests.keys()]
      .slice(0, 2 * MAX_TRIED)
      .map((resource) => smallerRequest(job, podSet, resource, starts)),
  );
  const changes = new Map<string, Change>();
  const fewer = largest.map((podSet) => fewerPods(job, podSet, starts));
  for (const { from, variants } of [...ofJob(fewer), ...ofStages, ...ofJob(looserSelection(job)), ...ofJob(smaller)]) {
    for (const { description, job: changed = job, stage } of changes.size < MAX_CHANGES ? variants : []) {
      const answer = startOf(
        changed,
        stages.map((each) => (stage && each === from ? stage : each)),
      );
      if (!answer) continue;
      changes.set(description, { description, answer });
      break;
    }
  }
  return [...changes.values()];
}
