import { defineMutation, defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { contains, masked, parseNetwork } from "../../../field/ip.ts";
import { checkSelector } from "../../../field/labels.ts";
import { forbidden, invalid, type Problem, quote, required } from "../../../field/problem.ts";
import { needed, neededOneOf, oneOfIfPresent, port, portOrName } from "../checks.ts";
import { type IPBlock, NetworkPolicy, type NetworkPolicyPeer, type NetworkPolicyPort } from "../kinds.generated.ts";
import { PROTOCOLS } from "../pod/containers.ts";
import { ambiguousRange, checkRange } from "./addresses.ts";

function peersOf(policy: Field<NetworkPolicy>): Field<NetworkPolicyPeer>[] {
  const [ingress, egress] = [policy.get("spec").get("ingress").items(), policy.get("spec").get("egress").items()];
  const lists = [...ingress.map((rule) => rule.get("from")), ...egress.map((rule) => rule.get("to"))];
  return lists.flatMap((peers) => peers.items());
}

export const rangesOf = (policy: Field<NetworkPolicy>) =>
  peersOf(policy).flatMap((peer) => [peer.get("ipBlock").get("cidr"), ...peer.get("ipBlock").get("except").items()]);

function* checkPort(item: Field<NetworkPolicyPort>): Iterable<Problem> {
  const { port: first, endPort } = item.value ?? {};
  yield* oneOfIfPresent(item.get("protocol"), PROTOCOLS);
  yield* portOrName(item.get("port"));
  if (endPort === undefined) return;
  if (typeof first !== "number") yield invalid(item.get("endPort"), "`endPort` needs a `port` that is a number");
  else if (endPort < first) yield invalid(item.get("endPort"), `\`endPort\` ${endPort} is below \`port\` ${first}`);
  else yield* port(item.get("endPort"));
}

function* checkBlock(block: Field<IPBlock>): Iterable<Problem> {
  const cidr = block.get("cidr");
  yield* cidr.value ? checkRange(cidr, cidr.value) : needed(cidr);
  const whole = parseNetwork(cidr.value ?? "", "allowed");
  if (!whole) return;
  for (const except of block.get("except").items()) {
    const part = parseNetwork(except.value ?? "", "allowed");
    if (!part) yield* checkRange(except, except.value ?? "");
    else if (!contains(whole, masked(part)) || part.prefixLength <= whole.prefixLength) {
      yield invalid(except, `the exception ${quote(except.value)} must be a smaller range inside ${quote(cidr.value)}`);
    }
  }
}

export const networkPolicyDefaults = defineMutation({
  id: "kubernetes/network-policy-defaults",
  kind: NetworkPolicy,
  stage: "default",
  summary: "A NetworkPolicy covers ingress, and egress if it has such a rule; its ports are TCP.",
  apply(policy) {
    policy.spec ??= {};
    const { spec } = policy;
    if (!spec.policyTypes?.length) spec.policyTypes = spec.egress?.length ? ["Ingress", "Egress"] : ["Ingress"];
    for (const rule of [...(spec.ingress ?? []), ...(spec.egress ?? [])]) {
      for (const item of rule?.ports ?? []) if (item) item.protocol ??= "TCP";
    }
  },
});

export const networkPolicyScope = defineRule({
  id: "kubernetes/network-policy-scope",
  upstream: { function: "ValidateNetworkPolicySpec" },
  kind: NetworkPolicy,
  effect: "refused",
  summary: "A NetworkPolicy has a valid pod selector, and covers `Ingress`, `Egress` or both.",
  *check(policy) {
    yield* checkSelector(policy.get("spec").get("podSelector"));
    const types = policy.get("spec").get("policyTypes");
    if ((types.value?.length ?? 0) > 2) yield invalid(types, "`policyTypes` holds two items at most");
    else for (const type of types.items()) yield* neededOneOf(type, ["Ingress", "Egress"]);
  },
});

export const networkPolicyPorts = defineRule({
  id: "kubernetes/network-policy-ports",
  upstream: { function: "ValidateNetworkPolicyPort" },
  kind: NetworkPolicy,
  effect: "refused",
  summary: "A NetworkPolicy's port is a number, a name, or an ascending range of numbers.",
  *check(policy) {
    for (const direction of ["ingress", "egress"] as const) {
      const rules: Field<readonly { ports?: readonly NetworkPolicyPort[] }[]> = policy.get("spec").get(direction);
      for (const rule of rules.items()) for (const item of rule.get("ports").items()) yield* checkPort(item);
    }
  },
});

export const networkPolicyPeers = defineRule({
  id: "kubernetes/network-policy-peers",
  upstream: { function: "ValidateNetworkPolicyPeer" },
  kind: NetworkPolicy,
  effect: "refused",
  summary: "A NetworkPolicy's peer is a selection of pods or a block of addresses, and not both.",
  *check(policy) {
    for (const peer of peersOf(policy)) {
      const { ipBlock, podSelector, namespaceSelector } = peer.value ?? {};
      yield* checkSelector(peer.get("podSelector"));
      yield* checkSelector(peer.get("namespaceSelector"));
      if (ipBlock) yield* checkBlock(peer.get("ipBlock"));
      if (ipBlock && (podSelector || namespaceSelector)) {
        yield forbidden(peer, "`ipBlock` cannot share a peer with a selector", { help: "give it an item of its own" });
      } else if (!ipBlock && !podSelector && !namespaceSelector) {
        yield required(peer, "a peer needs `podSelector`, `namespaceSelector` or `ipBlock`", {
          help: "to allow every peer, leave the list out",
        });
      }
    }
  },
});

export const networkPolicyAmbiguousRange = defineRule({
  id: "kubernetes/network-policy-ambiguous-range",
  kind: NetworkPolicy,
  effect: "harms",
  summary: "A NetworkPolicy's ranges are spelt in the standard way, with no bits beyond their prefix.",
  check: (policy) => rangesOf(policy).flatMap(ambiguousRange),
});
