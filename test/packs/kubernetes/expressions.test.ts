import { expressionRules } from "../../../src/packs/kubernetes/expressions/index.ts";
import { testRule } from "../../support/rules.ts";

const [matchConditions, deviceClass, claim, template, policy] = expressionRules;

const allowing = (build, expressions: string[]) => Object.fromEntries(expressions.map((text) => [text, build(text)]));
const denying = (build, field: string, reasons: Record<string, string>) =>
  Object.fromEntries(
    Object.entries(reasons).map(([text, reason]) => [
      JSON.stringify(text.slice(0, 80)),
      { object: build(text), causes: [{ field, reason: `FieldValue${reason}` }] },
    ]),
  );

const hook = (expression: string) => ({ webhooks: [{ matchConditions: [{ name: "a", expression }] }] });

testRule(matchConditions, {
  allowed: {
    ...allowing(hook, [
      "object.spec.replicas > oldObject.spec.replicas",
      "!request.dryRun && request.namespace == 'a' && request.options.a == 1",
      "request.userInfo.extra['a'][0] == request.requestKind.group",
      "namespaceObject.metadata.labels.a == namespaceObject.metadata.UID",
      "authorizer.requestResource.check('a').allowed()",
      "authorizer.group('').resource('a').subresource('s').namespace('n').name('x').fieldSelector('a').labelSelector('b').check('a').errored()",
      "authorizer.serviceAccount('a', 'b').path('/').check('get').reason() == authorizer.path('/').check('get').error()",
      "object.a.all(x, object.b.all(y, x.matches(y)))",
    ]),
    "one that is stored already": { object: hook("1"), old: hook("1") },
  },
  denied: {
    ...denying(hook, "webhooks[0].matchConditions[0].expression", {
      " ": "Required",
      "request.name ==": "Invalid",
      "object.enabled": "Invalid",
      "params.a == 1": "Invalid",
      "request.uid == 'a'": "Invalid",
      "[object.a, 'a'] == []": "Invalid",
      "cel.bind(x, true, x)": "Invalid",
      "[1].sort() == [1]": "Invalid",
    }),
    "in a mutating webhook": {
      object: { kind: "MutatingWebhookConfiguration", ...hook("1") },
      causes: [{ field: "webhooks[0].matchConditions[0].expression" }],
    },
  },
});

const selecting = (expression: string) => ({ selectors: [{ cel: { expression } }] });
const classWith = (expression: string) => ({ spec: selecting(expression) });
const nested = (depth: number) => `${"device.attributes.all(a, ".repeat(depth)}true${")".repeat(depth)}`;

testRule(deviceClass, {
  allowed: {
    ...allowing(classWith, [
      "device.driver == 'gpu.example.com'",
      "device.attributes['a'].healthy",
      "device.attributes['a'].version.isGreaterThan(semver('1.0.0'))",
      "device.capacity['a'].memory.compareTo(quantity('40Gi')) >= 0",
      "cel.bind(x, device.attributes['a'], x.model.matches('a'))",
      nested(3),
    ]),
    "a field behind its gate": {
      object: classWith("device.allowMultipleAllocations"),
      target: { featureGates: { DRAConsumableCapacity: true } },
    },
  },
  denied: denying(classWith, "spec.selectors[0].cel.expression", {
    "": "Invalid",
    "device.driver": "Invalid",
    "dyn(1)": "Invalid",
    "device.name == 'a'": "Invalid",
    "device.allowMultipleAllocations": "Invalid",
    "device.capacity['a'].memory > 1": "Invalid",
    "device.attributes['a'].b.all(x, x > 0)": "Invalid",
    "device.attributes['a'].?b.orValue('').matches('a')": "Forbidden",
    [nested(4)]: "Forbidden",
    [`true${" ".repeat(10_237)}`]: "TooLong",
  }),
});

const spec = {
  devices: { requests: [{ exactly: selecting("1") }, { firstAvailable: [selecting("true"), selecting("1")] }] },
};
const causesUnder = (root: string) =>
  ["[0].exactly", "[1].firstAvailable[1]"].map((at) => ({
    field: `${root}.devices.requests${at}.selectors[0].cel.expression`,
  }));

testRule(claim, { denied: { "in both kinds of request": { object: { spec }, causes: causesUnder("spec") } } });
testRule(template, {
  denied: { "in both kinds of request": { object: { spec: { spec } }, causes: causesUnder("spec.spec") } },
});

const validating = (expression: string) => ({
  spec: {
    paramKind: { apiVersion: "v1", kind: "ConfigMap" },
    variables: [{ name: "a", expression: "true" }],
    validations: [{ expression }],
  },
});
const NEWER = "[1].all(i, v, v > 0)";
const ON_1_30 = { releases: { kubernetes: 30 } };

testRule(policy, {
  allowed: {
    ...allowing(validating, [
      "variables.a",
      "google.protobuf.Duration{seconds: 1} > duration('0s')",
      "[params.a, dyn('b')].all(i, v, v != object.?c.orValue(''))",
      " ",
    ]),
    "one that is stored already": { object: validating(NEWER), old: validating(NEWER), target: ON_1_30 },
  },
  denied: {
    ...denying(validating, "spec.validations[0].expression", { "variables.b": "Invalid", "'a'": "Invalid" }),
    "parameters without a `paramKind`": {
      object: { spec: { validations: [{ expression: "params.a == 1" }] } },
      causes: [{ field: "spec.validations[0].expression" }],
    },
    "a function that the release lacks": {
      object: validating(NEWER),
      target: ON_1_30,
      causes: [{ field: "spec.validations[0].expression" }],
    },
    "wherever it stands": {
      object: {
        spec: {
          matchConditions: [{ expression: "a ==" }],
          variables: [{ expression: "has(a)" }],
          validations: [{ expression: "a = 1", messageExpression: "'a" }],
          auditAnnotations: [{ valueExpression: "(a" }],
        },
      },
      causes: [
        { field: "spec.matchConditions[0].expression" },
        { field: "spec.variables[0].expression" },
        { field: "spec.validations[0].expression" },
        { field: "spec.validations[0].messageExpression" },
        { field: "spec.auditAnnotations[0].valueExpression" },
      ],
    },
  },
});
