// What one object uses, under the keys that a quota can limit.
import { Field } from "../../../field/field.ts";
import type { Place } from "../../../field/problem.ts";
import { Quantity } from "../../../field/quantity.ts";
import type { KindDefinition } from "../../../schema/definition.ts";
import type { JsonObject } from "../../../util/json.ts";
import type { PersistentVolumeClaim, Pod, ResourceResourceClaim, Service } from "../../kubernetes/kinds.generated.ts";
import { amountsOf, isHugePages } from "../../kubernetes/pod/requests.ts";
import { COUNTS } from "../../kubernetes/policy/quota-names.ts";
import { storageClassOf } from "../../kubernetes/storage/claim.ts";
import { largestShare, podTotal } from "../totals.ts";

export interface Use {
  readonly key: string;
  readonly amount: Quantity;
  /** The field that asks for it, if not the object as a whole. It is looked for only for a finding. */
  readonly place?: () => Place;
}

const STORAGE_CLASS_KEY = ".storageclass.storage.k8s.io/";
const DEVICE_CLASS_KEY = ".deviceclass.resource.k8s.io/devices";

const ONE = Quantity.of(1);
const COMPUTE = ["cpu", "memory", "ephemeral-storage"];
/** The most devices that one request can be given. */
const ALL_DEVICES = 32;

const isExtended = (name: string) => name.includes("/") && !name.includes("kubernetes.io/");

const hasEnded = ({ metadata, status }: Pod) =>
  status?.phase === "Succeeded" || status?.phase === "Failed" || metadata?.deletionTimestamp !== undefined;

function* ofPod(pod: Field<Pod>): Iterable<Use> {
  if (hasEnded(pod.value ?? {})) return;
  const spec = pod.get("spec");
  const [requests, limits] = [podTotal(spec.value ?? {}, "requests"), podTotal(spec.value ?? {}, "limits")];
  for (const [name, overhead] of amountsOf(spec.value?.overhead)) {
    requests.set(name, overhead.plus(requests.get(name) ?? Quantity.zero));
    const limit = limits.get(name);
    if (limit) limits.set(name, limit.plus(overhead));
  }
  yield { key: "pods", amount: ONE };
  for (const [name, amount] of requests) {
    const place = () => largestShare(spec, "requests", name);
    const isStandard = COMPUTE.includes(name) || isHugePages(name);
    if (isStandard) yield { key: name, amount, place };
    if (isStandard || isExtended(name)) yield { key: `requests.${name}`, amount, place };
  }
  for (const [name, amount] of limits) {
    if (COMPUTE.includes(name))
      yield { key: `limits.${name}`, amount, place: () => largestShare(spec, "limits", name) };
  }
}

function* ofService(service: Field<Service>): Iterable<Use> {
  const { type, ports = [], allocateLoadBalancerNodePorts = true } = service.value?.spec ?? {};
  const place = () => service.get("spec").get("type");
  if (type === "LoadBalancer") yield { key: "services.loadbalancers", amount: ONE, place };
  else if (type !== "NodePort") return;
  const opened =
    type === "NodePort" || allocateLoadBalancerNodePorts ? ports : ports.filter(({ nodePort }) => nodePort);
  yield { key: "services.nodeports", amount: Quantity.of(opened.length), place };
}

function* ofClaim(claim: Field<PersistentVolumeClaim>): Iterable<Use> {
  const request = claim.get("spec").get("resources").get("requests").entry("storage");
  const asked = request.quantity() ?? Quantity.zero;
  // A growth that was taken back is charged until the volume gives it up.
  const allocated = claim.get("status").get("allocatedResources").entry("storage").quantity() ?? Quantity.zero;
  const larger = allocated.compare(asked) > 0 ? allocated : asked;
  const amount = larger.isWhole ? larger : Quantity.of(larger.units);
  yield { key: "requests.storage", amount, place: () => request };
  const storageClass = storageClassOf(claim);
  if (!storageClass.value) return;
  const prefix = storageClass.value + STORAGE_CLASS_KEY;
  yield { key: `${prefix}requests.storage`, amount, place: () => request };
  yield { key: `${prefix}persistentvolumeclaims`, amount: ONE, place: () => storageClass };
}

/** Of a request's alternatives, the largest of each class is charged. */
function* ofDeviceClaim(claim: Field<ResourceResourceClaim>): Iterable<Use> {
  for (const request of claim.get("spec").get("devices").get("requests").items()) {
    const { value } = request;
    const most = new Map<string, bigint>();
    for (const { deviceClassName = "", allocationMode, count = 1 } of value?.firstAvailable ?? [value?.exactly ?? {}]) {
      const devices = BigInt(allocationMode === "All" ? ALL_DEVICES : count);
      if (devices > (most.get(deviceClassName) ?? 0n)) most.set(deviceClassName, devices);
    }
    for (const [name, count] of most)
      yield { key: name + DEVICE_CLASS_KEY, amount: Quantity.of(count), place: () => request };
  }
}

export const resourceOf = ({ plural, group }: Pick<KindDefinition, "plural" | "group">) =>
  group ? `${plural}.${group}` : `${plural}`;

/** One key may come more than once. */
export function* usageOf(object: JsonObject, definition: KindDefinition): Iterable<Use> {
  const resource = resourceOf(definition);
  const field = new Field<object>(object);
  yield { key: `count/${resource}`, amount: ONE };
  if (resource === "pods") return yield* ofPod(field);
  if (COUNTS.includes(resource)) yield { key: resource, amount: ONE };
  if (resource === "services") yield* ofService(field);
  if (resource === "persistentvolumeclaims") yield* ofClaim(field);
  if (resource === "resourceclaims.resource.k8s.io") yield* ofDeviceClaim(field);
}

/** The resource whose objects use a key, as in `count/RESOURCE`. */
export function resourceUsing(key: string): string {
  if (key.startsWith("count/")) return key.slice("count/".length);
  if (key.startsWith("services.")) return "services";
  if (key === "requests.storage" || key.includes(STORAGE_CLASS_KEY)) return "persistentvolumeclaims";
  if (key.endsWith(DEVICE_CLASS_KEY)) return "resourceclaims.resource.k8s.io";
  return COUNTS.includes(key) ? key : "pods";
}
