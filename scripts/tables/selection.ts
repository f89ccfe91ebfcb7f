// Most of a CRD repeats Kubernetes' types, or is read by no rule. Leaving both out keeps the generated types small.
import type { TableFile, TableKind } from "../../src/schema/table.ts";
import type { Shapes } from "./types.ts";

export interface Selection {
  /** Each in its storage version. */
  readonly kinds: readonly string[];
  /** The fields of `status`; none, unless given. */
  readonly status?: readonly string[];
  /** By kind, the fields of `spec`; all, unless given. */
  readonly spec?: Readonly<Record<string, readonly string[]>>;
}

export const KUBERNETES_SHAPES: Shapes = {
  PodTemplateSpec: ["spec.containers", "spec.dnsPolicy"],
  JobTemplateSpec: ["spec.template", "spec.backoffLimitPerIndex"],
  PersistentVolumeClaim: ["spec.accessModes", "spec.volumeMode"],
  Service: ["spec.clusterIP", "spec.ports"],
  Affinity: ["nodeAffinity", "podAffinity"],
  Condition: ["lastTransitionTime", "observedGeneration"],
  EnvFromSource: ["configMapRef", "secretRef"],
  EnvVar: ["name", "valueFrom.fieldRef"],
  NetworkPolicyEgressRule: ["to", "ports"],
  NetworkPolicyIngressRule: ["from", "ports"],
  PodSecurityContext: ["fsGroup", "runAsUser"],
  ResourceRequirements: ["limits", "requests"],
  SecurityContext: ["capabilities", "runAsUser"],
  Toleration: ["effect", "tolerationSeconds"],
  Volume: ["emptyDir", "hostPath"],
  VolumeMount: ["mountPath", "subPathExpr"],
};

/** The table with only the selected kinds and fields. */
export function select(table: TableFile, selection: Selection): TableFile {
  const nodes = [...table.nodes];

  function narrowed(index: number | undefined, fields: readonly string[] | undefined): number | undefined {
    if (index === undefined || fields === undefined) return index;
    const kept = Object.entries(nodes[index]?.properties ?? {}).filter(([key]) => fields.includes(key));
    return kept.length === 0 ? undefined : nodes.push({ properties: Object.fromEntries(kept) }) - 1;
  }

  function narrowedKind(kind: TableKind): TableKind {
    const all = nodes[kind.node]?.properties;
    const fields = Object.entries({
      ...all,
      spec: narrowed(all?.spec, selection.spec?.[kind.kind]),
      status: narrowed(all?.status, selection.status ?? []),
    }).flatMap(([key, index]) => (index === undefined ? [] : [[key, index] as const]));
    return { ...kind, node: nodes.push({ properties: Object.fromEntries(fields) }) - 1 };
  }

  const kinds = selection.kinds.flatMap((name) => table.kinds.filter(({ kind, storage }) => storage && kind === name));
  return { kinds: kinds.map(narrowedKind), nodes };
}
