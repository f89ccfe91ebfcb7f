import { kindOf } from "../../../admission/kind.ts";
import { listAt, textAt, valueAt } from "../../../field/path.ts";
import { isObject, type Json, type JsonObject, own, put } from "../../../util/json.ts";
import { GROUPS } from "../../kubernetes/api/groups.ts";
import { MAKERS } from "./makers.ts";
import {
  type Digest,
  detached,
  EVERY_NAMESPACE,
  hasPlaceholder,
  keysAt,
  mapAt,
  nameAt,
  type Offer,
  type Pods,
} from "./offer.ts";

const REFERRED_TO = new Set([
  ...["ConfigMap", "Secret", "PersistentVolumeClaim", "ServiceAccount", "Service"],
  ...["Deployment", "StatefulSet", "ReplicaSet", "ReplicationController"],
]);
const WITH_PODS = new Set([
  "Pod",
  "Deployment",
  "StatefulSet",
  "ReplicaSet",
  "ReplicationController",
  "DaemonSet",
  "Job",
  "CronJob",
]);

/** Marks of the controllers that copy an object to other namespaces, and of those that add keys to it. */
const COPIED = /^(?:reflector\.v1\.k8s\.emberstack\.com|replicator\.v1\.mittwald\.de|kubed\.appscode\.com)\//;
const FILLED = /inject|secret-generator|sealedsecrets\.bitnami\.com|service-account\.name|^reflector\.|^replicator\./;
const SERVING_CERTIFICATE = /^service\.(?:alpha|beta)\.openshift\.io\/serving-cert-secret-name$/;
const ISSUED = /^cert-manager\.io\/|^kubernetes\.io\/tls-acme$/;
const MAKES_NOTHING = /^(?:CustomResourceDefinition|(?:Service|Pod)Monitor|PrometheusRule|\w*Route)$/;
const MAX_TEMPLATE_DEPTH = 7;
const NONE: readonly never[] = [];

function data(object: JsonObject, kind: string, name: string): Offer {
  const marks = [...keysAt(object, "metadata", "annotations"), ...keysAt(object, "metadata", "labels")];
  const keys = [...keysAt(object, "data"), ...keysAt(object, "stringData"), ...keysAt(object, "binaryData")];
  // One that is empty is there to be filled.
  const isOpen = keys.length === 0 || marks.some((key) => FILLED.test(key)) || keys.some(hasPlaceholder);
  const namespace = marks.some((key) => COPIED.test(key)) ? EVERY_NAMESPACE : undefined;
  return { kind, name, parts: isOpen ? undefined : keys, namespace };
}

function service(object: JsonObject, name: string): Offer[] {
  const ports = listAt(object, "spec", "ports");
  const numbers = ports.map((port) => valueAt(port, ["port"])).filter((port) => typeof port === "number");
  const isOpen = numbers.length < Math.max(1, ports.length) || textAt(object, "spec", "type") === "ExternalName";
  const parts = isOpen ? undefined : [...numbers, ...ports.map((port) => nameAt(port, "name")).filter(Boolean)];
  const secrets = keysAt(object, "metadata", "annotations")
    .filter((key) => SERVING_CERTIFICATE.test(key))
    .map((key) => ({ kind: "Secret", name: nameAt(object, "metadata", "annotations", key) }));
  return [{ kind: "Service", name, parts }, ...secrets];
}

function builtInOffers(object: JsonObject, kind: string, name: string): readonly Offer[] {
  if (kind === "ConfigMap" || kind === "Secret") return [data(object, kind, name)];
  if (kind === "Service") return service(object, name);
  if (kind === "Ingress" && keysAt(object, "metadata", "annotations").some((key) => ISSUED.test(key))) {
    return listAt(object, "spec", "tls").map((tls) => ({ kind: "Secret", name: nameAt(tls, "secretName") }));
  }
  if (!REFERRED_TO.has(kind)) return NONE;
  const claims = listAt(object, "spec", "volumeClaimTemplates").map((claim) => ({
    kind: "PersistentVolumeClaim",
    name: `${textAt(claim, "metadata", "name")}-${name}`,
    isStem: true,
  }));
  return [{ kind, name }, ...claims];
}

function podsOf(template: JsonObject): Pods {
  const labels: Record<string, string> = {};
  const written = mapAt(template, "metadata", "labels");
  for (const key in written) put(labels, key, detached(String(written[key] ?? "")));
  const portNames: string[] = [];
  for (const container of [...listAt(template, "spec", "containers"), ...listAt(template, "spec", "initContainers")]) {
    for (const port of listAt(container, "ports")) portNames.push(nameAt(port, "name"));
  }
  return { labels, portNames };
}

/** Whatever has the shape of a pod, in any kind. */
function findPods(value: Json | undefined, found: Pods[], depth = 0): Pods[] {
  if (typeof value !== "object" || value === null || depth > MAX_TEMPLATE_DEPTH) return found;
  if (Array.isArray(value)) for (const item of value) findPods(item, found, depth + 1);
  else if (isObject(value.spec) && Array.isArray(value.spec.containers)) found.push(podsOf(value));
  else for (const key in value) if (key !== "metadata" && key !== "status") findPods(value[key], found, depth + 1);
  return found;
}

function nodePortsOf({ spec }: JsonObject): number[] {
  const ports = [
    ...listAt(spec, "ports").map((port) => valueAt(port, ["nodePort"])),
    valueAt(spec, ["healthCheckNodePort"]),
  ];
  return ports.filter((port): port is number => typeof port === "number" && port > 0);
}

export function digestOf(object: JsonObject): Digest | undefined {
  const { group, kind } = kindOf(object);
  if (MAKES_NOTHING.test(kind)) return undefined;
  const isCustom = !GROUPS.has(group);
  const name = nameAt(object, "metadata", "name");
  const maker = isCustom ? own(MAKERS, `${group}/${kind}`) : undefined;
  const offers = isCustom ? (maker?.(object, name) ?? NONE) : builtInOffers(object, kind, name);
  const pods = (isCustom ? !maker : WITH_PODS.has(kind)) ? findPods(object, []) : NONE;
  if (!isCustom && offers.length + pods.length === 0) return undefined;
  const nodePorts = kind === "Service" && !isCustom ? nodePortsOf(object) : undefined;
  return {
    kind: detached(kind),
    name,
    namespace: nameAt(object, "metadata", "namespace"),
    isCustom: isCustom && !maker,
    offers,
    pods,
    nodePorts,
  };
}
