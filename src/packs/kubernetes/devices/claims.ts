import { defineRule, type Target } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import {
  dns1123LabelFault,
  dns1123SubdomainFault,
  labelValueFault,
  type NameValidator,
  qualifiedNameFault,
} from "../../../field/names.ts";
import { invalid, type Problem, quote, required } from "../../../field/problem.ts";
import { didYouMean } from "../../../field/suggest.ts";
import { atMostItems, isSet, neededName, oneOf, optionalName, positive, unique, uniqueBy } from "../checks.ts";
import { releaseOf } from "../gates.ts";
import { immutable } from "../immutable.ts";
import {
  type DeviceClaim,
  type DeviceRequest,
  type DeviceToleration,
  type ExactDeviceRequest,
  type ResourceClaimSpec,
  ResourceClaimTemplate,
  type ResourceClaimTemplateSpec,
  ResourceResourceClaim,
} from "../kinds.generated.ts";
import { checkClaimMetadata, driverNameFault } from "../pod/volumes.ts";
import { checkDeviceConfig, checkDeviceSelectors, MAX_ITEMS } from "./selection.ts";

/** A claim has `spec.devices`, and a template `spec.spec.devices`. */
export interface Claim {
  readonly spec?: ResourceClaimSpec & ResourceClaimTemplateSpec;
}

export const CLAIMS = [ResourceResourceClaim, ResourceClaimTemplate];
const MAX_ALTERNATIVES = 8;

export function devicesOf(claim: Field<Claim>): Field<DeviceClaim> {
  const spec = claim.get("spec");
  return spec.get("spec").present ? spec.get("spec").get("devices") : spec.get("devices");
}

/** Each part of a request that names a class: `exactly`, or an alternative. */
export const choicesOf = (request: Field<DeviceRequest>): Field<ExactDeviceRequest>[] =>
  [request.get("exactly"), ...request.get("firstAvailable").items()].filter(({ present }) => present);

const attributeNameFault: NameValidator = (text) => {
  const [domain = "", name, extra] = text.split("/");
  // The API server checks no name that has a second slash.
  if (extra !== undefined) return undefined;
  if (name === undefined) return "needs a domain, as in `example.com/model`";
  const fault = driverNameFault(domain);
  if (fault) return `has a domain that ${fault}`;
  return /^[A-Za-z_]\w{0,31}$/.test(name) ? undefined : "must end in a C identifier of 32 characters at most";
};

function* checkToleration(toleration: Field<DeviceToleration>, target: Target): Iterable<Problem> {
  const { operator, value } = toleration.value ?? {};
  yield* optionalName(toleration.get("key"), qualifiedNameFault);
  yield* oneOf(toleration.get("operator"), ["Equal", "Exists"]);
  if (operator === "Equal") yield* optionalName(toleration.get("value"), labelValueFault);
  if (operator === "Exists" && value) yield invalid(toleration.get("value"), "`operator: Exists` takes no `value`");
  yield* oneOf(toleration.get("effect"), ["NoSchedule", "NoExecute", ...(releaseOf(target) >= 35 ? ["None"] : [])]);
}

function* checkChoice(choice: Field<ExactDeviceRequest>, target: Target): Iterable<Problem> {
  const { allocationMode, count } = choice.value ?? {};
  yield* neededName(choice.get("deviceClassName"), dns1123SubdomainFault);
  yield* checkDeviceSelectors(choice.get("selectors"));
  for (const toleration of choice.get("tolerations").items()) yield* checkToleration(toleration, target);
  yield* oneOf(choice.get("allocationMode"), ["ExactCount", "All"]);
  if (allocationMode === "ExactCount") yield* positive(choice.get("count"));
  if (allocationMode === "All" && count) yield invalid(choice.get("count"), "`allocationMode: All` takes no `count`");
}

function* checkNamedItems(list: Field<readonly { readonly name?: string }[]>, most: number): Iterable<Problem> {
  yield* atMostItems(list, most);
  for (const item of list.items()) yield* neededName(item.get("name"), dns1123LabelFault);
  yield* uniqueBy(list, (item) => item.get("name"), "request name");
}

export const deviceRequests = defineRule<Claim>({
  id: "kubernetes/device-requests",
  upstream: { function: "validateDeviceRequest" },
  kind: CLAIMS,
  effect: "refused",
  summary: "A request for devices has a unique name, and one class with a count, or a list of such alternatives.",
  *check(claim, { target }) {
    const requests = devicesOf(claim).get("requests");
    yield* checkNamedItems(requests, MAX_ITEMS);
    for (const request of requests.items()) {
      const [exactly, alternatives] = [request.get("exactly"), request.get("firstAvailable")];
      if (exactly.present === isSet(alternatives)) {
        yield (exactly.present ? invalid : required)(
          request,
          "a request needs exactly one of `exactly` and `firstAvailable`",
        );
      }
      yield* checkNamedItems(alternatives, MAX_ALTERNATIVES);
      for (const choice of choicesOf(request)) yield* checkChoice(choice, target);
    }
  },
});

function* checkReferences(references: Field<readonly string[]>, known: ReadonlySet<string>): Iterable<Problem> {
  yield* atMostItems(references, MAX_ITEMS);
  yield* unique(references.items(), "request");
  for (const reference of references.items()) {
    const { value = "" } = reference;
    if (!known.has(value))
      yield invalid(reference, `the claim has no request ${quote(value)}`, { help: didYouMean(value, known) });
  }
}

export const deviceConstraints = defineRule<Claim>({
  id: "kubernetes/device-constraints",
  upstream: { function: "validateDeviceConstraint" },
  kind: CLAIMS,
  effect: "refused",
  summary: "A claim's constraints and configurations are complete, and name only its own requests.",
  *check(claim) {
    const devices = devicesOf(claim);
    const known = new Set(
      devices.value?.requests?.flatMap(({ name = "", firstAvailable = [] }) => [
        name,
        ...firstAvailable.map((alternative) => `${name}/${alternative.name}`),
      ]),
    );
    yield* atMostItems(devices.get("constraints"), MAX_ITEMS);
    for (const constraint of devices.get("constraints").items()) {
      yield* checkReferences(constraint.get("requests"), known);
      const [match, distinct] = [constraint.get("matchAttribute"), constraint.get("distinctAttribute")];
      yield* neededName(distinct.present && !match.present ? distinct : match, attributeNameFault);
    }
    yield* checkDeviceConfig(devices.get("config"));
    for (const config of devices.get("config").items()) yield* checkReferences(config.get("requests"), known);
  },
});

export const deviceClaimTemplateMetadata = defineRule({
  id: "kubernetes/device-claim-template-metadata",
  kind: ResourceClaimTemplate,
  effect: "refused",
  summary: "A ResourceClaimTemplate gives its claims valid labels and annotations, and no other metadata.",
  check: (template) => checkClaimMetadata(template.get("spec").get("metadata")),
});

export const deviceClaimUpdate = defineRule<Claim>({
  id: "kubernetes/device-claim-immutable",
  upstream: { function: "ValidateResourceClaimUpdate" },
  kind: CLAIMS,
  effect: "refused",
  operations: ["UPDATE"],
  summary: "The spec of a ResourceClaim or of its template never changes.",
  check: (claim, { old }) =>
    old ? immutable(claim.get("spec"), old.get("spec"), "give it a new name, and use that name in the pods") : [],
});
