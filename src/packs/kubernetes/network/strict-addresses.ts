// From 1.36 the API server refuses the spellings of an address that programs disagree on.
import { type Context, defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { isOn } from "../gates.ts";
import { EndpointSlice, Endpoints, NetworkPolicy, Service } from "../kinds.generated.ts";
import { checkStrictly, type Written } from "./addresses.ts";
import { addressesOf } from "./endpoints.ts";
import { rangesOf } from "./network-policy.ts";
import { SOURCE_RANGES } from "./service.ts";
import { clusterAddresses } from "./service-addresses.ts";
import { isLoadBalancer } from "./service-traits.ts";

function ofService(service: Field<Service>): Written[] {
  const spec = service.get("spec");
  const ranges = spec.get("loadBalancerSourceRanges").items();
  const { path, value = "" } = service.get("metadata").get("annotations").entry(SOURCE_RANGES);
  const isRead = ranges.length === 0 && isLoadBalancer(spec.value ?? {});
  const annotated = isRead ? value.split(",").map((range) => ({ path, value: range })) : [];
  return [...clusterAddresses(spec), ...spec.get("externalIPs").items(), ...ranges, ...annotated];
}

type Addressed = Service & NetworkPolicy & Endpoints & EndpointSlice;

function writtenIn(object: Field<Addressed>, { definition }: Context<Addressed>): Written[] {
  if (definition.kind === Service.kind) return ofService(object);
  if (definition.kind === NetworkPolicy.kind) return rangesOf(object);
  return object.value?.addressType === "FQDN" ? [] : addressesOf(object);
}

export const strictAddresses = defineRule<Addressed>({
  id: "kubernetes/strict-address",
  kind: [Service, NetworkPolicy, Endpoints, EndpointSlice],
  effect: "refused",
  summary: "From 1.36 an address has no leading zero and is no IPv4 in IPv6, and a range has no bits past its prefix.",
  check(object, context) {
    const { old, target, definition, unchanged } = context;
    if (!isOn("StrictIPCIDRValidation", target)) return [];
    // Endpoints are excused only as a whole.
    const excuses = old && (definition.kind !== Endpoints.kind || unchanged(object.get("subsets")));
    const stored = new Set(excuses ? writtenIn(old, context).map(({ value }) => value) : []);
    return writtenIn(object, context).flatMap((written) => (stored.has(written.value) ? [] : checkStrictly(written)));
  },
});
