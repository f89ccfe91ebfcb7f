import { expect, test } from "vitest";
import { flatten } from "../../../src/admission/children.ts";
import { builtInPacks } from "../../../src/packs/index.ts";
import { lws } from "../../../src/packs/lws/index.ts";
import { finds, outcomeOf, rulesOf } from "../../support/rules.ts";
import { podTemplate, requesting, leaderWorkerSet as set } from "../../support/workloads.ts";

const { testRuleOf } = rulesOf(lws);
const T = "spec.leaderWorkerTemplate";
const U = "spec.rolloutStrategy.rollingUpdateConfiguration";
const S = `${T}.subGroupPolicy.subGroupSize`;
const EXCLUSIVE = "leaderworkerset.sigs.k8s.io/exclusive-topology";
const OF_SUBGROUP = "leaderworkerset.sigs.k8s.io/subgroup-exclusive-topology";

const rollout = (replicas, rollingUpdateConfiguration) => ({
  replicas,
  rolloutStrategy: { rollingUpdateConfiguration },
});
const subgroups = (subGroupSize, more = {}) => set({ subGroupPolicy: { subGroupSize, ...more } });
const annotated = (key, value, group = {}) => set(group, {}, { annotations: { [key]: value } });
const withCpu = (cpu) => set({ workerTemplate: podTemplate(requesting({ cpu })) });

testRuleOf("decodable", {
  allowed: { small: set() },
  denied: { "beyond 32 bits": finds(set({ size: 2 ** 31 }), `${T}.size`) },
});
testRuleOf("huge-exponent", {
  allowed: { small: withCpu("1e-3") },
  denied: { huge: finds(withCpu("1e-999999999"), `${T}.workerTemplate.spec.containers[0].resources.requests.cpu`) },
});
testRuleOf("name", {
  allowed: { "a label": set() },
  denied: { "a dot": finds(set({}, {}, { name: "llama-3.1" }), "metadata.name") },
});
testRuleOf("size", {
  allowed: { "only a leader": set({ size: 1 }) },
  denied: {
    none: finds(set({ size: 0 }), `${T}.size`),
    "2³¹ pods": finds(set({ size: 65536 }, { replicas: 32768 }), "spec.replicas"),
  },
});

testRuleOf("rollout", {
  allowed: {
    "a quarter of 4": set({}, rollout(4, { maxUnavailable: "25%" })),
    "a surge that rounds up": set({}, rollout(3, { maxUnavailable: 0, maxSurge: "1%" })),
    "no replicas": set({}, rollout(0, { maxUnavailable: 0 })),
  },
  denied: {
    "a quarter of 3": finds(set({}, rollout(3, { maxUnavailable: "25%" })), `${U}.maxUnavailable`),
    "a quoted count": finds(set({}, rollout(3, { maxSurge: "1" })), `${U}.maxSurge`),
    "a negative partition": finds(set({}, rollout(3, { partition: -1 })), `${U}.partition`),
  },
});

testRuleOf("subgroup-panic", {
  allowed: { "a size": subgroups(2) },
  denied: {
    "a size of 0": finds(subgroups(0), S),
    "no size": finds(set({ subGroupPolicy: {} }), `${S} Required`),
    "stored without one": finds({ object: subgroups(2), old: set({ subGroupPolicy: {} }) }, S),
  },
});
testRuleOf("subgroup-size", {
  allowed: { "divides the pods": subgroups(2), "divides the workers": subgroups(3) },
  denied: {
    "above the group": finds(subgroups(5), S),
    "divides neither": finds(set({ size: 8, subGroupPolicy: { subGroupSize: 3 } }), S),
    "without the leader": finds(subgroups(2, { subGroupPolicyType: "LeaderExcluded" }), S),
  },
});
testRuleOf("subgroup-topology", {
  allowed: { "with subgroups": annotated(OF_SUBGROUP, "rack", { subGroupPolicy: { subGroupSize: 2 } }) },
  denied: { without: finds(annotated(OF_SUBGROUP, "rack"), `metadata.annotations[${OF_SUBGROUP}]`) },
});
testRuleOf("subgroup-change", {
  allowed: { kept: { object: subgroups(2), old: subgroups(2) } },
  denied: {
    resized: finds({ object: subgroups(4), old: subgroups(2) }, S),
    added: finds({ object: subgroups(2), old: set() }, S),
  },
});

testRuleOf("topology-key", {
  allowed: { "a key": annotated(EXCLUSIVE, "example.com/rack") },
  denied: { "a pair": finds(annotated(EXCLUSIVE, "rack=a"), `metadata.annotations[${EXCLUSIVE}]`) },
});

