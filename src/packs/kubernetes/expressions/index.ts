import { type Context, defineRule, type Rule } from "../../../admission/rule.ts";
import { type Environment, kubernetesFunctions } from "../../../cel/environment.ts";
import { estimateCost } from "../../../cel/estimate.ts";
import { CompileFault } from "../../../cel/faults.ts";
import { QUANTITY } from "../../../cel/library/quantities.ts";
import { compile, MAX_EVALUATION_COST, notCompiled } from "../../../cel/program.ts";
import { ANY, BOOL, mapType, recordType, STRING, type Type } from "../../../cel/types.ts";
import type { Field } from "../../../field/field.ts";
import { forbidden, type Problem, required, tooLong } from "../../../field/problem.ts";
import { isOn } from "../gates.ts";
import {
  DeviceClass,
  type DeviceSelector,
  MutatingWebhookConfiguration,
  type ResourceClaimSpec,
  ResourceClaimTemplate,
  ResourceResourceClaim,
  ValidatingWebhookConfiguration,
} from "../kinds.generated.ts";
import { POLICIES } from "../webhooks/policy-kinds.ts";
import { checkExpression, checkFault, formatCost } from "./check.ts";
import { compilePolicy } from "./policy.ts";
import { requestEnvironment } from "./request-environment.ts";

const MAX_SELECTOR_LENGTH = 10 * 1024;

/** A rule over the expressions of a kind. One that the stored object has already is not judged again. */
function overExpressions<T>(
  info: Pick<Rule<T>, "id" | "summary" | "kind" | "upstream">,
  find: (object: Field<T>) => Field<string>[],
  check: (expression: Field<string>, context: Context<T>) => Problem[],
): Rule<T> {
  return defineRule<T>({
    ...info,
    effect: "refused",
    check(object, context) {
      const stored = new Set(context.old && find(context.old).map(({ value }) => value));
      return find(object).flatMap((expression) => (stored.has(expression.value) ? [] : check(expression, context)));
    },
  });
}

const matchConditions = overExpressions<ValidatingWebhookConfiguration>(
  {
    id: "kubernetes/match-condition-expression",
    upstream: { function: "validateMatchConditions" },
    kind: [ValidatingWebhookConfiguration, MutatingWebhookConfiguration],
    summary: "A webhook's match condition is CEL that compiles to a boolean.",
  },
  (configuration) =>
    configuration
      .get("webhooks")
      .items()
      .flatMap((webhook) => webhook.get("matchConditions").items())
      .map((condition) => condition.get("expression")),
  (field, context) => {
    if (!field.value?.trim()) return [required(field, "a match condition needs an `expression`")];
    const program = compile(field.value, requestEnvironment(), BOOL);
    return program instanceof CompileFault
      ? checkFault(field, program, context)
      : checkExpression(field, program, context);
  },
);

const policyExpressions = defineRule({
  id: "kubernetes/admission-policy-expression",
  kind: POLICIES,
  effect: "refused",
  summary: "The expressions of an admission policy are CEL that compiles to the type that their place needs.",
  check(policy, context) {
    const { all, faults } = compilePolicy(policy);
    const stored = new Set(context.old && compilePolicy(context.old).all.map(({ field }) => field.value));
    return [
      ...faults
        // Our CEL lacks the literals of protobuf's own types.
        .filter(({ field }) => !/google\.protobuf\.\w+\s*\{/.test(field.value ?? ""))
        .flatMap(({ field, fault }) => checkFault(field, fault, context)),
      ...all.flatMap(({ field, program }) => (stored.has(field.value) ? [] : checkExpression(field, program, context))),
    ];
  },
});

/** With the sizes that the API bounds a device by. */
function deviceType({ target }: Context<unknown>): Type {
  const table = (longestKey: number, value: Type) => ({
    ...mapType({ ...STRING, size: longestKey }, value),
    size: 32,
    sizesFields: true,
  });
  const byDomain = (value: Type) => table(63, table(32, value));
  return recordType("device", {
    driver: { ...STRING, size: 63 },
    attributes: byDomain({ ...ANY, size: 64 }),
    capacity: byDomain(QUANTITY),
    ...(isOn("DRAConsumableCapacity", target) && { allowMultipleAllocations: BOOL }),
  });
}

export function checkDeviceSelector(field: Field<string>, context: Context<unknown>): Problem[] {
  const source = field.value ?? "";
  const bytes = Buffer.byteLength(source);
  if (bytes > MAX_SELECTOR_LENGTH)
    return [tooLong(field, `the expression has ${bytes} bytes, and ${MAX_SELECTOR_LENGTH} is the most`)];
  const device = deviceType(context);
  const environment: Environment = {
    variables: new Map([["device", device]]),
    functions: kubernetesFunctions(),
    binds: true,
  };
  const program = compile(source, environment, BOOL, ANY);
  if (program instanceof CompileFault) return [notCompiled(field, source, program)];
  const cost = estimateCost(program.checked, device);
  if (cost <= MAX_EVALUATION_COST) return checkExpression(field, program, context);
  const message = `the estimated cost is ${formatCost(cost)}, and ${formatCost(MAX_EVALUATION_COST)} is the most`;
  return [forbidden(field, message, { help: "nest fewer macros, and test with `has(…)` rather than `orValue(…)`" })];
}

const expressionsIn = (selectors: Field<readonly DeviceSelector[]>) =>
  selectors.items().flatMap((selector) => (selector.value?.cel ? [selector.get("cel").get("expression")] : []));

const claimExpressions = (spec: Field<ResourceClaimSpec>) =>
  spec
    .get("devices")
    .get("requests")
    .items()
    .flatMap((request) => [request.get("exactly"), ...request.get("firstAvailable").items()])
    .flatMap((request) => expressionsIn(request.get("selectors")));

const selectorRule = <T>(
  subject: string,
  kind: Rule<T>["kind"],
  owner: string,
  find: (object: Field<T>) => Field<string>[],
) =>
  overExpressions<T>(
    {
      id: `kubernetes/${subject}-expression`,
      kind,
      summary: `A ${owner}'s device selector is CEL that compiles to a boolean, within the cost limit.`,
    },
    find,
    checkDeviceSelector,
  );

export const expressionRules: readonly Rule[] = [
  matchConditions,
  selectorRule("device-class", DeviceClass, "DeviceClass", (object) =>
    expressionsIn(object.get("spec").get("selectors")),
  ),
  selectorRule("resource-claim", ResourceResourceClaim, "ResourceClaim", (claim) =>
    claimExpressions(claim.get("spec")),
  ),
  selectorRule("claim-template", ResourceClaimTemplate, "ResourceClaimTemplate", (template) =>
    claimExpressions(template.get("spec").get("spec")),
  ),
  policyExpressions,
];
