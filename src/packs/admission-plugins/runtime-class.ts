import type { Cluster } from "../../admission/cluster.ts";
import { defineMutation, defineRule } from "../../admission/rule.ts";
import { forbidden, quote } from "../../field/problem.ts";
import { clone, equal, own } from "../../util/json.ts";
import { Pod, type PodSpec, RuntimeClass, type Toleration } from "../kubernetes/kinds.generated.ts";
import { itemsOf } from "../kubernetes/pod/defaults.ts";
import { amountsOf } from "../kubernetes/pod/requests.ts";
import { checkExists } from "./known.ts";

type Overhead = PodSpec["overhead"];

const MAX_TOLERATIONS_COMPARED = 500;

const classOf = (name: string | undefined, cluster: Cluster) =>
  name ? cluster.find(RuntimeClass, name).object?.value : undefined;

const isEmpty = (overhead: Overhead) => Object.keys(overhead ?? {}).length === 0;

function isSame(left: Overhead, right: Overhead): boolean {
  const [ours, theirs] = [amountsOf(left), amountsOf(right)];
  return ours.size === theirs.size && [...ours].every(([name, amount]) => theirs.get(name)?.compare(amount) === 0);
}

/** Whether one toleration tolerates all that the other does. */
function covers(wide: Toleration, narrow: Toleration): boolean {
  if (equal(wide, narrow)) return true;
  const isWildcard = wide.operator === "Exists";
  if ((wide.key ?? "") !== (narrow.key ?? "") && (wide.key || !isWildcard)) return false;
  if (wide.effect && wide.effect !== narrow.effect) return false;
  const lasts = narrow.tolerationSeconds ?? Number.POSITIVE_INFINITY;
  if (wide.effect === "NoExecute" && lasts > (wide.tolerationSeconds ?? Number.POSITIVE_INFINITY)) return false;
  return isWildcard || (narrow.operator === "Equal" && (wide.value ?? "") === (narrow.value ?? ""));
}

function withoutCovered(all: Toleration[]): Toleration[] {
  if (all.length > MAX_TOLERATIONS_COMPARED) return all;
  const kept: Toleration[] = [];
  for (const [index, toleration] of all.entries()) {
    const later = all.slice(index + 1).filter((other) => !equal(other, toleration));
    if (![...kept, ...later].some((other) => covers(other, toleration))) kept.push(toleration);
  }
  return kept;
}

export const runtimeSettings = defineMutation({
  id: "admission-plugins/runtime-class-settings",
  kind: Pod,
  stage: "plugin",
  operations: ["CREATE"],
  reads: [RuntimeClass],
  when: ["spec.runtimeClassName"],
  whenKnown: [RuntimeClass],
  summary: "A new Pod gets the overhead, the node selector and the tolerations of its RuntimeClass.",
  apply({ spec }, { cluster }) {
    const { overhead, scheduling } = classOf(spec?.runtimeClassName, cluster) ?? {};
    if (!spec) return;
    if (overhead?.podFixed && isEmpty(spec.overhead)) spec.overhead = { ...overhead.podFixed };
    if (!scheduling) return;
    if (scheduling.nodeSelector) spec.nodeSelector = { ...scheduling.nodeSelector, ...spec.nodeSelector };
    const tolerations = withoutCovered([...itemsOf(spec.tolerations), ...clone(scheduling.tolerations ?? [])]);
    if (tolerations.length > 0) spec.tolerations = tolerations;
  },
});

export const runtimeClassFits = defineRule({
  id: "admission-plugins/runtime-class",
  kind: Pod,
  effect: "refused",
  operations: ["CREATE"],
  reads: [RuntimeClass],
  when: ["spec.runtimeClassName", "spec.overhead"],
  upstream: { function: "RuntimeClass.Admit" },
  summary: "A new Pod's RuntimeClass exists, and the Pod contradicts neither its overhead nor its node selector.",
  *check(pod, { cluster }) {
    const spec = pod.get("spec");
    const [name, overhead] = [spec.get("runtimeClassName"), spec.get("overhead")];
    const found = classOf(name.value, cluster);
    if (name.value && !found) return yield* checkExists(name, RuntimeClass, cluster);
    const fixed = found?.overhead?.podFixed;
    if (!isEmpty(overhead.value) && !isSame(overhead.value, fixed)) {
      const message = found
        ? `\`overhead\` is not that of the RuntimeClass ${quote(name.value)}, which has ${fixed ? quote(fixed) : "none"}`
        : "a pod with no RuntimeClass cannot have an `overhead`";
      yield forbidden(overhead, message, { help: "remove it: the API server sets it from the class" });
    }
    for (const [key, field] of spec.get("nodeSelector").entries()) {
      const due = own(found?.scheduling?.nodeSelector, key);
      if (due === undefined || due === field.value) continue;
      const demand = `the RuntimeClass ${quote(name.value)} needs ${quote(due)}`;
      yield forbidden(field, `the node label ${quote(key)} is to be ${quote(field.value)}, but ${demand}`);
    }
  },
});
