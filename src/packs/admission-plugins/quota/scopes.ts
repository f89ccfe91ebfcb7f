import { Field } from "../../../field/field.ts";
import { selects } from "../../../field/labels.ts";
import type { JsonObject } from "../../../util/json.ts";
import {
  PersistentVolumeClaim,
  Pod,
  type PodSpec,
  type ResourceQuota,
  type ScopedResourceSelectorRequirement as Scope,
} from "../../kubernetes/kinds.generated.ts";
import { podAffinityTerms } from "../../kubernetes/pod/affinity.ts";
import { amountsOf } from "../../kubernetes/pod/requests.ts";

/** As a label selector would match a label that is there only if there is a class. */
const matchesClass = ({ operator = "", values = [] }: Scope, name: string | undefined) =>
  selects({ matchExpressions: [{ key: "class", operator, values }] }, name ? { class: name } : {});

function isBestEffort({ resources, containers = [], initContainers = [] }: PodSpec): boolean {
  const isOwn = Object.keys({ ...resources?.requests, ...resources?.limits }).length > 0;
  return (isOwn ? [resources] : [...containers, ...initContainers].map((container) => container.resources))
    .flatMap((one) => [amountsOf(one?.requests), amountsOf(one?.limits)])
    .every((amounts) => amounts.get("cpu")?.sign !== 1 && amounts.get("memory")?.sign !== 1);
}

function matchesPod(scope: Scope, { spec = {} }: Pod): boolean {
  switch (scope.scopeName) {
    case "BestEffort":
      return isBestEffort(spec);
    case "NotBestEffort":
      return !isBestEffort(spec);
    case "Terminating":
      return spec.activeDeadlineSeconds !== undefined;
    case "NotTerminating":
      return spec.activeDeadlineSeconds === undefined;
    case "PriorityClass":
      return matchesClass(scope, spec.priorityClassName);
    case "CrossNamespacePodAffinity":
      return [...podAffinityTerms(new Field(spec))].some(
        ({ value }) => value?.namespaceSelector || value?.namespaces?.length,
      );
    default:
      return false;
  }
}

/** A claim that is changing its class counts under both. */
function matchesClaim(scope: Scope, { spec, status }: PersistentVolumeClaim): boolean {
  const names = [
    spec?.volumeAttributesClassName,
    status?.currentVolumeAttributesClassName,
    status?.modifyVolumeStatus?.targetVolumeAttributesClassName,
  ].filter(Boolean);
  return (
    scope.scopeName === "VolumeAttributesClass" &&
    (names.length > 0 ? names : [""]).some((name) => matchesClass(scope, name))
  );
}

/** Only pods and claims can be within a scope. */
export function isInScope({ spec }: ResourceQuota, object: JsonObject): boolean {
  const named = spec?.scopes?.map((scopeName) => ({ scopeName, operator: "Exists" })) ?? [];
  const kind = object.apiVersion === "v1" && object.kind;
  return [...named, ...(spec?.scopeSelector?.matchExpressions ?? [])].every((scope) =>
    kind === Pod.kind ? matchesPod(scope, object) : kind === PersistentVolumeClaim.kind && matchesClaim(scope, object),
  );
}
