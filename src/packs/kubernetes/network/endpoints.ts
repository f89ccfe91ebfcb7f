import { defineMutation, defineRule, type Target } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import {
  checkName,
  dns1123LabelFault,
  dns1123SubdomainFault,
  labelValueFault,
  type NameValidator,
  qualifiedNameFault,
} from "../../../field/names.ts";
import { duplicate, invalid, type Problem, quote, required } from "../../../field/problem.ts";
import {
  atMostItems,
  isSet,
  needed,
  neededName,
  neededOneOf,
  oneOfIfPresent,
  optionalName,
  repeats,
  uniqueBy,
} from "../checks.ts";
import { isOn, releaseOf } from "../gates.ts";
import { immutable } from "../immutable.ts";
import { type Endpoint, EndpointSlice, Endpoints } from "../kinds.generated.ts";
import { PROTOCOLS } from "../pod/containers.ts";
import { addressOf, ambiguousAddress, checkRoutableAddress } from "./addresses.ts";
import { checkNamedPorts } from "./service.ts";

const MAX = { endpoints: 1000, addresses: 100, hints: 8, ports: 20_000 };

export const endpointsDefaults = defineMutation({
  id: "kubernetes/endpoints-defaults",
  kind: Endpoints,
  stage: "default",
  summary: "The ports of Endpoints are TCP.",
  apply({ subsets = [] }) {
    for (const subset of subsets) for (const port of subset?.ports ?? []) if (port) port.protocol ||= "TCP";
  },
});

export const endpointsSubsets = defineRule({
  id: "kubernetes/endpoints-subsets",
  upstream: { function: "validateEndpointSubsets" },
  kind: Endpoints,
  effect: "refused",
  summary: "Each subset of Endpoints has addresses that another machine can reach, and valid ports.",
  *check(endpoints) {
    for (const subset of endpoints.get("subsets").items()) {
      const [ready, notReady] = [subset.get("addresses"), subset.get("notReadyAddresses")];
      if (!isSet(ready) && !isSet(notReady))
        yield required(subset, "a subset needs `addresses` or `notReadyAddresses`");
      for (const address of [...ready.items(), ...notReady.items()]) {
        yield* checkRoutableAddress(address.get("ip"));
        yield* optionalName(address.get("hostname"), dns1123LabelFault);
        yield* checkName(address.get("nodeName"), dns1123SubdomainFault);
      }
      yield* checkNamedPorts(subset.get("ports"));
    }
  },
});

export const endpointSliceDefaults = defineMutation({
  id: "kubernetes/endpoint-slice-defaults",
  kind: EndpointSlice,
  stage: "default",
  summary: "The ports of an EndpointSlice are TCP, and have an empty name.",
  apply({ ports = [] }) {
    for (const port of ports) {
      if (!port) continue;
      port.name ??= "";
      port.protocol ??= "TCP";
    }
  },
});

const domainNameFault: NameValidator = (text) => {
  const name = text.replace(/\.$/, "");
  const parts = name.split(".");
  if (parts.length < 2) return "must be a domain name of two parts or more";
  return (
    dns1123SubdomainFault(name) ??
    (parts.some((part) => part.length > 63) ? "has a part of over 63 characters" : undefined)
  );
};

function* checkEndpoint(endpoint: Field<Endpoint>, addressType: string | undefined, target: Target): Iterable<Problem> {
  const addresses = endpoint.get("addresses");
  yield* needed(addresses);
  yield* atMostItems(addresses, MAX.addresses);
  for (const address of addresses.items()) {
    const family = addressOf(address.value)?.family;
    if (addressType === "FQDN") yield* neededName(address, domainNameFault);
    else if (addressType !== "IPv4" && addressType !== "IPv6") break;
    else if (family && `IPv${family}` !== addressType) {
      yield invalid(address, `${quote(address.value)} is not an ${addressType} address, as \`addressType\` asks`);
    } else {
      const faults = checkRoutableAddress(address);
      yield* faults.length === 0 && family === 6 && releaseOf(target) >= 33 ? ambiguousAddress(address) : faults;
    }
  }
  yield* checkName(endpoint.get("hostname"), dns1123LabelFault);
  yield* checkName(endpoint.get("nodeName"), dns1123SubdomainFault);
  for (const key of ["forZones", "forNodes"] as const) {
    if (key === "forNodes" && !isOn("PreferSameTrafficDistribution", target)) continue;
    const hints = endpoint.get("hints").get(key);
    yield* atMostItems(hints, MAX.hints);
    yield* uniqueBy(hints, (hint) => hint.get("name"), "hint");
    for (const hint of hints.items()) {
      yield* key === "forZones"
        ? checkName(hint.get("name"), labelValueFault)
        : neededName(hint.get("name"), dns1123SubdomainFault);
    }
  }
}

export const endpointSliceContents = defineRule({
  id: "kubernetes/endpoint-slice",
  upstream: { function: "ValidateEndpointSlice" },
  kind: EndpointSlice,
  effect: "refused",
  summary: "An EndpointSlice has addresses of its one, fixed `addressType`, and ports with distinct names.",
  *check(slice, { old, target }) {
    const addressType = slice.get("addressType");
    yield* neededOneOf(addressType, ["IPv4", "IPv6", "FQDN"]);
    if (old) yield* immutable(addressType, old.get("addressType"), "create another EndpointSlice for these addresses");
    yield* atMostItems(slice.get("endpoints"), MAX.endpoints);
    for (const endpoint of slice.get("endpoints").items()) yield* checkEndpoint(endpoint, addressType.value, target);
    yield* atMostItems(slice.get("ports"), MAX.ports);
    const ports = slice.get("ports").items();
    for (const port of ports) {
      yield* optionalName(port.get("name"), dns1123LabelFault);
      yield* oneOfIfPresent(port.get("protocol"), PROTOCOLS);
      yield* checkName(port.get("appProtocol"), qualifiedNameFault);
    }
    for (const port of repeats(ports, ({ value }) => quote(value?.name ?? ""))) {
      yield duplicate(port.get("name"), `the port name ${quote(port.value?.name ?? "")} is used more than once`);
    }
  },
});

export const addressesOf = (object: Field<Endpoints & EndpointSlice>): Field<string>[] => [
  ...object
    .get("subsets")
    .items()
    .flatMap((subset) => [...subset.get("addresses").items(), ...subset.get("notReadyAddresses").items()])
    .map((address) => address.get("ip")),
  ...object
    .get("endpoints")
    .items()
    .flatMap((endpoint) => endpoint.get("addresses").items()),
];

export const endpointsAmbiguousAddress = defineRule<Endpoints & EndpointSlice>({
  id: "kubernetes/endpoints-ambiguous-address",
  kind: [Endpoints, EndpointSlice],
  effect: "harms",
  summary: "The addresses of Endpoints and of an EndpointSlice are spelt in the standard way.",
  check: (object) => addressesOf(object).flatMap(ambiguousAddress),
});