const claiming = (storage, spec = {}) =>
  set({
    volumeClaimTemplates: [{ metadata: { name: "cache" }, spec: { resources: { requests: { storage } }, ...spec } }],
  });
const cloned = claiming("1Gi", { dataSource: { apiGroup: "", kind: "PersistentVolumeClaim", name: "model" } });
testRuleOf("dropped-claim-field", {
  allowed: { "a class": claiming("1Gi", { storageClassName: "fast" }) },
  denied: { "a source": finds(cloned, `${T}.volumeClaimTemplates[0].spec.dataSource`) },
});
testRuleOf("claims-change", {
  allowed: {
    "the same size": { object: claiming("1024Mi"), old: claiming("1Gi") },
    "a dropped field": { object: cloned, old: claiming("1Gi") },
  },
  denied: { larger: finds({ object: claiming("2Gi"), old: claiming("1Gi") }, `${T}.volumeClaimTemplates`) },
});

const disaggregated = (first = {}, spec = {}) => ({
  apiVersion: "disaggregatedset.x-k8s.io/v1",
  kind: "DisaggregatedSet",
  metadata: { name: "llm" },
  spec: {
    roles: [
      { name: "prefill", spec: set().spec, ...first },
      { name: "decode", spec: set().spec },
    ],
    ...spec,
  },
});
const roleWith = (spec, more = {}) => ({ spec: set({}, spec).spec, ...more });
const EXTERNAL = { scaling: { mode: "External" } };
const placement = (topology) => ({ placementPolicy: { type: "ExclusiveSlice", topology } });

testRuleOf("role-replicas", {
  allowed: { "all have some": disaggregated(), "one is external": disaggregated(roleWith({ replicas: 0 }, EXTERNAL)) },
  denied: { "one has none": finds(disaggregated(roleWith({ replicas: 0 })), "spec") },
});
testRuleOf("role-rollout", {
  allowed: { "a surge": disaggregated(roleWith(rollout(2, { maxSurge: 1 }))) },
  denied: {
    "a partition": finds(
      disaggregated(roleWith(rollout(2, { partition: 1 }))),
      `spec.roles[0].${U}.partition Forbidden`,
    ),
    "both 0": finds(disaggregated(roleWith(rollout(2, { maxUnavailable: 0 }))), `spec.roles[0].${U}.maxUnavailable`),
  },
});
testRuleOf("placement", {
  allowed: { "a topology": disaggregated({}, placement("rack")) },
  denied: {
    none: finds(disaggregated({}, placement("")), "spec.placementPolicy.topology Required"),
    "also exclusive": finds(
      disaggregated({ metadata: { annotations: { [EXCLUSIVE]: "rack" } } }, placement("rack")),
      `spec.roles[0].metadata.annotations[${EXCLUSIVE}] Forbidden`,
    ),
  },
});
testRuleOf("external-role", {
  allowed: { "one slice": disaggregated(EXTERNAL) },
  denied: {
    "two slices": finds(disaggregated(EXTERNAL, { slices: 2 }), "spec.slices Forbidden"),
    "a long name": finds({ ...disaggregated(EXTERNAL), metadata: { name: "a".repeat(246) } }, "spec.roles[0].name"),
  },
});
testRuleOf("ignored-replicas", {
  allowed: { "the default": disaggregated(EXTERNAL) },
  denied: { two: finds(disaggregated(roleWith({ replicas: 2 }, EXTERNAL)), "spec.roles[0].spec.replicas") },
});

const outcome = (object) => outcomeOf({ object }, builtInPacks);

test("each replica is a leader and its workers", () => {
  const pods = flatten(outcome(set({}, { replicas: 3 })).children()).filter(({ object }) => object.kind === "Pod");
  expect(pods.map(({ role, count }) => `${count} ${role}`)).toEqual(["3 leader", "9 worker"]);
});

test("a role meets the rules of the set that is made from it, as warnings", () => {
  const { findings } = outcome(disaggregated({ spec: subgroups(0).spec }));
  expect(findings).toMatchObject([
    { rule: "lws/subgroup-panic", severity: "warning", path: ["spec", "roles", 0, ...S.split(".")] },
  ]);
});

test("the rewrite of a set turns an absent list into a null that is refused", () => {
  const { findings } = outcome(set({ workerTemplate: podTemplate({ volumes: [{ name: "a", projected: {} }] }) }));
  expect(findings).toMatchObject([{ rule: "lws/defaults", severity: "error" }]);
});
