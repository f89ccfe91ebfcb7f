import { defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { invalid } from "../../../field/problem.ts";
import { isSet, NONE, nameOf, type Problems } from "../checks.ts";
import { releaseOf } from "../gates.ts";
import { Service } from "../kinds.generated.ts";
import { ambiguousAddress, ambiguousRange } from "./addresses.ts";
import { clusterAddresses } from "./service-addresses.ts";
import { hasClusterIP, hasNodePorts, isHeadless } from "./service-traits.ts";

const NODE_PORTS = { least: 30_000, most: 32_767 };

const ignored = (field: Field<unknown>, where: string): Problems =>
  isSet(field) ? [invalid(field, `${nameOf(field)} has no effect on ${where}`, { help: "remove it" })] : NONE;

export const serviceIgnoredField = defineRule({
  id: "kubernetes/service-ignored-field",
  kind: Service,
  effect: "harms",
  summary: "Some fields have no effect on a Service that is headless, or of another type.",
  when: ["spec.clusterIP*", "spec.externalIPs", "spec.externalName"],
  *check(service) {
    const spec = service.get("spec");
    const traits = spec.value ?? {};
    if (isHeadless(traits)) {
      yield* ignored(spec.get("loadBalancerIP"), "a headless Service");
      yield* ignored(spec.get("externalIPs"), "a headless Service");
      if (traits.sessionAffinity === "ClientIP") yield* ignored(spec.get("sessionAffinity"), "a headless Service");
    }
    if (hasClusterIP(traits)) yield* ignored(spec.get("externalName"), "a Service whose type is not `ExternalName`");
    else yield* ignored(spec.get("externalIPs"), "a Service of type `ExternalName`");
  },
});

export const serviceNodePortRange = defineRule({
  id: "kubernetes/service-node-port-range",
  kind: Service,
  effect: "harms",
  summary: "A node port is from 30000 to 32767, unless the cluster is set up with another range.",
  when: ["spec.ports[*].nodePort", "spec.healthCheckNodePort"],
  *check(service) {
    const spec = service.get("spec");
    if (!hasNodePorts(spec.value ?? {})) return;
    const ports = spec.get("ports").items();
    for (const field of [...ports.map((port) => port.get("nodePort")), spec.get("healthCheckNodePort")]) {
      if (!field.value || (field.value >= NODE_PORTS.least && field.value <= NODE_PORTS.most)) continue;
      yield invalid(field, `node port ${field.value} is outside the usual ${NODE_PORTS.least} to ${NODE_PORTS.most}`, {
        help: "the cluster refuses it unless its `--service-node-port-range` is wider",
      });
    }
  },
});

export const serviceAmbiguousAddress = defineRule({
  id: "kubernetes/service-ambiguous-address",
  kind: Service,
  effect: "harms",
  summary: "A Service's addresses are spelt in the standard way, and its ranges have no bits beyond their prefix.",
  when: ["spec.clusterIP*", "spec.externalIPs", "spec.loadBalancer*"],
  *check(service) {
    const spec = service.get("spec");
    for (const address of clusterAddresses(spec)) yield* ambiguousAddress(address);
    for (const address of spec.get("externalIPs").items()) yield* ambiguousAddress(address);
    if (spec.value?.loadBalancerIP) yield* ambiguousAddress(spec.get("loadBalancerIP"));
    for (const range of spec.get("loadBalancerSourceRanges").items()) yield* ambiguousRange(range);
  },
});

export const serviceDeprecatedField = defineRule({
  id: "kubernetes/service-deprecated-field",
  kind: Service,
  effect: "harms",
  when: ["spec.trafficDistribution", "spec.externalIPs"],
  summary: "`trafficDistribution: PreferClose` is deprecated from 1.35, and `externalIPs` from 1.36.",
  *check(service, { target }) {
    const [distribution, external] = [
      service.get("spec").get("trafficDistribution"),
      service.get("spec").get("externalIPs"),
    ];
    if (distribution.value === "PreferClose" && releaseOf(target) >= 35) {
      yield invalid(distribution, "`PreferClose` is deprecated", { help: "its new name is `PreferSameZone`" });
    }
    if (isSet(external) && releaseOf(target) >= 36) {
      yield invalid(external, "`externalIPs` is deprecated", { help: "use a load balancer, or a Gateway" });
    }
  },
});
