import { expect, test } from "vitest";
import { builtInPacks } from "../../../src/packs/index.ts";
import { kai } from "../../../src/packs/kai/index.ts";
import { finds, outcomeOf, rulesOf } from "../../support/rules.ts";
import { container, kaiQueue as queue } from "../../support/workloads.ts";

const { testRuleOf } = rulesOf(kai);
const G = "spec.subGroups";
const A = "metadata.annotations";

testRuleOf("decodable", {
  allowed: { hours: queue("a", { reclaimMinRuntime: "24h" }) },
  denied: { days: finds(queue("a", { reclaimMinRuntime: "1d" }), "spec.reclaimMinRuntime") },
});
testRuleOf("queue-resources", {
  allowed: { given: queue("a") },
  denied: { absent: finds({ spec: {} }, "spec.resources Required") },
});

const below = (name, parentQueue) => queue(name, { parentQueue });
testRuleOf("queue-cycle", {
  allowed: { "a child": { object: below("vision", "research"), existing: [queue("research")] } },
  denied: {
    "its own parent": finds(below("vision", "vision"), "spec.parentQueue"),
    "closes a cycle": finds(
      { object: below("a", "b"), existing: [below("b", "c"), below("c", "a")] },
      "spec.parentQueue",
    ),
  },
});
testRuleOf("missing-parent", {
  allowed: { found: { object: below("vision", "research"), existing: [queue("research")] }, unknown: below("a", "b") },
  denied: {
    misspelt: finds({ object: below("vision", "reserch"), existing: [queue("research")] }, "spec.parentQueue NotFound"),
  },
});

const limited = (gpu) => queue("a", { resources: { ...queue("a").spec.resources, gpu } });
testRuleOf("absent-limit", {
  allowed: { "a limit": limited({ quota: 4, limit: 8 }), "no GPUs": limited({}) },
  denied: {
    "a quota alone": finds(limited({ quota: 4 }), "spec.resources.gpu.limit Required"),
    "only GPUs": finds(
      queue("a", { resources: { gpu: { limit: 8 } } }),
      "spec.resources.cpu.limit Required",
      "spec.resources.memory.limit Required",
    ),
  },
});

const group = (subGroups, spec = {}) => ({ spec: { subGroups, ...spec } });
const leaf = (name, parent?) => ({ name, minMember: 1, ...(parent && { parent }) });
testRuleOf("subgroup-tree", {
  allowed: { "a parent listed later": group([leaf("a", "all"), { name: "all" }]) },
  denied: {
    "no such parent": finds(group([leaf("a", "all")]), `${G}[0].parent NotFound`),
    "a cycle": finds(group([leaf("a", "b"), leaf("b", "a")]), `${G}[0].parent`),
    twice: finds(group([leaf("a"), leaf("a")]), `${G}[1].name Duplicate`),
  },
});
const counted = group([leaf("all"), leaf("a", "all")]);
testRuleOf("group-minimum", {
  allowed: { "a leaf": group([leaf("a")]) },
  denied: {
    "a leaf without members": finds(group([{ name: "a" }]), `${G}[0].minMember Required`),
    both: finds(group([leaf("a")], { minMember: 1, minSubGroup: 1 }), "spec.minSubGroup Forbidden"),
    "a parent's members": { object: counted, causes: [{ field: `${G}[0].minMember`, severity: "error" }] },
    "the same, in an update": {
      object: counted,
      old: counted,
      causes: [{ field: `${G}[0].minMember`, severity: "warning" }],
    },
  },
});
testRuleOf("too-few-subgroups", {
  allowed: { all: group([leaf("a")], { minSubGroup: 1 }) },
  denied: {
    "one more": finds(group([leaf("a")], { minSubGroup: 2 }), "spec.minSubGroup"),
    "in a subgroup": finds(group([{ name: "all", minSubGroup: 2 }, leaf("a", "all")]), `${G}[0].minSubGroup`),
  },
});

