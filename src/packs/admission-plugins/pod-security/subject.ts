import type { Field } from "../../../field/field.ts";
import type { Place } from "../../../field/problem.ts";
import type {
  Container,
  ObjectMeta,
  PodSecurityContext,
  PodSpec,
  PodTemplateSpec,
  SecurityContext,
} from "../../kubernetes/kinds.generated.ts";
import { allContainers } from "../../kubernetes/pod/all-containers.ts";

/** A pod or a template, under one version of the standards. */
export interface Subject {
  readonly version: number;
  readonly metadata: Field<ObjectMeta>;
  readonly spec: Field<PodSpec>;
  readonly containers: readonly Field<Container>[];
  /** Each container's security context. */
  readonly ofContainers: readonly Field<SecurityContext>[];
  /** The pod's, and then those. */
  readonly contexts: readonly Field<PodSecurityContext & SecurityContext>[];
  /** From v1.35, a pod in a user namespace is spared some checks. */
  readonly isUnprivilegedOnHost: boolean;
}

export interface Violation {
  readonly place: Place;
  /** Ends the sentence "… the level, which": "forbids `hostPID`". */
  readonly demand: string;
  /** The setting is missing, rather than wrong. */
  readonly isOmission?: boolean;
}

export type Check = (subject: Subject) => Iterable<Violation>;

export const forbids = (place: Place, what: string): Violation => ({ place, demand: `forbids ${what}` });
export const needs = (place: Place, what: string): Violation => ({ place, demand: `needs ${what}`, isOmission: true });

export function subjectOf(pod: Field<PodTemplateSpec>, version: number): Subject {
  const spec = pod.get("spec");
  const containers = [...allContainers(spec), ...spec.get("ephemeralContainers").items()];
  const ofContainers = containers.map((container) => container.get("securityContext"));
  return {
    version,
    metadata: pod.get("metadata"),
    spec,
    containers,
    ofContainers,
    contexts: [spec.get("securityContext"), ...ofContainers],
    isUnprivilegedOnHost: version >= 35 && spec.value?.hostUsers === false,
  };
}
