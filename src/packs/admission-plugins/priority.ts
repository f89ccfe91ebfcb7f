import type { Cluster } from "../../admission/cluster.ts";
import { defineMutation, defineRule } from "../../admission/rule.ts";
import { forbidden, quote } from "../../field/problem.ts";
import { Pod, PriorityClass } from "../kubernetes/kinds.generated.ts";
import { SYSTEM_CLASSES } from "../kubernetes/policy/priority-class.ts";
import { allOf, checkExists, isListed } from "./known.ts";

const PREEMPTS = "PreemptLowerPriority";

/** Two defaults come only of a race, and the lower one then holds. */
const defaultClass = (cluster: Cluster) =>
  allOf(cluster, PriorityClass)
    .filter(({ globalDefault }) => globalDefault)
    .sort((a, b) => (a.value ?? 0) - (b.value ?? 0))[0];

/** What a pod of this class gets; `undefined` if the class is not in sight. */
function priorityOf(name: string | undefined, cluster: Cluster) {
  const builtIn = name ? SYSTEM_CLASSES.get(name) : 0;
  if (builtIn !== undefined) return { priority: builtIn, preemptionPolicy: PREEMPTS };
  const found = cluster.find(PriorityClass, name ?? "").object?.value;
  return found && { priority: found.value ?? 0, preemptionPolicy: found.preemptionPolicy ?? PREEMPTS };
}

export const podPriority = defineMutation({
  id: "admission-plugins/priority-from-class",
  kind: Pod,
  stage: "plugin",
  reads: [PriorityClass],
  summary: "A new Pod gets the default PriorityClass if it names none, and then its class's priority and preemption.",
  apply({ spec }, { cluster, old }) {
    if (!spec) return;
    const name = old || spec.priorityClassName ? undefined : defaultClass(cluster)?.metadata?.name;
    if (name) spec.priorityClassName = name;
    const { priority, preemptionPolicy } = (old ? old.value?.spec : priorityOf(spec.priorityClassName, cluster)) ?? {};
    if (priority !== undefined) spec.priority ??= priority;
    if (preemptionPolicy !== undefined) spec.preemptionPolicy ??= preemptionPolicy;
  },
});

export const priorityClassExists = defineRule({
  id: "admission-plugins/priority-class",
  kind: Pod,
  effect: "refused",
  operations: ["CREATE"],
  reads: [PriorityClass],
  when: ["spec.priorityClassName"],
  appliesIn: (cluster) => isListed(cluster, PriorityClass),
  upstream: { function: "Plugin.admitPod" },
  summary: "A new Pod's PriorityClass exists.",
  check(pod, { cluster }) {
    const name = pod.get("spec").get("priorityClassName");
    return SYSTEM_CLASSES.has(name.value ?? "") ? [] : checkExists(name, PriorityClass, cluster);
  },
});

export const writtenPriority = defineRule({
  id: "admission-plugins/priority",
  kind: Pod,
  effect: "refused",
  operations: ["CREATE"],
  reads: [PriorityClass],
  when: ["spec.priority", "spec.preemptionPolicy"],
  upstream: { function: "Plugin.admitPod" },
  summary: "A new Pod's `priority` and `preemptionPolicy`, if it states them, are those of its PriorityClass.",
  *check(pod, { cluster }) {
    const name = pod.value?.spec?.priorityClassName;
    const due = priorityOf(name, cluster);
    if (!due) return;
    const source = name ? `the PriorityClass ${quote(name)} gives` : "a pod with no PriorityClass has";
    for (const key of ["priority", "preemptionPolicy"] as const) {
      const field = pod.get("spec").get(key);
      if (!field.present || field.value === due[key]) continue;
      yield forbidden(field, `\`${key}\` is ${quote(field.value)}, but ${source} ${quote(due[key])}`, {
        help: "remove it, and name a class that has this value in `priorityClassName`",
      });
    }
  },
});

export const oneDefaultPriorityClass = defineRule({
  id: "admission-plugins/default-priority-class",
  kind: PriorityClass,
  effect: "refused",
  reads: [PriorityClass],
  when: ["globalDefault"],
  upstream: { function: "Plugin.validatePriorityClass" },
  summary: "Only one PriorityClass is the global default.",
  *check(object, { cluster, old }) {
    if (!object.value?.globalDefault || old?.value?.globalDefault) return;
    const defaults = cluster.changes(PriorityClass).filter(({ stored, input = stored }) => input?.value?.globalDefault);
    // One that is stored comes first, and of two inputs the earlier.
    const name = (defaults.find(({ stored }) => stored?.value?.globalDefault) ?? defaults[0])?.name;
    if (name === undefined || name === object.value.metadata?.name) return;
    yield forbidden(object.get("globalDefault"), `the PriorityClass ${quote(name)} is the global default already`, {
      help: "set `globalDefault: false` on that one first",
    });
  },
});