const topology = (...levels) => ({
  spec: { levels: levels.map(([nodeLabel, alias]) => ({ nodeLabel, ...(alias && { alias }) })) },
});
const HOST = ["kubernetes.io/hostname"];
testRuleOf("topology-levels", {
  allowed: {
    "the host last": topology(["rack"], HOST),
    "a new alias": { object: topology(["rack", "r"]), old: topology(["rack"]) },
  },
  denied: {
    "the host first": finds(topology(HOST, ["rack"]), "spec.levels"),
    changed: finds({ object: topology(["zone"]), old: topology(["rack"]) }, "spec.levels"),
  },
});
testRuleOf("topology-alias", {
  allowed: { distinct: topology(["example.com/rack", "rack"]) },
  denied: { "its own label": finds(topology(["rack", "rack"]), "spec.levels[0].alias") },
});

const pod = (annotations, spec = {}, metadata = {}) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name: "notebook", annotations, ...metadata },
  spec: { schedulerName: "kai-scheduler", containers: [container()], ...spec },
});
const config = (spec) => [{ apiVersion: "kai.scheduler/v1", kind: "Config", metadata: { name: "kai-config" }, spec }];
const HALF = { "gpu-fraction": "0.5" };
const WHOLE = { "gpu-fraction": "1" };

testRuleOf("share-amount", {
  allowed: {
    half: pod(HALF),
    "an exponent": pod({ "gpu-fraction": "25e-2" }),
    "another scheduler": pod(WHOLE, { schedulerName: "default-scheduler" }),
    "KAI's own namespace": pod(WHOLE, {}, { namespace: "kai-scheduler" }),
    "a pod that is not selected": {
      object: pod(WHOLE),
      existing: config({ global: { podLabelSelector: { a: "b" } } }),
    },
  },
  denied: {
    whole: finds(pod(WHOLE), `${A}.gpu-fraction`),
    hexadecimal: finds(pod({ "gpu-fraction": "0x1p-1" }), `${A}.gpu-fraction`),
    "a unit": finds(pod({ "gpu-memory": "2Gi" }), `${A}.gpu-memory`),
    "2⁶⁴": finds(pod({ "gpu-memory": String(2n ** 64n) }), `${A}.gpu-memory`),
  },
});
testRuleOf("share-combination", {
  allowed: { "MPS with a share": pod({ ...HALF, mps: "true" }) },
  denied: {
    "beside a whole GPU": finds(
      pod(HALF, { containers: [container({ resources: { limits: { "nvidia.com/gpu": 0 } } })] }),
      `${A}.gpu-fraction Forbidden`,
    ),
    "MPS alone": finds(pod({ mps: "true" }), `${A}.mps Forbidden`),
  },
});
testRuleOf("sharing-off", {
  allowed: { on: { object: pod(HALF), existing: config({ admission: { gpuSharing: true } }) }, "no Config": pod(HALF) },
  denied: { "off by default": finds({ object: pod(HALF), existing: config({}) }, `${A}.gpu-fraction Forbidden`) },
});
testRuleOf("share-overflow", {
  allowed: { small: pod({ "gpu-memory": "2048" }) },
  denied: { "2⁶³": finds(pod({ "gpu-memory": String(2n ** 63n) }), `${A}.gpu-memory`) },
});

test("a share is wired into the container that the pod names", () => {
  const named = pod(
    { ...HALF, "gpu-fraction-container-name": "warm" },
    { initContainers: [container({ name: "warm" })] },
  );
  const { object, findings } = outcomeOf({ object: named }, builtInPacks);
  expect(findings).toEqual([]);
  expect(object.spec).toMatchObject({
    runtimeClassName: "nvidia",
    initContainers: [{ envFrom: [{ configMapRef: { name: "notebook-xxxxxxx-shared-gpu-i0-evar" } }] }],
  });
});

test.each([
  ["a container that is not there", pod({ ...HALF, "gpu-fraction-container-name": "mian" })],
  ["only a generated name", { ...pod(HALF), metadata: { generateName: "a-", annotations: HALF } }],
])("a share cannot be wired with %s", (_, object) => {
  expect(outcomeOf({ object }, builtInPacks).findings).toMatchObject([{ rule: "kai/share-wiring", severity: "error" }]);
});
