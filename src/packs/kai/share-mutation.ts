// What KAI's mutating webhook adds to a new pod that asks for a share of a GPU.
import { type Draft, defineMutation } from "../../admission/rule.ts";
import { invalid, notFound, type Problem, quote } from "../../field/problem.ts";
import { didYouMean } from "../../field/suggest.ts";
import { NONE } from "../kubernetes/checks.ts";
import { type Container, Pod } from "../kubernetes/kinds.generated.ts";
import { fieldOf } from "../kubernetes/workloads/templates.ts";
import { annotation } from "../operators/metadata.ts";
import { sharesOf } from "./gpu-sharing.ts";
import { POD_READS, reachesWebhook, settingsOf } from "./settings.ts";

const CONTAINER_NAME = "gpu-fraction-container-name";
const CONFIG_MAP = "runai/shared-gpu-configmap";
const VARIABLES = ["NVIDIA_VISIBLE_DEVICES", "RUNAI_NUM_OF_GPUS", "GPU_PORTION"];
/** What leaves room in a volume's name for the rest, with an index of one digit. */
const MAX_BASE_LENGTH = 33;
/** Stands for seven random characters. */
const RANDOM = "xxxxxxx";

function baseName({ metadata }: Draft<Pod>): string {
  const base = metadata?.ownerReferences?.[0]?.name ?? metadata?.name ?? "";
  return base.slice(0, MAX_BASE_LENGTH).replace(/[-.]+$/, "");
}

/** The ConfigMaps are made when the pod is bound to a node. */
function wire(pod: Draft<Pod>, container: Draft<Container>, name: string): void {
  const others = container.env?.filter((variable) => !VARIABLES.includes(variable?.name ?? "")) ?? [];
  container.env = [
    ...others,
    ...VARIABLES.map((key) => ({ name: key, valueFrom: { configMapKeyRef: { name, key } } })),
  ];
  const direct = `${name}-evar`;
  const sources = container.envFrom?.filter((source) => source?.configMapRef?.name !== direct) ?? [];
  container.envFrom = [...sources, { configMapRef: { name: direct, optional: false } }];
  const volume = `${name}-vol`.toLowerCase().replace(/[^-a-z0-9]+/g, "-");
  const volumes = pod.spec?.volumes?.filter((other) => other?.name !== volume) ?? [];
  if (pod.spec) pod.spec.volumes = [...volumes, { name: volume, configMap: { name } }];
}

function share(pod: Draft<Pod>): readonly Problem[] {
  const { containers = [], initContainers = [] } = pod.spec ?? {};
  const candidates = [
    ...initContainers.map((container, index) => ({ container, suffix: `i${index}` })),
    ...containers.map((container, index) => ({ container, suffix: `${index}` })),
  ];
  const named = annotation(fieldOf<Pod>(pod), CONTAINER_NAME);
  const chosen = candidates.find(({ container, suffix }) =>
    named.present ? container?.name === named.value : suffix === "0",
  );
  if (!chosen?.container) {
    const names = candidates.map(({ container }) => container?.name ?? "");
    const help = didYouMean(named.value ?? "", names);
    return named.present ? [notFound(named, `the pod has no container ${quote(named.value)}`, { help })] : NONE;
  }
  const given = annotation(fieldOf<Pod>(pod), CONFIG_MAP).value;
  if (given === undefined && baseName(pod) === "") {
    const message =
      "KAI names a ConfigMap after a pod that shares a GPU, or after its owner, and this pod has neither yet";
    return [invalid({ path: ["metadata", "generateName"] }, message, { help: "give the pod a `name`" })];
  }
  const prefix = given ?? `${baseName(pod)}-${RANDOM}-shared-gpu`;
  pod.metadata = { ...pod.metadata, annotations: { ...pod.metadata?.annotations, [CONFIG_MAP]: prefix } };
  wire(pod, chosen.container, `${prefix}-${chosen.suffix}`);
  return NONE;
}

export const shareMutation = defineMutation({
  id: "kai/share-wiring",
  kind: Pod,
  stage: "webhook",
  operations: ["CREATE"],
  effect: "refused",
  reads: POD_READS,
  upstream: { function: "GPUSharing.Mutate" },
  summary:
    "A pod with a share of a GPU gets a runtime class and ConfigMaps, for which it needs a name and a container.",
  apply(pod, context) {
    const field = fieldOf<Pod>(pod);
    if (!pod.spec || sharesOf(field).length === 0 || !reachesWebhook(field.value, context)) return NONE;
    const { runtimeClassName } = settingsOf(context.cluster);
    if (runtimeClassName) pod.spec.runtimeClassName ||= runtimeClassName;
    return share(pod);
  },
});
