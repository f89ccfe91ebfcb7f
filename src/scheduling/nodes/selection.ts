// Which nodes a pod may use, whatever runs on them: taints, `nodeSelector` and required node affinity.
import { type Labels, selects } from "../../field/labels.ts";
import { quote } from "../../field/problem.ts";
import { parseInteger } from "../../field/strconv.ts";
import type {
  NodeSelector,
  NodeSelectorRequirement,
  PodSpec,
  Taint,
  Toleration,
} from "../../packs/kubernetes/kinds.generated.ts";
import { own } from "../../util/json.ts";

function compares(operator: "Gt" | "Lt", value: string | undefined, bound: string | undefined): boolean {
  const [left, right] = [parseInteger(value), parseInteger(bound)];
  return left !== undefined && right !== undefined && (operator === "Gt" ? left > right : left < right);
}

function tolerates({ key, operator, value = "", effect }: Toleration, taint: Taint): boolean {
  if ((effect && effect !== taint.effect) || (key && key !== taint.key)) return false;
  if (operator === "Gt" || operator === "Lt") return compares(operator, taint.value, value);
  return operator === "Exists" || value === (taint.value ?? "");
}

export const untolerated = (taints: readonly Taint[], tolerations: readonly Toleration[] = []) =>
  taints.find(
    (taint) =>
      (taint.effect === "NoSchedule" || taint.effect === "NoExecute") &&
      !tolerations.some((toleration) => tolerates(toleration, taint)),
  );

export const describeTaint = ({ key, value }: Taint) => quote(value ? `${key}=${value}` : key);

export function meets(labels: Labels, requirement: NodeSelectorRequirement): boolean {
  const { key = "", operator, values = [] } = requirement;
  if (operator === "Gt" || operator === "Lt") return compares(operator, own(labels, key), values[0]);
  return selects({ matchExpressions: [requirement] }, labels);
}

export const requiredAffinity = (spec: PodSpec) =>
  spec.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution;

/** Any one term is enough. A term with nothing in it matches no node. */
function selectsNode(selector: NodeSelector, node: { name: string; labels: Labels }): boolean {
  return (selector.nodeSelectorTerms ?? []).some(
    ({ matchExpressions = [], matchFields = [] }) =>
      matchExpressions.length + matchFields.length > 0 &&
      matchExpressions.every((requirement) => meets(node.labels, requirement)) &&
      matchFields.every((requirement) => meets({ "metadata.name": node.name }, requirement)),
  );
}

/** Why a pod may not use a node, to follow "3 nodes with"; `undefined` if it may. */
export function exclusion(
  spec: PodSpec,
  node: { readonly name: string; readonly labels: Labels; readonly taints: readonly Taint[] },
): string | undefined {
  if (spec.nodeName && spec.nodeName !== node.name) return `another name than ${quote(spec.nodeName)}`;
  for (const key in spec.nodeSelector) {
    const value = spec.nodeSelector[key];
    if (own(node.labels, key) !== value) return `no label ${quote(`${key}: ${value}`)}`;
  }
  const affinity = requiredAffinity(spec);
  if (affinity && !selectsNode(affinity, node)) return "labels that the node affinity rules out";
  // A pod that names its node passes the scheduler by, and the kubelet minds only `NoExecute`.
  const taints = spec.nodeName ? node.taints.filter(({ effect }) => effect === "NoExecute") : node.taints;
  const taint = untolerated(taints, spec.tolerations);
  return taint && `the taint ${describeTaint(taint)}, which is not tolerated`;
}
