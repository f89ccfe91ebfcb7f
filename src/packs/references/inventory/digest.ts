import { kindOf } from "../../../admission/kind.ts";
import { isObject, type Json, type JsonObject, own, put, scalarText } from "../../../util/json.ts";
import { GROUPS } from "../../kubernetes/api/groups.ts";
import { MAKERS } from "./makers.ts";
import { type Digest, detached, EVERY_NAMESPACE, hasPlaceholder, type Offer, type Pods } from "./offer.ts";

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
/** The first two steps to a template. They spare the walk most of an object. */
const ON_THE_WAY = /spec|template|jobs|tasks/i;
const NONE: readonly never[] = [];
const NOTHING: JsonObject = {};

// Every object comes through here, so fields are read directly and not by their paths.
const map = (value: Json | undefined): JsonObject => (isObject(value) ? value : NOTHING);
const list = (value: Json | undefined): readonly Json[] => (Array.isArray(value) ? value : NONE);
const text = (value: Json | undefined) => (typeof value === "string" ? detached(value) : "");

/** V8 gives a list that has grown by `push` room for 16 more items, and digests are kept. */
const trimmed = <T>(items: readonly T[]): readonly T[] => (items.length > 0 ? items.slice() : NONE);

function hasKey(value: Json | undefined, pattern: RegExp): boolean {
  for (const key in map(value)) if (pattern.test(key)) return true;
  return false;
}

function data(object: JsonObject, kind: string, name: string): Offer {
  const { annotations, labels } = map(object.metadata);
  const keys = Object.keys(map(object.data)).concat(Object.keys(map(object.stringData ?? object.binaryData)));
  // One that is empty is there to be filled.
  const isOpen =
    keys.length === 0 || hasKey(annotations, FILLED) || hasKey(labels, FILLED) || keys.some(hasPlaceholder);
  return {
    kind,
    name,
    parts: isOpen ? undefined : keys,
    namespace: hasKey(annotations, COPIED) ? EVERY_NAMESPACE : undefined,
  };
}

function service({ metadata, spec }: JsonObject, name: string): Offer[] {
  const { ports, type } = map(spec);
  const parts: (string | number)[] = [];
  let isOpen = type === "ExternalName" || list(ports).length === 0;
  for (const { port, name } of list(ports).map(map)) {
    if (typeof port === "number") parts.push(port);
    else isOpen = true;
    if (name) parts.push(text(name));
  }
  const offers: Offer[] = [{ kind: "Service", name, parts: isOpen ? undefined : trimmed(parts) }];
  const annotations = map(map(metadata).annotations);
  for (const key in annotations)
    if (SERVING_CERTIFICATE.test(key)) offers.push({ kind: "Secret", name: text(annotations[key]) });
  return offers;
}

function builtInOffers(object: JsonObject, kind: string, name: string): readonly Offer[] {
  const spec = map(object.spec);
  if (kind === "ConfigMap" || kind === "Secret") return [data(object, kind, name)];
  if (kind === "Service") return service(object, name);
  if (kind === "Ingress" && hasKey(map(object.metadata).annotations, ISSUED)) {
    return list(spec.tls).map((tls) => ({ kind: "Secret", name: text(map(tls).secretName) }));
  }
  if (!REFERRED_TO.has(kind)) return NONE;
  const offers: Offer[] = [{ kind, name }];
  for (const claim of list(spec.volumeClaimTemplates)) {
    offers.push({
      kind: "PersistentVolumeClaim",
      name: `${text(map(map(claim).metadata).name)}-${name}`,
      isStem: true,
    });
  }
  return offers;
}

function podsOf(written: JsonObject, spec: JsonObject): Pods {
  const labels: Record<string, string> = {};
  for (const key in written) put(labels, key, detached(scalarText(written[key])));
  const portNames: string[] = [];
  for (const container of list(spec.containers).concat(list(spec.initContainers))) {
    for (const port of list(map(container).ports)) portNames.push(text(map(port).name));
  }
  return { labels, portNames: trimmed(portNames) };
}

/** Whatever has the shape of a pod with labels, in any kind. */
function findPods(value: Json | undefined, found: Pods[], depth: number): Pods[] {
  if (typeof value !== "object" || value === null || depth > MAX_TEMPLATE_DEPTH) return found;
  if (Array.isArray(value)) {
    for (const item of value) findPods(item, found, depth + 1);
  } else if (Array.isArray(map(value.spec).containers)) {
    const { labels } = map(value.metadata);
    if (isObject(labels)) found.push(podsOf(labels, map(value.spec)));
  } else {
    for (const key in value) if (ON_THE_WAY.test(key) || depth > 1) findPods(value[key], found, depth + 1);
  }
  return found;
}

function nodePortsOf({ ports, healthCheckNodePort }: JsonObject): number[] {
  const all = list(ports).map((port) => map(port).nodePort);
  return all.concat(healthCheckNodePort).filter((port): port is number => typeof port === "number" && port > 0);
}

export function digestOf(object: JsonObject): Digest | undefined {
  const { group, kind } = kindOf(object);
  const isCustom = !GROUPS.has(group);
  if (isCustom && MAKES_NOTHING.test(kind)) return undefined;
  const metadata = map(object.metadata);
  const name = text(metadata.name);
  const maker = isCustom ? own(MAKERS, `${group}/${kind}`) : undefined;
  const offers = isCustom ? (maker?.(object, name) ?? NONE) : builtInOffers(object, kind, name);
  const pods = (isCustom ? !maker : WITH_PODS.has(kind)) ? trimmed(findPods(object, [], 0)) : NONE;
  if (!isCustom && offers.length + pods.length === 0) return undefined;
  const nodePorts = kind === "Service" && !isCustom ? nodePortsOf(map(object.spec)) : undefined;
  const namespace = text(metadata.namespace);
  return { kind: detached(kind), name, namespace, isCustom: isCustom && !maker, offers, pods, nodePorts };
}
