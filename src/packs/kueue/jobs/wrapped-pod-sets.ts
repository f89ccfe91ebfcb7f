import { type Descendant, flatten } from "../../../admission/children.ts";
import type { Context } from "../../../admission/rule.ts";
import { Field } from "../../../field/field.ts";
import { type Path, startsWith } from "../../../field/path.ts";
import type { AppWrapper, Component } from "../../appwrapper/kind.ts";
import { Pod } from "../../kubernetes/kinds.generated.ts";
import type { PodSet } from "./pod-sets.ts";

/** `template.spec.replicatedJobs[0].template`, as a component names a pod template. */
const stepsOf = (text = ""): Path =>
  text.split(/[.[\]]+/).flatMap((step) => (/^\d+$/.test(step) ? Number(step) : step || []));

function ofComponent(component: Field<Component>, made: Descendant): Omit<PodSet, "name">[] | undefined {
  const pods = flatten([made]).filter(({ object }) => object.kind === Pod.kind);
  const podSetOf = ({ object, count, pathIn }: Descendant) => ({
    count,
    template: new Field(object),
    pathIn,
  });
  const declared = component.value?.podSets ?? [];
  if (declared.length === 0) return pods.map(podSetOf);
  const podSets = declared.flatMap((each) => {
    const pod = pods.find(({ pathIn }) =>
      startsWith(pathIn(["spec", "containers"]), [...component.path, ...stepsOf(each?.path)]),
    );
    return pod ? { ...podSetOf(pod), count: each?.replicas ?? 1 } : [];
  });
  return podSets.length === declared.length ? podSets : undefined;
}

/** The pods that its components make, in the numbers that it declares. Those of an unknown kind are not known. */
export function ofAppWrapper(wrapper: Field<AppWrapper>, context: Context<AppWrapper>): PodSet[] | undefined {
  const components = wrapper.get("spec").get("components").items();
  const all = components.map((component, index) => {
    const made = context.children()[index];
    return made && ofComponent(component, made);
  });
  if (all.includes(undefined)) return undefined;
  return all
    .flatMap((podSets = []) => podSets)
    .map((podSet, index) => ({ ...podSet, name: `${wrapper.value?.metadata?.name}-${index}` }));
}
