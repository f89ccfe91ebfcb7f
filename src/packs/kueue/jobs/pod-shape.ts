import type { Field } from "../../../field/field.ts";
import { invalid, type Problem } from "../../../field/problem.ts";
import { immutable } from "../../kubernetes/immutable.ts";
import type { PodSpec, PodTemplateSpec } from "../../kubernetes/kinds.generated.ts";

const PLACEMENT = [
  ...(["nodeSelector", "affinity", "tolerations", "runtimeClassName", "priority"] as const),
  ...(["topologySpreadConstraints", "overhead", "resourceClaims"] as const),
];

const CONTAINER_LISTS = ["initContainers", "containers"] as const;

/** The fields by which Kueue tells one role in a group of pods from another. */
export function shapeOf(spec: Field<PodSpec>): Field<unknown>[] {
  const containers = CONTAINER_LISTS.flatMap((list) => spec.get(list).items());
  return [
    ...PLACEMENT.map((key) => spec.get(key)),
    spec.get("resources").get("requests"),
    ...containers.flatMap((container) => [container.get("resources").get("requests"), container.get("ports")]),
  ];
}

/** An update leaves the shape of a template as it was. */
export function* checkShape(
  template: Field<PodTemplateSpec>,
  old: Field<PodTemplateSpec>,
  help: string,
): Iterable<Problem> {
  const [spec, stored] = [template.get("spec"), old.get("spec")];
  const resized = CONTAINER_LISTS.filter((key) => spec.get(key).items().length !== stored.get(key).items().length);
  for (const key of resized) yield invalid(spec.get(key), `the number of \`${key}\` cannot change`, { help });
  // A list of another length has no items to compare with.
  const comparable = (field: Field<unknown>) => !resized.some((key) => field.path.includes(key));
  const before = shapeOf(stored).filter(comparable);
  for (const [index, field] of shapeOf(spec).filter(comparable).entries()) {
    yield* immutable(field, before[index] ?? field, help);
  }
}
