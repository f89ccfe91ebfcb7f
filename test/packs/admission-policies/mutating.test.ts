import { expect, test } from "vitest";
import { Allowance } from "../../../src/packs/admission-policies/allowance.ts";
import { kubernetes } from "../../../src/packs/kubernetes/index.ts";
import { finds, rulesOf } from "../../support/rules.ts";
import { checkText } from "../../support/usher.ts";
import { configMap, mutating, pod, validating } from "./support.ts";

const { testRuleOf } = rulesOf(kubernetes);
const target = { apiVersions: ["admissionregistration.k8s.io/v1beta1"] };
const [policy, binding] = mutating("pods", "Object{}");
const edited = (object, spec: object) => ({ target, object: { ...object, spec: { ...object.spec, ...spec } } });

testRuleOf("mutating-policy", {
  allowed: { "has a patch": edited(policy, {}) },
  denied: {
    "does not say whether it runs twice": finds(
      edited(policy, { reinvocationPolicy: null }),
      "spec.reinvocationPolicy Required",
    ),
  },
});

testRuleOf("mutating-policy-binding", {
  allowed: { "names its policy": edited(binding, {}) },
  denied: { "names none": finds(edited(binding, { policyName: null }), "spec.policyName Required") },
});

const described = ({ findings }) => findings.map(({ severity, rule, field }) => `${severity} ${rule} ${field}`);
const perhaps = { matchResources: { namespaceSelector: { matchLabels: { env: "prod" } } } };

test("a patch that does not apply denies", async () => {
  const existing = mutating("configmaps", "[JSONPatch{op: 'remove', path: '/data/debug'}]");
  expect(described(await checkText([configMap({ a: "b" })], { existing }))).toEqual([
    "error admission-policies/mutation ",
  ]);
});

test("a mutation that may happen lowers the errors that it could mend, and no others", async () => {
  const existing = mutating("pods", "[JSONPatch{op: 'replace', path: '/spec/dnsPolicy', value: 'Default'}]", perhaps);
  const object = pod({ dnsPolicy: "Any", hostname: "A_B", containers: [{ name: "a", image: "a:1" }] });
  const { findings } = await checkText([object], { existing });
  expect(Object.fromEntries(findings.map(({ field, severity }) => [field, severity]))).toEqual({
    "spec.dnsPolicy": "warning",
    "spec.hostname": "error",
  });
});

test("a label that a mutation may add does not count as missing", async () => {
  const existing = [
    ...mutating("configmaps", "Object{metadata: Object.metadata{labels: {'owner': 'ops'}}}", perhaps),
    ...validating("configmaps", "object.metadata.labels.owner == 'ops'"),
  ];
  expect(described(await checkText([configMap({})], { existing }))).toEqual([]);
});

test("a patch that doubles the object again and again is cut short", async () => {
  const copies = Array.from({ length: 60 }, (_, i) => `JSONPatch{op: 'copy', from: '/data', path: '/data/k${i}'}`);
  const { findings, status } = await checkText([configMap({ a: "b" })], {
    existing: mutating("configmaps", `[${copies}]`),
  });
  expect([status, findings[0].reason]).toEqual([0, "InternalError"]);
});

test("while the allowance is overdrawn, only a dear policy is left out", () => {
  const [allowance, dear, cheap, meter] = [new Allowance(), {}, {}, { worked: 0 }];
  const run = (policy: object, steps: number) => allowance.spend(policy, meter as never, () => (meter.worked += steps));
  run(cheap, 100);
  run(dear, 29_000_000);
  expect(allowance.covers(dear)).toBe(true);
  run(dear, 1_050_000);
  expect([allowance.covers(dear), allowance.covers(cheap)]).toEqual([false, true]);
  allowance.replenish();
  expect(allowance.covers(dear)).toBe(true);
});
