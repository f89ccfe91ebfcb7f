import type { Field } from "../../../field/field.ts";
import { checkName, dns1123LabelFault, dns1123SubdomainFault } from "../../../field/names.ts";
import { duplicate, invalid, notFound, type Problem, quote } from "../../../field/problem.ts";
import { didYouMean } from "../../../field/suggest.ts";
import { needed, neededName, optionalName, uniqueBy } from "../checks.ts";
import type { ClaimSource, Container } from "../kinds.generated.ts";
import { inContainers, type PodCheck } from "./view.ts";

function* checkSource(source: Field<ClaimSource>): Iterable<Problem> {
  const [claim, template] = [source.get("resourceClaimName"), source.get("resourceClaimTemplateName")];
  if (claim.present === template.present) {
    yield invalid(source, "a pod's claim needs exactly one of `resourceClaimName` and `resourceClaimTemplateName`");
  }
  yield* checkName(claim, dns1123SubdomainFault);
  yield* checkName(template, dns1123SubdomainFault);
}

function* checkUses(container: Field<Container>, declared: ReadonlySet<string>): Iterable<Problem> {
  /** The requests in use, by claim; `""` stands for the whole claim. */
  const used = new Map<string, Set<string>>();
  for (const use of container.get("resources").get("claims").items()) {
    const { name, request = "" } = use.value ?? {};
    if (!name) {
      yield* needed(use.get("name"));
      continue;
    }
    const requests = used.get(name) ?? new Set();
    if (requests.has("") || requests.has(request) || (request === "" && requests.size > 0)) {
      yield duplicate(use, `the container already uses this part of the claim ${quote(name)}`);
    }
    used.set(name, requests.add(request));
    yield* optionalName(use.get("request"), dns1123LabelFault);
    if (declared.has(name)) continue;
    const help = didYouMean(name, declared) ?? "declare it under the pod's `resourceClaims`";
    yield notFound(use.get("name"), `the pod has no resource claim ${quote(name)}`, { help });
  }
}

export const resourceClaims: PodCheck = {
  id: "kubernetes/pod-resource-claims",
  upstream: { function: "validatePodResourceClaims" },
  effect: "refused",
  summary: "A pod's resource claim has a unique name and one source, and containers use only those claims.",
  when: ["spec.resourceClaims", ...inContainers("resources.claims")],
  *check(pod) {
    const claims = pod.spec.get("resourceClaims");
    for (const claim of claims.items()) {
      yield* neededName(claim.get("name"), dns1123LabelFault);
      // Kubernetes 1.30 keeps the two names one level down.
      yield* checkSource(pod.release <= 30 || claim.value?.source ? claim.get("source") : claim);
    }
    yield* uniqueBy(claims, (claim) => claim.get("name"), "claim name");
    const declared = new Set(claims.value?.map(({ name = "" }) => name));
    for (const container of pod.containers) yield* checkUses(container, declared);
  },
};
