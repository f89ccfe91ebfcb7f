import { defineRule, type Target } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { qualifiedNameFault } from "../../../field/names.ts";
import { invalid, listOf, notOneOf, type Problem, quote } from "../../../field/problem.ts";
import { didYouMean, type Help } from "../../../field/suggest.ts";
import { equal } from "../../../util/json.ts";
import { isSet, needed } from "../checks.ts";
import { releaseOf } from "../gates.ts";
import { ResourceQuota, type ScopedResourceSelectorRequirement } from "../kinds.generated.ts";
import { isExtended, STANDARD_RESOURCES } from "../pod/resource-names.ts";
import { COMPUTE, COUNTS, isQuotaName, QUOTA_NAMES } from "./quota-names.ts";

const OF_PODS = ["pods", ...COMPUTE];

/** Each scope, with the names that it can limit. Names with a prefix always pass. */
const SCOPES = new Map([
  ["BestEffort", ["pods"]],
  ["NotBestEffort", OF_PODS],
  ["Terminating", OF_PODS],
  ["NotTerminating", OF_PODS],
  ["CrossNamespacePodAffinity", OF_PODS],
  ["PriorityClass", OF_PODS],
  ["VolumeAttributesClass", ["persistentvolumeclaims", "requests.storage"]],
]);
const OPERATORS = ["In", "NotIn", "Exists", "DoesNotExist"];

const asInvalid = (problem: Problem): Problem => ({ ...problem, reason: "FieldValueInvalid" });

function adviceOn(name: string): Help {
  if (/^(?:requests\.|limits\.)?gpus?$/.test(name)) return "name its vendor too, as in `requests.nvidia.com/gpu`";
  return didYouMean(name, QUOTA_NAMES) ?? "other objects are counted by `count/RESOURCE.GROUP`";
}

export const quotaLimits = defineRule({
  id: "kubernetes/quota-limits",
  upstream: { function: "ValidateResourceQuotaSpec" },
  kind: ResourceQuota,
  effect: "refused",
  summary: "A quota limits known resources, to amounts that are not negative, and counts to whole numbers.",
  *check(quota) {
    for (const [name, amount] of quota.get("spec").get("hard").entries()) {
      const fault = qualifiedNameFault(name);
      const quantity = amount.quantity();
      if (fault) yield invalid(amount, `the resource ${quote(name)} ${fault}`);
      else if (!name.includes("/") && !isQuotaName(name)) {
        yield invalid(amount, `a quota cannot limit ${quote(name)}`, { help: adviceOn(name) });
      } else if (quantity?.sign === -1) yield invalid(amount, `the quota of ${quote(name)} must not be negative`);
      else if (quantity && !quantity.roundedToMillis().isWhole && (COUNTS.includes(name) || isExtended(name))) {
        yield invalid(amount, `the quota of ${quote(name)} must be a whole number, but is ${quantity}`);
      }
    }
  },
});

function* checkScopes(scopes: readonly Field<string>[], limited: readonly string[], target: Target): Iterable<Problem> {
  const seen = new Set<string>();
  for (const scope of scopes) {
    const { value = "" } = scope;
    if (seen.has(value)) continue;
    const allowed = SCOPES.get(value);
    const opposite = value.startsWith("Not") ? value.slice("Not".length) : `Not${value}`;
    const beyond = allowed && limited.filter((name) => !allowed.includes(name));
    if (value === "VolumeAttributesClass" && releaseOf(target) < 33) {
      yield invalid(scope, "the scope `VolumeAttributesClass` needs Kubernetes 1.33");
    } else if (!beyond) yield asInvalid(notOneOf(scope, value, [...SCOPES.keys()]));
    else if (seen.has(opposite)) yield invalid(scope, `the scopes \`${opposite}\` and \`${value}\` exclude each other`);
    else if (beyond.length > 0) {
      const help = "move those to a quota without this scope";
      yield invalid(scope, `a quota with the scope \`${value}\` cannot limit ${listOf(beyond)}`, { help });
    }
    if (allowed) seen.add(value);
  }
}

function* checkRequirement(requirement: Field<ScopedResourceSelectorRequirement>): Iterable<Problem> {
  const { scopeName = "", operator = "" } = requirement.value ?? {};
  const values = requirement.get("values");
  if (!OPERATORS.includes(operator)) yield asInvalid(notOneOf(requirement.get("operator"), operator, OPERATORS));
  else if (SCOPES.has(scopeName) && !scopeName.endsWith("Class") && operator !== "Exists") {
    yield invalid(requirement.get("operator"), `the scope \`${scopeName}\` takes only the operator \`Exists\``);
  }
  if (operator === "In" || operator === "NotIn") yield* needed(values);
  else if (OPERATORS.includes(operator) && isSet(values)) yield invalid(values, `\`${operator}\` takes no values`);
}

export const quotaScopes = defineRule({
  id: "kubernetes/quota-scopes",
  upstream: { function: "validateResourceQuotaScopes" },
  kind: ResourceQuota,
  effect: "refused",
  summary: "A quota's scopes are known, agree with each other and with what it limits, and do not change.",
  *check(quota, { old, target }) {
    const spec = quota.get("spec");
    const limited = Object.keys(spec.value?.hard ?? {}).filter(isQuotaName);
    const requirements = spec.get("scopeSelector").get("matchExpressions").items();
    const selected = requirements.map((requirement) => requirement.get("scopeName"));
    yield* checkScopes(spec.get("scopes").items(), limited, target);
    yield* checkScopes(selected, limited, target);
    for (const requirement of requirements) yield* checkRequirement(requirement);
    const scopesOf = ({ value }: Field<ResourceQuota>) => [...new Set(value?.spec?.scopes)].sort();
    if (old && !equal(scopesOf(quota), scopesOf(old))) {
      yield invalid(spec.get("scopes"), "`scopes` cannot be changed", { help: "delete the quota and create it again" });
    }
  },
});

export const quotaRequestsAboveLimits = defineRule({
  id: "kubernetes/quota-requests-above-limits",
  kind: ResourceQuota,
  effect: "harms",
  summary: "A quota for requests that is above the quota for limits can never be used up.",
  *check(quota) {
    const hard = quota.get("spec").get("hard");
    for (const name of STANDARD_RESOURCES) {
      const prefixed = hard.entry(`requests.${name}`);
      const requests = prefixed.present ? prefixed : hard.entry(name);
      const [asked, most] = [requests.quantity(), hard.entry(`limits.${name}`).quantity()];
      if (asked && most && asked.compare(most) > 0) {
        yield invalid(
          requests,
          `the quota for requests of \`${name}\` is ${asked}, but their limits may total only ${most}`,
        );
      }
    }
  },
});
