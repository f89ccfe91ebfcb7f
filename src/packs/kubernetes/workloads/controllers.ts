// What the controllers of long-running pods share.
import type { Kind } from "../../../admission/kind.ts";
import { defineMutation, defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { checkSelector, type LabelSelector, type Labels, selects } from "../../../field/labels.ts";
import { invalid, notSupported, type Problem, quote, required } from "../../../field/problem.ts";
import { needed, notAllowed, notNegative } from "../checks.ts";
import { immutable } from "../immutable.ts";
import {
  DaemonSet,
  Deployment,
  type PodTemplateSpec,
  ReplicaSet,
  ReplicationController,
  StatefulSet,
} from "../kinds.generated.ts";

interface Controller<Selector> {
  readonly kind?: string;
  readonly spec?: {
    readonly selector?: Selector;
    readonly template?: PodTemplateSpec;
    readonly replicas?: number;
    readonly minReadySeconds?: number;
    readonly revisionHistoryLimit?: number;
  };
}

const SELECTING: readonly Kind<Controller<LabelSelector>>[] = [Deployment, ReplicaSet, StatefulSet, DaemonSet];
const CONTROLLERS: readonly Kind<Controller<unknown>>[] = [...SELECTING, ReplicationController];

export const isEmpty = (labels: Labels | undefined) => Object.keys(labels ?? {}).length === 0;

export const recreate = (kind: string | undefined) =>
  `delete the ${kind} and create it again; \`kubectl delete --cascade=orphan\` leaves its pods running`;

export function* checkSelects(selector: LabelSelector, labels: Field<Labels>): Iterable<Problem> {
  if (selects(selector, labels.value)) return;
  const [key, wanted] =
    Object.entries(selector.matchLabels ?? {}).find(([name, value]) => labels.entry(name).value !== value) ?? [];
  if (key === undefined)
    return yield invalid(labels, "the template's labels do not meet the selector's `matchExpressions`");
  const label = labels.entry(key);
  const state = label.present ? `has ${quote(label.value)}` : "lacks that label";
  yield invalid(
    label.present ? label : labels,
    `the selector asks for ${quote(`${key}: ${wanted}`)}, but the template ${state}`,
    {
      help: "give the template each label of the selector",
    },
  );
}

/** A selector that is present and valid, and matches the template. */
export function* checkOwnSelector(spec: Field<NonNullable<Controller<LabelSelector>["spec"]>>): Iterable<Problem> {
  const selector = spec.get("selector");
  const labels = spec.get("template").get("metadata").get("labels");
  if (!selector.value) {
    yield* needed(selector, "repeat the template's labels under `selector.matchLabels`");
    return yield invalid(labels, "no selector matches the template's labels");
  }
  const faults = [...checkSelector(selector)];
  yield* faults.length > 0 ? faults : checkSelects(selector.value, labels);
}

export const controllerSelector = defineRule({
  id: "kubernetes/workload-selector",
  upstream: { function: "ValidateDeploymentSpec" },
  kind: SELECTING,
  effect: "refused",
  summary: "A workload has a selector that is valid, not empty, and matches its own template.",
  *check(object) {
    const selector = object.get("spec").get("selector");
    yield* checkOwnSelector(object.get("spec"));
    if (selector.value && !selector.value.matchExpressions?.length && isEmpty(selector.value.matchLabels)) {
      yield invalid(selector, "an empty selector would claim every pod of the namespace");
    }
  },
});

export const fixedSelector = defineRule<Controller<LabelSelector>>({
  id: "kubernetes/workload-selector-immutable",
  upstream: { function: "ValidateDeploymentUpdate" },
  kind: [Deployment, ReplicaSet, DaemonSet],
  effect: "refused",
  operations: ["UPDATE"],
  summary: "The selector of a Deployment, ReplicaSet or DaemonSet cannot change.",
  *check(object, { old }) {
    if (!old) return;
    yield* immutable(object.get("spec").get("selector"), old.get("spec").get("selector"), recreate(object.value?.kind));
  },
});

export const longRunningPods = defineRule({
  id: "kubernetes/workload-pods-keep-running",
  upstream: { function: "ValidatePodTemplateSpecForReplicaSet" },
  kind: CONTROLLERS,
  effect: "refused",
  summary: "The pods of a long-running workload always restart, and have no deadline.",
  *check(object) {
    const pod = object.get("spec").get("template").get("spec");
    const policy = pod.get("restartPolicy");
    const help = "remove it, or use a Job for work that ends";
    if (policy.value === "Never" || policy.value === "OnFailure") {
      yield notSupported(policy, `the pods of a ${object.value?.kind} must have \`restartPolicy: Always\``, { help });
    }
    yield* notAllowed(pod.get("activeDeadlineSeconds"), "on pods that are kept running", help);
  },
});

export const controllerCounts = defineRule({
  id: "kubernetes/workload-counts",
  kind: CONTROLLERS,
  effect: "refused",
  summary: "A workload's replicas, ready time and history limit are not negative.",
  *check(object) {
    const spec = object.get("spec");
    yield* notNegative(spec.get("replicas"));
    yield* notNegative(spec.get("minReadySeconds"));
    for (const problem of notNegative(spec.get("revisionHistoryLimit"))) {
      yield { ...problem, severity: object.value?.kind === "StatefulSet" ? "warning" : undefined };
    }
  },
});

export const replicationController = defineRule({
  id: "kubernetes/replication-controller",
  upstream: { function: "ValidateReplicationControllerSpec" },
  kind: ReplicationController,
  effect: "refused",
  summary: "A ReplicationController has a template, and a selector that matches it.",
  *check(object) {
    const [selector, template] = [object.get("spec").get("selector"), object.get("spec").get("template")];
    if (isEmpty(selector.value)) yield required(selector, "give a `selector`, or labels in the template");
    if (template.present) yield* checkSelects({ matchLabels: selector.value }, template.get("metadata").get("labels"));
    else yield* needed(template);
  },
});

export const controllerDefaults = defineMutation({
  id: "kubernetes/workload-defaults",
  kind: CONTROLLERS,
  stage: "default",
  summary: "A workload has one replica, and keeps ten revisions.",
  apply(object) {
    object.spec ??= {};
    if (object.kind !== "DaemonSet") object.spec.replicas ??= 1;
    if (object.kind !== "ReplicaSet" && object.kind !== "ReplicationController")
      object.spec.revisionHistoryLimit ??= 10;
  },
});

export const replicationControllerDefaults = defineMutation({
  id: "kubernetes/replication-controller-defaults",
  kind: ReplicationController,
  stage: "default",
  summary: "A ReplicationController takes its selector and its labels from its template.",
  apply({ metadata, spec }) {
    const labels = spec?.template?.metadata?.labels;
    if (!labels) return;
    if (isEmpty(spec.selector)) spec.selector = { ...labels };
    if (metadata && isEmpty(metadata.labels)) metadata.labels = { ...labels };
  },
});
