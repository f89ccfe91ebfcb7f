import { describe, expect, test } from "vitest";
import { admissionPolicies } from "../../../src/packs/admission-policies/index.ts";
import { finds, rulesOf } from "../../support/rules.ts";
import { checkText } from "../../support/usher.ts";
import { configMap, pod, validating } from "./support.ts";

const { testRuleOf } = rulesOf(admissionPolicies);
const under = (existing: object[], data: object) => ({ object: configMap(data), existing });
const isQuiet = "object.data.debug == 'off'";
const selecting = (matchLabels: object) => ({ matchResources: { namespaceSelector: { matchLabels } } });
const withParams = { paramKind: { apiVersion: "v1", kind: "Secret" }, validations: [{ expression: isQuiet }] };
const paramRef = (parameterNotFoundAction: string) => ({ paramRef: { name: "limits", parameterNotFoundAction } });

testRuleOf("denied", {
  allowed: {
    "the validation holds": under(validating("configmaps", isQuiet), { debug: "off" }),
    "the namespace's labels are not known": under(validating("configmaps", isQuiet, selecting({ env: "prod" })), {}),
    "the parameter may be missing, which allows": under(validating("configmaps", withParams, paramRef("Allow")), {}),
    "a kind with no CRD may have a default": {
      object: { apiVersion: "example.com/v1", kind: "Widget", metadata: { namespace: "a" }, spec: {} },
      existing: validating("widgets", "object.spec.mode == 'slow'"),
    },
  },
  denied: {
    "the validation is false": finds(under(validating("configmaps", isQuiet), { debug: "on" }), "data.debug"),
    "the namespace is selected by its name": finds(
      under(validating("configmaps", isQuiet, selecting({ "kubernetes.io/metadata.name": "default" })), {
        debug: "on",
      }),
      "data.debug",
    ),
    "it is denied with the parameter and without": finds(
      under(validating("configmaps", withParams, paramRef("Deny")), { debug: "on" }),
      "data.debug",
    ),
    "a kind with no CRD has a value": finds(
      {
        object: { apiVersion: "example.com/v1", kind: "Widget", metadata: { namespace: "a" }, spec: { mode: "fast" } },
        existing: validating("widgets", "object.spec.mode == 'slow'"),
      },
      "spec.mode",
    ),
  },
});

const warning = validating("configmaps", isQuiet, { validationActions: ["Warn"] });
testRuleOf("warned", {
  allowed: { "the validation holds": under(warning, { debug: "off" }) },
  denied: { "the validation is false": finds(under(warning, { debug: "on" }), "data.debug") },
});

const isAdmin = "request.userInfo.username == 'admin'";
const excusing = {
  matchConditions: [{ name: "others", expression: `!(${isAdmin})` }],
  validations: [{ expression: isQuiet }],
};
testRuleOf("depends-on-user", {
  allowed: {
    "anyone may apply it": under(validating("configmaps", `${isQuiet} || ${isAdmin}`), { debug: "off" }),
    "the policy is about the user alone": under(validating("configmaps", isAdmin), { debug: "on" }),
  },
  denied: {
    "only one user may apply it": finds(
      under(validating("configmaps", `${isQuiet} || ${isAdmin}`), { debug: "on" }),
      "data.debug",
    ),
    "a condition excuses one user": finds(under(validating("configmaps", excusing), { debug: "on" }), "data.debug"),
  },
});

testRuleOf("not-run", {
  allowed: { "the policy compiles": under(validating("configmaps", isQuiet), { debug: "off" }) },
  denied: {
    "the policy does not compile": finds(under(validating("configmaps", "self.data == {}"), {}), " InternalError"),
  },
});

describe("a denial points at the field on which the result turned", () => {
  const containers = [
    { name: "a", image: "ours/a:1" },
    { name: "b", image: "theirs/b:1" },
    { name: "c", image: "ours/c:1" },
  ];
  const variables = [
    { name: "all", expression: "object.spec.containers + object.spec.?initContainers.orValue([])" },
    { name: "images", expression: "object.spec.containers.map(c, c.image)" },
  ];
  test.each([
    ["object.spec.containers.all(c, c.image.startsWith('ours/'))", "spec.containers[1].image"],
    ["!object.spec.containers.exists(c, c.image.startsWith('theirs/'))", "spec.containers[1].image"],
    ["variables.all.all(c, c.image.startsWith('ours/')) || object.metadata.name == 'x'", "spec.containers[1].image"],
    ["variables.images.all(image, image.startsWith('ours/'))", "spec.containers"],
    ["object.spec.containers.exists(c, c.name == 'proxy')", "spec.containers"],
    ["object.spec.containers[0].image != '' && has(object.spec.hostname)", "spec.hostname"],
    ["object.spec.containers[2].name == 'c' ? object.spec.restartPolicy == 'Never' : true", "spec.restartPolicy"],
    ["request.operation == 'UPDATE'", ""],
  ])("%s", async (expression, field) => {
    const existing = validating("pods", { variables, validations: [{ expression }] });
    const { findings } = await checkText([pod({ containers })], { existing });
    expect(findings.map((found) => found.field)).toEqual([field]);
  });
});

describe("the message", () => {
  const messageFor = async (validation: object, object: object = configMap({ debug: "on" })) => {
    const existing = validating("*", { validations: [{ expression: "false", ...validation }] });
    return (await checkText([object], { existing })).findings[0].message;
  };

  test("is computed, and names the policy and its file", async () => {
    const message = await messageFor({ message: "plain", messageExpression: "'debug is ' + object.data.debug" });
    expect(message).toMatch(/^the policy `rule` \(.*existing\.yaml\) denies it: debug is on$/);
  });

  test.each(["'two\\nlines'", "' '", "string(object.data.other)", "request.userInfo.username"])(
    "is the plain one in place of %s",
    async (messageExpression) => {
      expect(await messageFor({ message: "plain", messageExpression })).toMatch(/: plain$/);
    },
  );

  test("never holds a Secret's data", async () => {
    const secret = { apiVersion: "v1", kind: "Secret", metadata: { name: "key" }, data: { key: "aHVzaA==" } };
    expect(await messageFor({ messageExpression: "string(object.data.key)" }, secret)).not.toContain("aHVzaA");
    expect(await messageFor({ expression: "int(object.data.key) == 1" }, secret)).not.toContain("aHVzaA");
  });
});

test("a policy and its parameter among the inputs judge the other inputs, and a workload's pods", async () => {
  const spec = {
    paramKind: { apiVersion: "v1", kind: "ConfigMap" },
    validations: [{ expression: "object.spec.containers.all(c, c.image.startsWith(params.data.registry))" }],
  };
  const template = { spec: { restartPolicy: "Never", containers: [{ name: "a", image: "theirs/a:1" }] } };
  const job = { apiVersion: "batch/v1", kind: "Job", metadata: { name: "once" }, spec: { template } };
  const policy = validating("pods", spec, paramRef("Allow"));
  const { findings } = await checkText([job, ...policy, configMap({ registry: "ours/" }, "limits")]);
  expect(findings).toMatchObject([{ severity: "warning", field: "spec.template.spec.containers[0].image" }]);
});
