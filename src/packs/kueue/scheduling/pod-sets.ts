// Pod sets as the scheduling model takes them, from a job's templates or from a Workload.
import { listAt, textAt, valueAt } from "../../../field/path.ts";
import { parseInteger } from "../../../field/strconv.ts";
import type { PodSet, TopologyRequest } from "../../../scheduling/job.ts";
import { requestsOf } from "../../../scheduling/resources.ts";
import { own } from "../../../util/json.ts";
import type { PodTemplateSpec } from "../../kubernetes/kinds.generated.ts";
import type { Settings } from "../configuration/settings.ts";
import * as keys from "../keys.ts";
import type { Workload, WorkloadTopologyRequest } from "../kinds.generated.ts";

function layersIn(text: string | undefined): WorkloadTopologyRequest["podsetSliceRequiredTopologyConstraints"] {
  try {
    const layers = listAt({ layers: JSON.parse(text ?? "[]") }, "layers");
    return layers.map((layer) => ({
      topology: textAt(layer, "topology"),
      size: Number(valueAt(layer, ["size"])) || 1,
    }));
  } catch {
    // The rule on this annotation reports it.
    return [];
  }
}

export function requestIn({ metadata }: PodTemplateSpec): WorkloadTopologyRequest {
  const read = (key: string) => own(metadata?.annotations, key);
  return {
    required: read(keys.REQUIRED_TOPOLOGY),
    preferred: read(keys.PREFERRED_TOPOLOGY),
    unconstrained: read(keys.UNCONSTRAINED_TOPOLOGY) === undefined ? undefined : true,
    podSetSliceRequiredTopology: read(keys.SLICE_TOPOLOGY),
    podSetSliceSize: parseInteger(read(keys.SLICE_SIZE)),
    podsetSliceRequiredTopologyConstraints: layersIn(read(keys.SLICE_LAYERS)),
    podSetGroupName: read(keys.POD_SET_GROUP),
  };
}

function topologyOf(request: WorkloadTopologyRequest, { gates }: Settings): TopologyRequest | undefined {
  const { required, preferred, unconstrained, podSetSliceRequiredTopology: topology, podSetSliceSize: size } = request;
  const layers = topology ? [{ topology, size }] : (request.podsetSliceRequiredTopologyConstraints ?? []);
  const level = required ?? preferred;
  if (!gates.TopologyAwareScheduling || (level === undefined && unconstrained === undefined && layers.length === 0))
    return undefined;
  const slices = layers.map((layer) => ({ level: layer.topology ?? "", size: Math.max(1, layer.size ?? 1) }));
  return { level, required: required !== undefined, slices, group: request.podSetGroupName };
}

interface Declared {
  readonly name?: string;
  readonly count?: number;
  readonly minCount?: number | undefined;
  readonly template?: PodTemplateSpec | undefined;
}

export function podSetOf(declared: Declared, request: WorkloadTopologyRequest, settings: Settings): PodSet {
  const { name = "main", count = 1, minCount, template: { metadata = {}, spec = {} } = {} } = declared;
  return {
    name,
    count: Math.max(0, count),
    minCount: settings.gates.PartialAdmission && minCount !== undefined ? Math.max(0, minCount) : undefined,
    metadata,
    spec,
    requests: requestsOf(spec),
    topology: topologyOf(request, settings),
  };
}

export const reclaimedOf = ({ status }: Workload, podSet: string | undefined) =>
  status?.reclaimablePods?.find(({ name }) => name === podSet)?.count ?? 0;

export const podSetsOfWorkload = (workload: Workload, settings: Settings): PodSet[] =>
  (workload.spec?.podSets ?? []).map(({ count = 1, ...podSet }) =>
    podSetOf({ ...podSet, count: count - reclaimedOf(workload, podSet.name) }, podSet.topologyRequest ?? {}, settings),
  );
