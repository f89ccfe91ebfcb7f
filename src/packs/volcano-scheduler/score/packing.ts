// The scores of `binpack` and `resource-strategy-fit`.
import { parseIntegerJson } from "../../../field/go-json.ts";
import { read } from "../../../settings/reading.ts";
import type { Written } from "../../../settings/written.ts";
import { isObject, own } from "../../../util/json.ts";
import { binpackArguments, resourceWeights } from "../arguments/packing.ts";
import { namesIn } from "../arguments/readers.ts";
import { isUsablePattern, strategyFitArguments } from "../arguments/strategy-fit.ts";
import { amount, type Candidate, type Host, idle, UNIT } from "./placement.ts";

/** A plugin with its arguments, set up for one pod. */
export interface Scorer {
  score(host: Host): number;
  /** Why the plugin filters the node out, if it does. */
  objection?(host: Host): string | undefined;
}

interface Strategy {
  readonly type: string;
  readonly weight: number;
}

type Strategies = (resource: string) => Strategy | undefined;
type FitArguments = ReturnType<typeof strategyFitArguments>["default"];

const TYPE_ANNOTATION = "volcano.sh/resource-strategy-scoring-type";
const WEIGHT_ANNOTATION = "volcano.sh/resource-strategy-weight";

/** From 0 to 100. A resource that the node lacks only dilutes it. */
function weightedMean(pod: Candidate, host: Host, strategyFor: Strategies): number {
  let [sum, weights] = [0, 0];
  for (const [resource, request] of pod.requests) {
    const { type, weight } = strategyFor(resource) ?? { weight: 0 };
    const capacity = amount(host.allocatable, resource);
    weights += weight;
    if (weight === 0 || capacity === 0) continue;
    const used = amount(host.used.requests, resource) + request;
    if (used > capacity) return 0;
    sum += (weight * (type === "MostAllocated" ? used : capacity - used)) / capacity;
  }
  return (weights > 0 ? sum / weights : sum) * 100;
}

export function binpack(written: Written, pod: Candidate): Scorer {
  const args = read(binpackArguments(), written);
  const given = new Map(resourceWeights(args, args.get("binpack.resources")));
  const weights = new Map(
    namesIn(args.value["binpack.resources"]).map((name) => [name, Number(given.get(name)?.value ?? 1)]),
  );
  weights.set("cpu", args.value["binpack.cpu"]).set("memory", args.value["binpack.memory"]);
  const strategyFor = (resource: string) => ({ type: "MostAllocated", weight: amount(weights, resource) });
  return { score: (host) => weightedMean(pod, host, strategyFor) * args.value["binpack.weight"] };
}

/** An exact key, or else the wildcard with the longest prefix. */
function configured({ resources }: FitArguments): Strategies {
  const patterns = Object.keys(resources).filter((key) => key.endsWith("*") && isUsablePattern(key));
  patterns.sort((a, b) => b.length - a.length);
  return (resource) =>
    own(resources, resource) ??
    own(resources, patterns.find((key) => resource.startsWith(key.slice(0, -1))) ?? resource);
}

/** One weight that is no integer spoils the whole annotation. */
function parseWeights(json: string): Readonly<Record<string, unknown>> {
  const weights = parseIntegerJson(json);
  const isSound = isObject(weights) && Object.values(weights).every((each) => each === null || Number.isInteger(each));
  return isSound ? weights : {};
}

function annotated({ annotations }: Candidate): Strategies | undefined {
  const type = own(annotations, TYPE_ANNOTATION);
  if (!type) return undefined;
  const isKnown = type === "MostAllocated" || type === "LeastAllocated";
  const weights = isKnown ? parseWeights(own(annotations, WEIGHT_ANNOTATION) ?? "") : {};
  return (resource) => ({ type, weight: Number(own(weights, resource) ?? 0) });
}

/** Prefers the nodes that have fewest of the scarce resources. */
function scarceResourceAvoidance({ sra }: FitArguments, pod: Candidate, { allocatable }: Host): number {
  if (!sra.enable || sra.weight < 1 || [...pod.requests.keys()].some((name) => !allocatable.has(name))) return 0;
  let [held, total] = [0, 0];
  for (const name of new Set(namesIn(sra.resources))) {
    const weight = own(sra.resourceWeight, name) ?? 1;
    total += weight;
    if (allocatable.has(name)) held += weight;
  }
  return total === 0 ? 0 : (1 - held / total) * 100 * sra.weight;
}

function proportionalObjection({ proportional }: FitArguments, pod: Candidate, host: Host): string | undefined {
  const scarce = proportional.enable ? namesIn(proportional.resources) : [];
  if (scarce.some((name) => pod.requests.has(name))) return undefined;
  for (const name of scarce.filter((each) => host.allocatable.has(each))) {
    for (const [kept, perUnit] of [
      ["cpu", UNIT],
      ["memory", 1e9],
    ] as const) {
      const reserve =
        (idle(host, name) / UNIT) * (own(proportional.resourceProportion, `${name}.${kept}`) ?? 1) * perUnit;
      if (idle(host, kept) - amount(pod.requests, kept) < reserve) return `its ${kept} is kept for idle ${name}`;
    }
  }
  return undefined;
}

export function strategyFit(written: Written, pod: Candidate): Scorer {
  const args = read(strategyFitArguments(), written).value;
  const strategyFor = annotated(pod) ?? configured(args);
  return {
    score: (host) =>
      weightedMean(pod, host, strategyFor) * args.resourceStrategyFitWeight + scarceResourceAvoidance(args, pod, host),
    objection: (host) => proportionalObjection(args, pod, host),
  };
}
