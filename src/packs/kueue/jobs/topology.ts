// The annotations by which a pod asks to be placed in a topology.
import type { Field } from "../../../field/field.ts";
import type { Labels } from "../../../field/labels.ts";
import { checkName, qualifiedNameFault } from "../../../field/names.ts";
import { forbidden, invalid, listOf, type Problem, quote, required } from "../../../field/problem.ts";
import { parseInteger } from "../../../field/strconv.ts";
import { Job, Pod } from "../../kubernetes/kinds.generated.ts";
import { LeaderWorkerSet } from "../../lws/kinds.generated.ts";
import { isElastic } from "../annotations.ts";
import type { Settings } from "../configuration/settings.ts";
import {
  POD_SET_GROUP,
  PREFERRED_TOPOLOGY,
  REQUIRED_TOPOLOGY,
  SLICE_LAYERS,
  SLICE_SIZE,
  SLICE_TOPOLOGY,
  UNCONSTRAINED_TOPOLOGY,
} from "../keys.ts";
import { checkBoolean, checkCount } from "../text-values.ts";
import { jobRule, kindsWhere, withTopology } from "./job.ts";
import { checkEach, type PodSet } from "./pod-sets.ts";
import { checkLayers } from "./slice-layers.ts";

export const LEVEL_KEYS = [REQUIRED_TOPOLOGY, PREFERRED_TOPOLOGY];
const MAX_UINT64 = 2n ** 64n - 1n;

const given = (annotations: Field<Labels>, keys: readonly string[]) =>
  keys.filter((key) => annotations.entry(key).present);

function* checkGroupName(annotations: Field<Labels>): Iterable<Problem> {
  const group = annotations.entry(POD_SET_GROUP);
  if (group.value === undefined) return;
  if (/^\d{1,20}$/.test(group.value) && BigInt(group.value) <= MAX_UINT64) {
    yield invalid(group, `the name of a group of pod sets cannot be a number, but is ${quote(group.value)}`);
  }
  if (given(annotations, LEVEL_KEYS).length === 0) {
    yield forbidden(group, `a group of pod sets needs ${listOf(LEVEL_KEYS)}`);
  }
  const slicing = given(annotations, [SLICE_TOPOLOGY, SLICE_SIZE, SLICE_LAYERS]);
  if (slicing.length > 0) yield forbidden(group, `a group of pod sets cannot be sliced with ${listOf(slicing, "and")}`);
}

function* checkSlices(annotations: Field<Labels>, settings: Settings, count: number): Iterable<Problem> {
  const [level, size, layers] = [
    annotations.entry(SLICE_TOPOLOGY),
    annotations.entry(SLICE_SIZE),
    annotations.entry(SLICE_LAYERS),
  ];
  yield* checkName(level, qualifiedNameFault);
  yield* checkCount(size, 32);
  if (level.present && !size.present) yield required(size, `a slice topology needs the annotation \`${SLICE_SIZE}\``);
  if (size.present && !level.present) yield forbidden(size, `a slice size needs the annotation \`${SLICE_TOPOLOGY}\``);
  if (size.present && (parseInteger(size.value, 32) ?? 0) > count) {
    yield invalid(size, `a slice has ${quote(size.value)} pods, but the pod set has only ${count}`);
  }
  if (!layers.present) return;
  if (!settings.gates.TASMultiLayerTopology) {
    return yield forbidden(layers, "slice layers need Kueue's gate `TASMultiLayerTopology`, which is off");
  }
  const single = given(annotations, [SLICE_TOPOLOGY, SLICE_SIZE]);
  if (single.length > 0) yield forbidden(layers, `slice layers cannot be given with ${listOf(single, "and")}`);
  yield* checkLayers(layers, count);
}

/** `count` is the number of pods, where that is known. */
export function* checkTopologyRequest(
  annotations: Field<Labels>,
  settings: Settings,
  count = Number.POSITIVE_INFINITY,
): Iterable<Problem> {
  if (!annotations.present) return;
  const modes = given(annotations, [...LEVEL_KEYS, UNCONSTRAINED_TOPOLOGY]);
  if (modes.length > 1) {
    yield invalid(annotations, `${listOf(modes, "and")} exclude each other`, { help: "keep only one of them" });
  }
  for (const key of LEVEL_KEYS) yield* checkName(annotations.entry(key), qualifiedNameFault);
  yield* checkBoolean(annotations.entry(UNCONSTRAINED_TOPOLOGY));
  yield* checkGroupName(annotations);
  yield* checkSlices(annotations, settings, count);
}

const annotationsOf = ({ template }: PodSet) => template.get("metadata").get("annotations");

const ofJob = jobRule({
  id: "kueue/job-topology",
  upstream: { function: "ValidateTASPodSetRequest" },
  kind: kindsWhere(({ kind, suspendIn }) => suspendIn || kind === LeaderWorkerSet),
  gate: "TopologyAwareScheduling",
  summary: "The topology annotations of each of a job's templates are well formed, agree, and fit its pod count.",
  when: withTopology,
  check: (job, context) =>
    checkEach(context.integration.podSets(job, context), function* (podSet) {
      const { kind, settings } = context;
      yield* checkTopologyRequest(annotationsOf(podSet), settings, podSet.count);
      if (kind !== Job.kind || !isElastic(job, settings)) return;
      for (const key of given(annotationsOf(podSet), LEVEL_KEYS)) {
        yield forbidden(annotationsOf(podSet).entry(key), "an elastic Job cannot ask for a topology level", {
          help: `use \`${UNCONSTRAINED_TOPOLOGY}\``,
        });
      }
    }),
});

function* checkGroup(member: PodSet, members: readonly PodSet[]): Iterable<Problem> {
  const name = annotationsOf(member).entry(POD_SET_GROUP);
  const other = members.find((each) => each !== member);
  if (!other || members.length > 2) {
    return yield invalid(name, `a group has exactly 2 pod sets, but ${quote(name.value)} has ${members.length}`);
  }
  if (member.count !== 1 && other.count !== 1) {
    yield invalid(name, `one pod set of a group must have 1 pod, but these have ${member.count} and ${other.count}`);
  }
  if (LEVEL_KEYS.some((key) => annotationsOf(member).entry(key).value !== annotationsOf(other).entry(key).value)) {
    yield invalid(annotationsOf(member), `both pod sets of the group ${quote(name.value)} must ask for the same level`);
  }
}

const groups = jobRule({
  id: "kueue/pod-set-group",
  kind: kindsWhere(({ checksGroups }) => checksGroups),
  gate: "TopologyAwareScheduling",
  upstream: { function: "ValidatePodSetGroupingTopology" },
  summary: "A group is two pod sets, one of them a single pod, that ask for the same topology level.",
  *check(job, context) {
    const byName = new Map<string, PodSet[]>();
    for (const podSet of context.integration.podSets(job, context) ?? []) {
      const name = annotationsOf(podSet).entry(POD_SET_GROUP).value;
      if (name === undefined || given(annotationsOf(podSet), LEVEL_KEYS).length === 0) continue;
      const members = byName.get(name) ?? [];
      members.push(podSet);
      byName.set(name, members);
    }
    for (const members of byName.values()) yield* checkEach(members, (member) => checkGroup(member, members));
  },
});

const ofPod = jobRule({
  id: "kueue/pod-topology",
  kind: Pod,
  summary: "The topology annotations of a Pod are well formed, and agree.",
  when: withTopology,
  check: (pod, { settings }) => checkTopologyRequest(pod.get("metadata").get("annotations"), settings),
});

export const topologyRules = [ofJob, groups, ofPod];
