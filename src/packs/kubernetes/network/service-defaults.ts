import { type Draft, defineMutation } from "../../../admission/rule.ts";
import { Field } from "../../../field/field.ts";
import { equal } from "../../../util/json.ts";
import { isOn } from "../gates.ts";
import { Service, type ServiceSpec } from "../kinds.generated.ts";
import { drop } from "../pod/gated-fields.ts";
import {
  hasClusterIP,
  hasHealthCheck,
  hasNodePorts,
  isDualByDefault,
  isExposed,
  isLoadBalancer,
} from "./service-traits.ts";

const THREE_HOURS = 10_800;

export const serviceDefaults = defineMutation({
  id: "kubernetes/service-defaults",
  kind: Service,
  stage: "default",
  summary: "A Service gets its type, its traffic policies, and each port's protocol and target.",
  apply(service) {
    service.spec ??= {};
    const { spec } = service;
    spec.type ||= "ClusterIP";
    spec.sessionAffinity ||= "None";
    if (spec.sessionAffinity === "None") delete spec.sessionAffinityConfig;
    if (spec.sessionAffinity === "ClientIP" && spec.sessionAffinityConfig?.clientIP?.timeoutSeconds === undefined) {
      spec.sessionAffinityConfig = { clientIP: { timeoutSeconds: THREE_HOURS } };
    }
    for (const port of spec.ports ?? []) {
      if (!port) continue;
      port.protocol ||= "TCP";
      port.targetPort ||= port.port ?? 0;
    }
    if (isExposed(spec)) spec.externalTrafficPolicy ||= "Cluster";
    if (hasClusterIP(spec)) spec.internalTrafficPolicy ??= "Cluster";
    if (isLoadBalancer(spec)) spec.allocateLoadBalancerNodePorts ??= true;
  },
});

function keepAllocations(spec: Draft<ServiceSpec>, old: ServiceSpec): void {
  if (hasClusterIP(old) && hasClusterIP(spec)) {
    if (old.clusterIP) spec.clusterIP ||= old.clusterIP;
    if (old.ipFamilyPolicy) spec.ipFamilyPolicy ??= old.ipFamilyPolicy;
  }
  if (hasHealthCheck(old) && hasHealthCheck(spec) && old.healthCheckNodePort) {
    spec.healthCheckNodePort ||= old.healthCheckNodePort;
  }
  if (!hasNodePorts(old) || !hasNodePorts(spec)) return;
  const taken = new Set(spec.ports?.map((port) => port?.nodePort));
  const allocated = new Map(old.ports?.map(({ name = "", nodePort }) => [name, nodePort]));
  for (const port of spec.ports ?? []) {
    const nodePort = allocated.get(port?.name ?? "");
    if (port && nodePort && !taken.has(nodePort)) port.nodePort ||= nodePort;
  }
}

/** The lists follow `clusterIP` and `ipFamilyPolicy`, unless the update edits them too. */
function alignAddressLists(spec: Draft<ServiceSpec>, old: ServiceSpec): void {
  if (spec.clusterIP !== old.clusterIP && equal(spec.clusterIPs, old.clusterIPs)) delete spec.clusterIPs;
  if (spec.ipFamilyPolicy !== "SingleStack") return;
  if (equal(spec.clusterIPs, old.clusterIPs)) spec.clusterIPs?.splice(1);
  if (equal(spec.ipFamilies, old.ipFamilies)) spec.ipFamilies?.splice(1);
}

const FIELDS_BY_TRAIT = [
  [hasClusterIP, ["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy", "internalTrafficPolicy"]],
  [hasHealthCheck, ["healthCheckNodePort"]],
  [isLoadBalancer, ["allocateLoadBalancerNodePorts", "loadBalancerClass"]],
  [isExposed, ["externalTrafficPolicy"]],
] as const;

function dropWhatTheOldTypeNeeded(spec: Draft<ServiceSpec>, old: ServiceSpec): void {
  for (const [trait, keys] of FIELDS_BY_TRAIT) {
    if (!trait(old) || trait(spec)) continue;
    for (const key of keys) if (equal(spec[key], old[key])) delete spec[key];
  }
  if (!hasNodePorts(old) || hasNodePorts(spec)) return;
  const allocated = new Set(old.ports?.map(({ nodePort }) => nodePort));
  if (spec.ports?.some((port) => port?.nodePort && !allocated.has(port.nodePort))) return;
  for (const port of spec.ports ?? []) delete port?.nodePort;
}

export const serviceAllocations = defineMutation({
  id: "kubernetes/service-allocations",
  kind: Service,
  stage: "prepare",
  operations: ["UPDATE"],
  summary: "An updated Service keeps its address and node ports, and loses what its new type has no use for.",
  apply({ spec }, { old }) {
    const stored = old?.value?.spec;
    if (!spec || !stored) return;
    keepAllocations(spec, stored);
    alignAddressLists(spec, stored);
    dropWhatTheOldTypeNeeded(spec, stored);
  },
});

export const serviceAddressLists = defineMutation({
  id: "kubernetes/service-address-lists",
  kind: Service,
  stage: "store",
  summary: "A Service is stored with an `ipFamilyPolicy`, and with its `clusterIP` in `clusterIPs`.",
  apply({ spec }) {
    if (!spec || !hasClusterIP(spec)) return;
    if (spec.clusterIP && !spec.clusterIPs?.length) spec.clusterIPs = [spec.clusterIP];
    spec.ipFamilyPolicy ??= isDualByDefault(spec) ? "RequireDualStack" : "SingleStack";
  },
});

export const serviceGatedFields = defineMutation({
  id: "kubernetes/gated-service-field",
  kind: Service,
  stage: "prepare",
  effect: "harms",
  summary: "A Service's `trafficDistribution` is dropped without a word before 1.31.",
  apply({ spec }, { old, target }) {
    if (isOn("ServiceTrafficDistribution", target) || old?.value?.spec?.trafficDistribution) return [];
    return drop(new Field({ spec }).get("spec").get("trafficDistribution"), "ServiceTrafficDistribution", target);
  },
});
