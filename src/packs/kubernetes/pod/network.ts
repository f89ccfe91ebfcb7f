import type { Field } from "../../../field/field.ts";
import { parseAddress } from "../../../field/ip.ts";
import { checkName, dns1123LabelFault, dns1123SubdomainFault, type NameValidator } from "../../../field/names.ts";
import { invalid, type Problem, required } from "../../../field/problem.ts";
import { atMostItems, needed, neededName, notAllowed, oneOf, optionalName } from "../checks.ts";
import { isOn } from "../gates.ts";
import type { PodSpec } from "../kinds.generated.ts";
import { checkStrictly } from "../network/addresses.ts";
import type { PodCheck, PodView } from "./view.ts";

const DNS_POLICIES = ["ClusterFirst", "ClusterFirstWithHostNet", "Default", "None"];
const MAX_SEARCH_CHARACTERS = 2048;

const addressFault: NameValidator = (text) => (parseAddress(text, "allowed") ? undefined : "is not an IP address");

const checkSpelling = (address: Field<string>, { target }: PodView) =>
  isOn("StrictIPCIDRValidation", target) && !address.value?.includes("/") ? checkStrictly(address) : [];

const withoutFinalDot = (text: string) => (text.endsWith(".") ? text.slice(0, -1) : text);

const strictSearchDomainFault: NameValidator = (text) => dns1123SubdomainFault(withoutFinalDot(text));

/** A part may also start with one `_`, and hold more. */
const searchDomainFault: NameValidator = (text) => {
  if (text === ".") return undefined;
  const parts = withoutFinalDot(text).split(".");
  const sound = parts.every((part) => /^_?[a-z0-9][-_a-z0-9]*$/.test(part) && /^[a-z0-9]/.test(part.slice(-1)));
  return sound && withoutFinalDot(text).length <= 253 ? undefined : strictSearchDomainFault(text);
};

function checkSearches({ spec }: PodView, form: NameValidator): Problem[] {
  const searches = spec.get("dnsConfig").get("searches").items();
  return searches.flatMap((search) => checkName(search, form));
}

export const dns: PodCheck = {
  id: "kubernetes/pod-dns",
  upstream: { function: "validatePodDNSConfig" },
  effect: "refused",
  summary: "A pod's DNS policy is a known one, and its resolver settings fit in `resolv.conf`.",
  *check(pod) {
    const config = pod.spec.get("dnsConfig");
    const [servers, searches] = [config.get("nameservers"), config.get("searches")];
    yield* oneOf(pod.spec.get("dnsPolicy"), DNS_POLICIES);
    if (pod.spec.value?.dnsPolicy === "None" && !servers.value?.length) {
      yield required(servers, "`dnsPolicy: None` needs at least one of `dnsConfig.nameservers`");
    }
    if (!config.present) return;
    yield* atMostItems(servers, 3);
    for (const server of servers.items()) yield* [...checkName(server, addressFault), ...checkSpelling(server, pod)];
    yield* atMostItems(searches, 32);
    if ((searches.value?.join(" ").length ?? 0) > MAX_SEARCH_CHARACTERS) {
      yield invalid(searches, `the search domains may total ${MAX_SEARCH_CHARACTERS} characters, with spaces between`);
    }
    if (pod.allows("RelaxedDNSSearchValidation")) yield* checkSearches(pod, searchDomainFault);
    else yield* pod.ratcheted((either) => checkSearches(either, strictSearchDomainFault));
    for (const option of config.get("options").items()) yield* needed(option.get("name"));
  },
};

function* checkHostnameOverride(spec: Field<PodSpec>): Iterable<Problem> {
  const override = spec.get("hostnameOverride");
  yield* checkName(override, (name) =>
    name.length > 64 ? "has more than 64 characters" : dns1123SubdomainFault(name),
  );
  for (const key of ["hostNetwork", "setHostnameAsFQDN"] as const) {
    if (spec.value?.[key]) yield* notAllowed(override, `together with \`${key}\``);
  }
}

export const hostnames: PodCheck = {
  id: "kubernetes/pod-hostnames",
  upstream: { function: "ValidatePodSpec" },
  effect: "refused",
  summary: "A pod's host name, subdomain and host aliases are valid DNS names and addresses.",
  when: ["spec.hostname", "spec.subdomain", "spec.hostAliases", "spec.hostnameOverride"],
  *check(pod) {
    const { spec } = pod;
    yield* optionalName(spec.get("hostname"), dns1123LabelFault);
    yield* optionalName(spec.get("subdomain"), dns1123LabelFault);
    if (spec.value?.hostnameOverride !== undefined) yield* checkHostnameOverride(spec);
    for (const alias of spec.get("hostAliases").items()) {
      yield* neededName(alias.get("ip"), addressFault);
      yield* checkSpelling(alias.get("ip"), pod);
      for (const name of alias.get("hostnames").items()) yield* checkName(name, dns1123SubdomainFault);
    }
  },
};
