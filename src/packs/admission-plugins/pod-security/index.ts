import { flatten } from "../../../admission/children.ts";
import type { Cluster } from "../../../admission/cluster.ts";
import type { Kind } from "../../../admission/kind.ts";
import { type Context, defineRule } from "../../../admission/rule.ts";
import { Field } from "../../../field/field.ts";
import { formatPath } from "../../../field/path.ts";
import { forbidden, listOf, type Problem, quote } from "../../../field/problem.ts";
import { equal, own } from "../../../util/json.ts";
import { Namespace, Pod, type PodTemplateSpec } from "../../kubernetes/kinds.generated.ts";
import { allContainers } from "../../kubernetes/pod/all-containers.ts";
import { POD_HOLDERS, type PodHolder, templateOf } from "../../kubernetes/workloads/templates.ts";
import { BASELINE } from "./baseline.ts";
import { enforcedIn, labelOf, nameOf, PREFIX, type Standard, warnedIn } from "./levels.ts";
import { RESTRICTED } from "./restricted.ts";
import { subjectOf, type Violation } from "./subject.ts";

function violationsOf(pod: Field<PodTemplateSpec>, standard: Standard | undefined): Violation[] {
  if (!standard) return [];
  const subject = subjectOf(pod, standard.version);
  return (standard.level === "baseline" ? BASELINE : RESTRICTED).flatMap((check) => [...check(subject)]);
}

function problemsOf(
  violations: Violation[],
  standard: Standard,
  verb: string,
  { namespace, target }: Context<unknown>,
): Problem[] {
  const rule = `the namespace ${quote(namespace)} ${verb} ${nameOf(standard, target)}`;
  const help = standard.isCapped
    ? `its version counts as the cluster's release, 1.${standard.version}; \`--kubernetes-version\` names another`
    : undefined;
  return violations.map(({ place, demand }) => forbidden(place, `${rule}, which ${demand}`, { help }));
}

const namespaceOf = ({ cluster, namespace }: Context<unknown>) => cluster.find(Namespace, namespace).object?.value;

const imagesOf = (pod: Field<PodTemplateSpec>) => allContainers(pod.get("spec")).map(({ value }) => value?.image);

/** A running pod is judged again only when an image changes. */
const isSpared = (pod: Field<PodTemplateSpec>, old: Field<PodTemplateSpec> | undefined) =>
  old !== undefined && equal(imagesOf(pod), imagesOf(old));

/** OpenShift marks its namespaces with this, and fills in what a pod's security contexts omit before they are judged. */
const SECURITY_DEFAULTS = "openshift.io/sa.scc.uid-range";

function refusalsOf(pod: Field<PodTemplateSpec>, standard: Standard, namespace: Namespace | undefined): Violation[] {
  const isFilledIn = own(namespace?.metadata?.annotations, SECURITY_DEFAULTS) !== undefined;
  return violationsOf(pod, standard).filter(({ isOmission }) => !(isOmission && isFilledIn));
}

const isEnforcedSomewhere = (cluster: Cluster) => cluster.list(Namespace).some(({ value }) => enforcedIn(value, {}));

export const podSecurity = defineRule({
  id: "admission-plugins/pod-security",
  kind: Pod,
  effect: "refused",
  reads: [Namespace],
  whenKnown: [Namespace],
  appliesIn: isEnforcedSomewhere,
  upstream: { project: "kubernetes/pod-security-admission", function: "Admission.ValidatePod" },
  summary: "A Pod meets the Pod Security level that its namespace enforces.",
  check(pod, context) {
    const standard = enforcedIn(namespaceOf(context), context.target);
    if (!standard || isSpared(pod, context.old)) return [];
    return problemsOf(refusalsOf(pod, standard, namespaceOf(context)), standard, "enforces", context);
  },
});

/** The fields of an object for which it, or its pods, will be refused. */
function refusedFields(object: Field<PodHolder>, context: Context<PodHolder>): Set<string> {
  const standard = enforcedIn(namespaceOf(context), context.target);
  if (!standard) return new Set();
  const paths =
    object.value?.kind === Pod.kind
      ? violationsOf(object, standard).map(({ place }) => place.path)
      : flatten(context.children())
          .filter((child) => child.object.kind === Pod.kind && child.count > 0)
          .flatMap((pod) => violationsOf(new Field(pod.object), standard).map(({ place }) => pod.pathIn(place.path)));
  return new Set(paths.map(formatPath));
}

export const podSecurityWarning = defineRule<PodHolder>({
  id: "admission-plugins/pod-security-warning",
  kind: POD_HOLDERS,
  effect: "harms",
  reads: [Namespace],
  whenKnown: [Namespace],
  upstream: { project: "kubernetes/pod-security-admission", function: "Admission.ValidatePodController" },
  summary: "A Pod or a template meets the Pod Security level at which its namespace warns.",
  check(object, context) {
    const standard = warnedIn(namespaceOf(context), context.target);
    if (!standard || (object.value?.kind === Pod.kind && isSpared(object, context.old))) return [];
    const template = templateOf(object);
    const violations = template.present ? violationsOf(template, standard) : [];
    if (violations.length === 0) return [];
    const refused = refusedFields(object, context);
    const rest = violations.filter(({ place }) => !refused.has(formatPath(place.path)));
    return problemsOf(rest, standard, "warns at", context);
  },
});

function isTightened(namespace: Namespace | undefined, old: Namespace | undefined): boolean {
  const [now, before] = [namespace, old].map((one) => enforcedIn(one, {}));
  if (!now || !old) return false;
  const [version, oldVersion] = [namespace, old].map((one) => labelOf(one, "enforce-version") ?? "latest");
  return !before || version !== oldVersion || (now.level === "restricted" && before.level === "baseline");
}

const podsIfTightened = (cluster: Cluster): Kind[] =>
  cluster.changes(Namespace).some(({ input, stored }) => input && isTightened(input.value, stored?.value)) ? [Pod] : [];

export const tightenedNamespace = defineRule({
  id: "admission-plugins/pod-security-tightened",
  kind: Namespace,
  effect: "harms",
  operations: ["UPDATE"],
  reads: [Namespace],
  alsoReads: podsIfTightened,
  when: [`metadata.labels[${PREFIX}enforce]`],
  upstream: { project: "kubernetes/pod-security-admission", function: "Admission.EvaluatePodsInNamespace" },
  summary: "The pods that run in a namespace meet the stricter Pod Security level that an update gives it.",
  *check(namespace, { old, cluster, target }) {
    const standard = enforcedIn(namespace.value, target);
    if (!standard || !isTightened(namespace.value, old?.value)) return;
    const failing = cluster
      .changes(Pod, namespace.value?.metadata?.name)
      .filter(({ stored }) => stored && violationsOf(stored, standard).length > 0)
      .map(({ name }) => name);
    if (failing.length === 0) return;
    const message = `${nameOf(standard, target)} would refuse these running pods: ${listOf(failing, "and")}`;
    yield forbidden(namespace.get("metadata").get("labels").entry(`${PREFIX}enforce`), message, {
      help: "they keep running, but cannot be replaced; `usher audit --to` with this file gives the reasons",
    });
  },
});
