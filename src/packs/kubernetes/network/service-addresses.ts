import { defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { asWarning, forbidden, invalid, type Problem, quote } from "../../../field/problem.ts";
import { isSet, neededOneOf, notAllowed, oneOfIfPresent, unique } from "../checks.ts";
import { immutable } from "../immutable.ts";
import { Service, type ServiceSpec } from "../kinds.generated.ts";
import { addressOf, checkAddress, checkRoutableAddress } from "./addresses.ts";
import {
  hasClusterIP,
  hasHealthCheck,
  hasNodePorts,
  isDualByDefault,
  isHeadless,
  isLoadBalancer,
} from "./service-traits.ts";

const RECREATE = "delete the Service and create it again";

/** `clusterIPs` if it is written, and otherwise `clusterIP`, which stands for it. */
export function clusterAddresses(spec: Field<ServiceSpec>): Field<string>[] {
  if (isSet(spec.get("clusterIPs"))) return spec.get("clusterIPs").items();
  return isSet(spec.get("clusterIP")) ? [spec.get("clusterIP")] : [];
}

function* checkClusterAddresses(spec: Field<ServiceSpec>): Iterable<Problem> {
  const { clusterIP, clusterIPs = [], ipFamilies = [], type } = spec.value ?? {};
  const list = spec.get("clusterIPs");
  if (clusterIPs.length > 0 && (!clusterIP || clusterIPs[0] !== clusterIP)) {
    yield invalid(list, "`clusterIP` must be set to the first of `clusterIPs`");
  }
  for (const [index, field] of clusterAddresses(spec).entries()) {
    const address = addressOf(field.value);
    const family = ipFamilies[index];
    if (index === 0 && field.value === "None") {
      if (clusterIPs.length > 1) yield invalid(list, "`None` must be the only item of `clusterIPs`");
      if (hasNodePorts({ type })) yield invalid(field, `a Service of type ${quote(type)} cannot be headless`);
    } else if (field.value?.toLowerCase() === "none" && index === 0) {
      const fix = { replace: "value", text: '"None"' } as const;
      yield invalid(field, `${quote(field.value)} is not an IP address`, { help: "did you mean `None`?", fix });
    } else if (!address) yield* checkAddress(field);
    else if (family === (address.family === 4 ? "IPv6" : "IPv4")) {
      yield invalid(field, `${quote(field.value)} is not an ${family} address, as \`ipFamilies\` asks`);
    }
  }
  const [first, second] = clusterIPs.slice(0, 2).map(addressOf);
  if (clusterIPs.length > 2 || (first && first.family === second?.family)) {
    yield invalid(list, "`clusterIPs` holds at most one IPv4 and one IPv6 address");
  }
}

function* checkFamilies(spec: Field<ServiceSpec>): Iterable<Problem> {
  const { clusterIPs = [], ipFamilies = [], ipFamilyPolicy } = spec.value ?? {};
  const families = spec.get("ipFamilies").items();
  for (const family of families) yield* neededOneOf(family, ["IPv4", "IPv6"]);
  yield* unique(families, "IP family");
  yield* oneOfIfPresent(spec.get("ipFamilyPolicy"), ["SingleStack", "PreferDualStack", "RequireDualStack"]);
  const single = ipFamilyPolicy === undefined ? !isDualByDefault(spec.value ?? {}) : ipFamilyPolicy === "SingleStack";
  if (single && (clusterIPs.length === 2 || new Set(ipFamilies).size === 2)) {
    yield invalid(spec.get("ipFamilyPolicy"), "two IP families need `PreferDualStack` or `RequireDualStack`");
  }
}

export const serviceAddresses = defineRule({
  id: "kubernetes/service-addresses",
  upstream: { function: "ValidateServiceClusterIPsRelatedFields" },
  kind: Service,
  effect: "refused",
  summary: "A Service's cluster and external addresses are valid, and agree with its type and its IP families.",
  when: ["spec.clusterIP*", "spec.externalIPs", "spec.ipFamil*"],
  *check(service) {
    const spec = service.get("spec");
    for (const address of spec.get("externalIPs").items()) yield* checkRoutableAddress(address);
    if (hasClusterIP(spec.value ?? {})) {
      yield* checkClusterAddresses(spec);
      yield* checkFamilies(spec);
      return;
    }
    for (const field of [clusterAddresses(spec)[0], spec.get("ipFamilies"), spec.get("ipFamilyPolicy")]) {
      if (field) yield* notAllowed(field, "on a Service of type `ExternalName`");
    }
  },
});

/** The cluster allocates an address to every Service, though its manifest does not show it. This may be that one. */
function overAllocated(address: Field<string>): Problem {
  const message = "the cluster IP of a Service cannot be changed, and the cluster has already allocated one";
  if (address.value === "None") return invalid(address, message, { help: RECREATE });
  const help = "unless it is the allocated one, remove it; `--live` tells which";
  return asWarning(invalid(address, message, { help }));
}

function* checkAddressesKept(spec: Field<ServiceSpec>, old: Field<ServiceSpec>): Iterable<Problem> {
  const stored = clusterAddresses(old);
  for (const [index, address] of clusterAddresses(spec).entries()) {
    const before = stored[index]?.value;
    if (before === undefined && index === 0) yield overAllocated(address);
    else if (before !== undefined && before !== address.value) {
      const message = `the cluster IP of a Service cannot be changed, and it is ${quote(before)}`;
      yield invalid(address, message, { help: RECREATE });
    }
  }
  const [family, storedFamily] = [spec.get("ipFamilies").item(0), old.get("ipFamilies").item(0)];
  if (family.present && storedFamily.present && !isHeadless(spec.value ?? {})) {
    yield* immutable(family, storedFamily, RECREATE);
  }
}

export const serviceUpdate = defineRule({
  id: "kubernetes/service-immutable",
  upstream: { function: "ValidateServiceUpdate" },
  kind: Service,
  effect: "refused",
  operations: ["UPDATE"],
  summary: "A Service keeps its cluster IP, its first IP family, its load balancer class and its health check port.",
  *check(service, { old }) {
    if (!old) return;
    const [spec, stored] = [service.get("spec"), old.get("spec")];
    const both = (trait: (spec: ServiceSpec) => boolean) => trait(spec.value ?? {}) && trait(stored.value ?? {});
    if (both(hasClusterIP)) yield* checkAddressesKept(spec, stored);
    if (both(isLoadBalancer)) {
      yield* immutable(spec.get("loadBalancerClass"), stored.get("loadBalancerClass"), RECREATE);
    }
    if (both(hasHealthCheck) && spec.value?.healthCheckNodePort !== stored.value?.healthCheckNodePort) {
      yield forbidden(spec.get("healthCheckNodePort"), "`healthCheckNodePort` cannot be changed", { help: RECREATE });
    }
  },
});
