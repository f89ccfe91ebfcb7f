import { type Draft, defineRule } from "../../../admission/rule.ts";
import { Field } from "../../../field/field.ts";
import { forbidden, invalid, type Problem, quote } from "../../../field/problem.ts";
import { clone, fingerprint } from "../../../util/json.ts";
import { difference, immutable } from "../immutable.ts";
import { type NodeSelectorTerm, Pod, type PodSpec, type Toleration } from "../kinds.generated.ts";
import { requiredNodeTerms } from "../pod/affinity.ts";
import { APP_ARMOR, MIRROR } from "../pod/annotations.ts";
import { containersOf } from "../pod/defaults.ts";
import { removeDroppedVolumes } from "../pod/gated-fields.ts";
import type { PodView } from "../pod/view.ts";
import { podOf } from "./templates.ts";

const RECREATE = "delete the Pod and create it again, or let a Deployment manage it";

/** The spec as it would be stored, without what `blank` removes: the fields that may change. */
export function fixedPart(pod: PodView, blank: (spec: Draft<PodSpec>) => void): Field<PodSpec> {
  const spec = clone(pod.spec.value ?? {});
  const draft = spec as Draft<PodSpec>;
  if (pod.old) removeDroppedVolumes(draft, pod);
  blank(draft);
  return new Field(spec, pod.spec.parent, pod.spec.step);
}

export function blankNodeChoice(spec: Draft<PodSpec>): void {
  const { nodeAffinity: _, ...others } = spec.affinity ?? {};
  spec.affinity = others;
  delete spec.nodeSelector;
}

function* checkDeadline(deadline: Field<number | bigint>, before: number | bigint | undefined): Iterable<Problem> {
  if (before === undefined || (deadline.value !== undefined && deadline.value <= before)) return;
  yield invalid(deadline, `\`activeDeadlineSeconds\` is ${before}, and can only be lowered`, { help: RECREATE });
}

function* checkOnlyAdditions(spec: Field<PodSpec>, old: PodSpec): Iterable<Problem> {
  const identity = ({ key, operator, value, effect }: Toleration) =>
    fingerprint([key, operator, value, effect].map((text) => text ?? ""));
  const kept = new Set(spec.value?.tolerations?.map(identity));
  if (old.tolerations?.some((toleration) => !kept.has(identity(toleration)))) {
    yield forbidden(spec.get("tolerations"), "a Pod's tolerations can be added to, but not changed or removed", {
      help: RECREATE,
    });
  }
  const gates = new Set(old.schedulingGates?.map(({ name }) => name));
  for (const gate of spec.get("schedulingGates").items()) {
    if (gates.has(gate.value?.name)) continue;
    yield forbidden(gate.get("name"), "a Pod's scheduling gates can be removed, but not added", { help: RECREATE });
  }
}

function extendsTerm(term: NodeSelectorTerm | undefined, old: NodeSelectorTerm | undefined): boolean {
  const lists = (["matchExpressions", "matchFields"] as const).map((key) => [term?.[key] ?? [], old?.[key] ?? []]);
  // An empty term matches no node, so an addition to it would widen the choice.
  if (lists.every(([, before]) => before?.length === 0)) return lists.every(([now]) => now?.length === 0);
  return lists.every(([now, before]) => !difference(now?.slice(0, before?.length), before));
}

/** While a Pod is gated, its choice of nodes may be narrowed. */
function* checkOnlyNarrowed(spec: Field<PodSpec>, old: Field<PodSpec>): Iterable<Problem> {
  for (const [key, before] of old.get("nodeSelector").entries()) {
    const entry = spec.get("nodeSelector").entry(key);
    if (entry.value === before.value) continue;
    yield invalid(entry, `a gated Pod's node selector can only be added to, so ${quote(key)} must stay`, {
      help: RECREATE,
    });
  }
  const [terms, oldTerms] = [requiredNodeTerms(spec), requiredNodeTerms(old)];
  const [first] = oldTerms;
  if (!first) return;
  const message = "a gated Pod's required node affinity can only get further requirements in each of its terms";
  if (terms.length !== oldTerms.length) return yield invalid(first.parent ?? first, message, { help: RECREATE });
  for (const [index, term] of terms.entries()) {
    if (!extendsTerm(term.value, oldTerms[index]?.value)) yield invalid(term, message, { help: RECREATE });
  }
}

function* checkFixedAnnotations(pod: PodView, old: PodView): Iterable<Problem> {
  const [now, before] = [pod.metadata.get("annotations"), old.metadata.get("annotations")];
  for (const key of Object.keys({ ...before.value, ...now.value })) {
    if ((key !== MIRROR && !key.startsWith(APP_ARMOR)) || now.entry(key).value === before.entry(key).value) continue;
    yield forbidden(now.entry(key), `the annotation ${quote(key)} cannot be changed on a Pod`, { help: RECREATE });
  }
}

export const podUpdate = defineRule({
  id: "kubernetes/pod-update",
  upstream: { function: "ValidatePodUpdate" },
  kind: Pod,
  effect: "refused",
  operations: ["UPDATE"],
  summary: "A Pod's spec cannot change, apart from its images, deadline, tolerations and scheduling gates.",
  *check(object, context) {
    const pod = podOf(object, context);
    const { spec, old } = pod;
    if (!old?.spec.value) return;
    yield* checkFixedAnnotations(pod, old);
    yield* checkDeadline(spec.get("activeDeadlineSeconds"), old.spec.value.activeDeadlineSeconds);
    yield* checkOnlyAdditions(spec, old.spec.value);
    const isGated = Boolean(old.spec.value.schedulingGates?.length);
    if (isGated) yield* checkOnlyNarrowed(spec, old.spec);
    const blank = (draft: Draft<PodSpec>) => {
      for (const container of containersOf(draft)) delete container.image;
      delete draft.activeDeadlineSeconds;
      delete draft.tolerations;
      delete draft.schedulingGates;
      if (isGated) blankNodeChoice(draft);
    };
    for (const problem of immutable(fixedPart(pod, blank), fixedPart(old, blank), RECREATE)) {
      const help = problem.path.includes("resources")
        ? `use \`kubectl patch --subresource resize\`, or ${RECREATE}`
        : RECREATE;
      yield { ...problem, reason: "FieldValueForbidden", help };
    }
  },
});
