import { defineKind } from "../../admission/kind.ts";
import type { Conversion } from "../../admission/pack.ts";
import { type Path, startsWith, valueAt } from "../../field/path.ts";
import { clone, isObject, type Json, type JsonObject } from "../../util/json.ts";
import { GROUP, WORKLOAD_PRIORITY_SOURCE } from "./keys.ts";
import { FORMER, HUB } from "./release.ts";

/** How the two versions of a kind differ. */
interface Differences {
  /** A field's dotted path in `v1beta1` and in `v1beta2`; `undefined` where that version cannot hold it. */
  readonly fields?: readonly (readonly [former: string | undefined, hub: string | undefined])[];
  readonly toHub?: (spec: JsonObject) => void;
  readonly fromHub?: (spec: JsonObject) => void;
}

export const PRIORITY_CLASSES = [
  { source: WORKLOAD_PRIORITY_SOURCE, group: GROUP, kind: "WorkloadPriorityClass" },
  { source: "scheduling.k8s.io/priorityclass", group: "scheduling.k8s.io", kind: "PriorityClass" },
] as const;

const listAt = (root: Json | undefined, ...path: Path): Json[] => {
  const value = valueAt(root, path);
  return Array.isArray(value) ? value : [];
};

function clusterQueueToHub(spec: JsonObject): void {
  const checks = listAt(spec, "admissionChecks");
  if (checks.length > 0) spec.admissionChecksStrategy = { admissionChecks: checks.map((name) => ({ name })) };
  const fungibility = spec.flavorFungibility;
  if (!isObject(fungibility)) return;
  if (fungibility.whenCanBorrow === "Borrow") fungibility.whenCanBorrow = "MayStopSearch";
  if (fungibility.whenCanPreempt === "Preempt") fungibility.whenCanPreempt = "MayStopSearch";
}

function workloadToHub(spec: JsonObject): void {
  const known = PRIORITY_CLASSES.find(({ source }) => source === spec.priorityClassSource);
  if (known) spec.priorityClassRef = { group: known.group, kind: known.kind, name: spec.priorityClassName ?? "" };
}

function workloadFromHub(spec: JsonObject): void {
  for (const podSet of listAt(spec, "podSets")) take(podSet, "topologyRequest.podsetSliceRequiredTopologyConstraints");
  const reference = take(spec, "priorityClassRef");
  if (!isObject(reference)) return;
  const known = PRIORITY_CLASSES.find(({ group, kind }) => group === reference.group && kind === reference.kind);
  if (known) spec.priorityClassSource = known.source;
  if (known && reference.name) spec.priorityClassName = reference.name;
}

const DIFFERENCES: Readonly<Record<string, Differences>> = {
  AdmissionCheck: { fields: [["spec.retryDelayMinutes", undefined]] },
  ClusterQueue: {
    fields: [
      ["spec.cohort", "spec.cohortName"],
      ["spec.admissionChecks", undefined],
      ["status.pendingWorkloadsStatus", undefined],
      [undefined, "spec.concurrentAdmissionPolicy"],
    ],
    toHub: clusterQueueToHub,
  },
  Cohort: {},
  LocalQueue: {
    fields: [
      ["status.flavorUsage", "status.flavorsUsage"],
      ["status.flavors", undefined],
    ],
  },
  MultiKueueCluster: {
    fields: [
      ["spec.kubeConfig", "spec.clusterSource.kubeConfig"],
      ["spec.clusterProfileRef", "spec.clusterSource.clusterProfileRef"],
      [undefined, "spec.clusterSource"],
    ],
  },
  MultiKueueConfig: { fields: [[undefined, "spec.quotaManagement"]] },
  ProvisioningRequestConfig: {},
  ResourceFlavor: {},
  Topology: {},
  Workload: {
    fields: [
      ["status.accumulatedPastExexcutionTimeSeconds", "status.accumulatedPastExecutionTimeSeconds"],
      ["spec.priorityClassName", undefined],
      ["spec.priorityClassSource", undefined],
      [undefined, "spec.preemptionGates"],
      [undefined, "status.preemptionGates"],
    ],
    toHub: workloadToHub,
    fromHub: workloadFromHub,
  },
  WorkloadPriorityClass: {},
};

/** Removes a field, and gives its value. */
function take(root: Json, dotted: string): Json | undefined {
  const path = dotted.split(".");
  const key = path.pop() ?? "";
  const holder = valueAt(root, path);
  if (!isObject(holder)) return undefined;
  const value = holder[key];
  delete holder[key];
  return value;
}

function move(object: JsonObject, from: string | undefined, to: string | undefined): void {
  const value = from === undefined ? undefined : take(object, from);
  if (value === undefined || to === undefined) return;
  const path = to.split(".");
  const key = path.pop() ?? "";
  let holder = object;
  for (const step of path) {
    const known = holder[step];
    const child = isObject(known) ? known : {};
    holder[step] = child;
    holder = child;
  }
  holder[key] = value;
}

/** Turns an object of the other version into one of `version`. */
export function convertInPlace(object: JsonObject, kind: string, version: typeof HUB | typeof FORMER): void {
  const { fields = [], toHub, fromHub } = DIFFERENCES[kind] ?? {};
  if (isObject(object.spec)) (version === HUB ? toHub : fromHub)?.(object.spec);
  for (const [former, hub] of fields) {
    if (version === HUB) move(object, former, hub);
    else move(object, hub, former);
  }
  object.apiVersion = `${GROUP}/${version}`;
}

function formerPath(sent: JsonObject, path: Path, { fields = [] }: Differences): Path {
  if (startsWith(path, ["spec", "admissionChecksStrategy"]) && listAt(sent, "spec", "admissionChecks").length > 0) {
    return ["spec", "admissionChecks", ...path.slice(3, 4)];
  }
  if (startsWith(path, ["spec", "priorityClassRef"])) return ["spec", "priorityClassName"];
  for (const [former, hub] of fields) {
    const prefix = hub?.split(".");
    if (former && prefix && startsWith(path, prefix)) return [...former.split("."), ...path.slice(prefix.length)];
  }
  return path;
}

const isServed = (apiVersion: unknown) => apiVersion === `${GROUP}/${HUB}` || apiVersion === `${GROUP}/${FORMER}`;

export const conversions = Object.entries(DIFFERENCES).map(
  ([kind, differences]): Conversion => ({
    hub: defineKind(`${GROUP}/${HUB}`, kind),
    convert(object, version) {
      if (!isServed(object.apiVersion) || (version !== HUB && version !== FORMER)) return undefined;
      const copy = clone(object);
      if (object.apiVersion !== `${GROUP}/${version}`) convertInPlace(copy, kind, version);
      return copy;
    },
    pathIn: (sent, path) => formerPath(sent, path, differences),
  }),
);
