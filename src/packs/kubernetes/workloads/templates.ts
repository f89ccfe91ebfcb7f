// Where each built-in kind keeps its pod.
import type { Kind } from "../../../admission/kind.ts";
import type { Context, Draft } from "../../../admission/rule.ts";
import { Field } from "../../../field/field.ts";
import { memoizeLast } from "../../../util/lazy.ts";
import {
  CronJob,
  DaemonSet,
  Deployment,
  Job,
  type JobTemplateSpec,
  type ObjectMeta,
  type PersistentVolumeClaim,
  Pod,
  type PodSpec,
  PodTemplate,
  type PodTemplateSpec,
  ReplicaSet,
  ReplicationController,
  StatefulSet,
} from "../kinds.generated.ts";
import { PodView } from "../pod/view.ts";

/** Any of the kinds that hold a pod. */
export interface PodHolder {
  readonly kind?: string;
  readonly metadata?: ObjectMeta;
  readonly template?: PodTemplateSpec;
  readonly spec?: PodSpec & {
    readonly template?: PodTemplateSpec;
    readonly jobTemplate?: JobTemplateSpec;
    readonly volumeClaimTemplates?: readonly PersistentVolumeClaim[];
  };
}

export const POD_HOLDERS: readonly Kind<PodHolder>[] = [
  ...[Pod, PodTemplate, ReplicationController, ReplicaSet],
  ...[Deployment, StatefulSet, DaemonSet, Job, CronJob],
];

export function templateOf(object: Field<PodHolder>): Field<PodTemplateSpec> {
  const kind = object.value?.kind;
  if (kind === "Pod") return object;
  if (kind === "PodTemplate") return object.get("template");
  const spec = object.get("spec");
  return kind === "CronJob" ? spec.get("jobTemplate").get("spec").get("template") : spec.get("template");
}

const TEMPLATE_AT: Readonly<Record<string, string>> = {
  Pod: "",
  PodTemplate: "template.",
  CronJob: "spec.jobTemplate.spec.template.",
};

/** A rule's `when`, for fields that are named from the pod or its template. */
export const inPodOf =
  (fields: readonly string[]) =>
  ({ kind }: Kind) =>
    fields.map((field) => `${TEMPLATE_AT[kind] ?? "spec.template."}${field}`);

/** Adds the levels that the API server always has. Only a ReplicationController can lack a template. */
export function draftPodSpec(object: Draft<PodHolder>): Draft<PodSpec> | undefined {
  let template: Draft<PodTemplateSpec> | undefined = object;
  if (object.kind === "PodTemplate") template = object.template ??= {};
  else if (object.kind !== "Pod") {
    object.spec ??= {};
    if (object.kind === "CronJob") {
      object.spec.jobTemplate ??= {};
      object.spec.jobTemplate.spec ??= {};
    }
    const holder = object.spec.jobTemplate?.spec ?? object.spec;
    if (object.kind !== "ReplicationController") holder.template ??= {};
    template = holder.template;
  }
  if (template) template.spec ??= {};
  return template?.spec;
}

/** Decoding leaves no null in a built-in object, so its draft can be read as a field. */
export const fieldOf = <T>(draft: Draft<T>) => new Field(draft as T);

export function viewOf(object: Field<PodHolder>, { target, old }: Pick<Context<PodHolder>, "target" | "old">): PodView {
  const template = templateOf(object);
  return new PodView(template.get("metadata"), template.get("spec"), {
    target,
    isPod: template === object,
    extraVolumes: object.value?.spec?.volumeClaimTemplates?.map(({ metadata }) => metadata?.name ?? ""),
    old: old && viewOf(old, { target, old: undefined }),
  });
}

/** One view for all the rules that judge an object. */
export const podOf = memoizeLast(viewOf);
