import { finds } from "../../support/rules.ts";
import { C0, C1, CONTAINER, clique, G0, group, set, setWith, T, testRuleOf } from "./fixtures.ts";

const POD = `${C0}.spec.podSpec`;
const named = (name, ...cliques) => set({ metadata: { name }, cliques: cliques.map((it) => clique(it)) });
const long = (length) => "x".repeat(length);

testRuleOf("no-cliques", {
  allowed: { one: setWith({}) },
  denied: { none: finds(set({ cliques: [] }), `${T}.cliques Required`) },
});

testRuleOf("termination-delay", {
  allowed: { "a nanosecond": set({ terminationDelay: "1ns" }) },
  denied: { zero: finds(set({ terminationDelay: "0" }), `${T}.terminationDelay`) },
});

testRuleOf("clique-metadata", {
  allowed: { sound: setWith({ labels: { "a.b/c": "d" }, annotations: { a: "any text" } }) },
  denied: {
    "a bad label": finds(setWith({ labels: { a: "b/c" } }), `${C0}.labels.a`),
    "too much text": finds(setWith({ annotations: { a: long(262_144) } }), `${C0}.annotations TooLong`),
  },
});

const roles = (...names) => set({ cliques: names.map((roleName, i) => clique(`c${i}`, { spec: { roleName } })) });
testRuleOf("duplicate-role", {
  allowed: { "any text": roles("", "A b") },
  denied: { "two empty ones": finds(roles("", ""), `${C1}.spec.roleName Duplicate`) },
});

const scaled = (minReplicas, maxReplicas) =>
  setWith({ spec: { replicas: 3, autoScalingConfig: { minReplicas, maxReplicas } } });
testRuleOf("clique-replicas", {
  allowed: { "the tightest bounds": scaled(2, 3), "a minimum above the replicas": scaled(4, 4) },
  denied: {
    negative: finds(setWith({ spec: { replicas: -1 } }), `${C0}.spec.replicas`, `${C0}.spec.minAvailable`),
    "none available": finds(setWith({ spec: { minAvailable: 0 } }), `${C0}.spec.minAvailable`),
    "a minimum below minAvailable": finds(scaled(1, 3), `${C0}.spec.autoScalingConfig.minReplicas`),
    "a maximum below the replicas": finds(scaled(2, 2), `${C0}.spec.autoScalingConfig.maxReplicas`),
    "a maximum below both": finds(scaled(4, 2), `${C0}.spec.autoScalingConfig.maxReplicas`),
  },
});

testRuleOf("no-replicas", {
  allowed: {
    "scaling down": { object: set({ replicas: 0 }), old: set() },
    "a set that is refused as empty": set({ replicas: 0, cliques: [] }),
  },
  denied: { "a new set": finds(set({ replicas: 0 }), "spec.replicas") },
});

const member = { labels: { "grove.io/podcliquescalinggroup-replica-index": "0" } };
testRuleOf("reserved-label", {
  allowed: { "a member": set({ cliques: [clique("a", member)], groups: [group("g", ["a"])] }) },
  denied: { standalone: finds(setWith(member), `${C0}.labels[grove.io/podcliquescalinggroup-replica-index]`) },
});

testRuleOf("name-form", {
  allowed: { "a group named as a clique": set({ groups: [group("a", ["a"])] }) },
  denied: {
    cliques: finds(named("s", " ", "B"), `${C0}.name Required`, `${C1}.name`),
    groups: finds(set({ groups: [group("", [])] }), `${G0}.name`),
    twice: finds(set({ groups: [group("g", []), group("g", [])] }), `${T}.podCliqueScalingGroups[1].name Duplicate`),
  },
});

const grouped = (length) => set({ groups: [group(long(length), ["a", "b"])] });
testRuleOf("name-length", {
  allowed: { standalone: named(long(44), "a"), grouped: grouped(40) },
  denied: {
    standalone: finds(named(long(45), "a", "b"), "metadata.name", `${C0}.name`, `${C1}.name`),
    grouped: finds(grouped(41), "metadata.name", `${G0}.name`, `${G0}.cliqueNames[0]`, `${G0}.cliqueNames[1]`),
  },
});

testRuleOf("name-unusable", {
  allowed: { "41 characters": named(long(41), "1a") },
  denied: {
    "42 characters": finds(named(long(42), "a"), "metadata.name"),
    "a leading digit": finds(named("7b", "a"), "metadata.name"),
    dots: finds(named("a.b", "c.d"), "metadata.name", `${C0}.name`),
  },
});

testRuleOf("name-ends-with-earlier", {
  allowed: { "the longer first": named("s", "prefill", "fill"), "a common start": named("s", "pre", "prefill") },
  denied: { "the shorter first": finds(named("s", "fill", "prefill"), `${C1}.name`) },
});

const autoscaled = clique("a", { spec: { autoScalingConfig: { maxReplicas: 2 } } });
testRuleOf("group-members", {
  allowed: { empty: set({ groups: [group("g", [])] }) },
  denied: {
    unknown: finds(set({ groups: [group("g", ["c"])] }), `${G0}.cliqueNames[0]`),
    twice: finds(set({ groups: [group("g", ["a", "a"])] }), `${G0}.cliqueNames[1] Duplicate`),
    autoscaled: finds(set({ cliques: [autoscaled], groups: [group("g", ["a"])] }), `${G0}.cliqueNames[0]`),
  },
});

const groupWith = (fields) => set({ groups: [group("g", ["a"], fields)] });
testRuleOf("group-replicas", {
  allowed: { equal: groupWith({ replicas: 2, minAvailable: 2, scaleConfig: {} }) },
  denied: {
    zero: finds(groupWith({ replicas: 0 }), `${G0}.replicas`, `${G0}.minAvailable`),
    "a low minimum": finds(groupWith({ scaleConfig: { minReplicas: 0 } }), `${G0}.scaleConfig.minReplicas`),
  },
});

testRuleOf("empty-group", {
  allowed: { "one member": groupWith({}) },
  denied: { none: finds(groupWith({ cliqueNames: [] }), `${G0}.cliqueNames`) },
});

testRuleOf("group-annotations", {
  allowed: { sound: groupWith({ annotations: { a: "b c" } }) },
  denied: { "a bad key": finds(groupWith({ annotations: { a_: "" } }), `${G0}.annotations.a_`) },
});

const cpu = (target) => ({ type: "Resource", resource: { name: "cpu", target } });
const measured = (metric) => groupWith({ scaleConfig: { maxReplicas: 1, metrics: [metric] } });
testRuleOf("autoscaler-refused", {
  allowed: { sound: measured(cpu({ type: "Utilization", averageUtilization: 80 })) },
  denied: {
    "no maximum": finds(groupWith({ scaleConfig: {} }), `${G0}.scaleConfig.maxReplicas`),
    "a metric with no goal": finds(
      measured(cpu({ type: "Utilization" })),
      `${G0}.scaleConfig.metrics[0].resource.target.averageUtilization Required`,
    ),
  },
});

const beside = (name) => set({ cliques: [autoscaled, clique("b")], groups: [group(name, ["b"], { scaleConfig: {} })] });
testRuleOf("autoscaler-shared", {
  allowed: { "named as its member": beside("b") },
  denied: { "named as an autoscaled clique": finds(beside("a"), `${G0}.name Duplicate`) },
});

const EXPLICIT = "CliqueStartupTypeExplicit";
const waiting = (a, b, cliqueStartupType = EXPLICIT) =>
  set({
    cliqueStartupType,
    cliques: [clique("a", { spec: { startsAfter: a } }), clique("b", { spec: { startsAfter: b } })],
  });
const AFTER = `${C0}.spec.startsAfter`;
testRuleOf("starts-after", {
  allowed: { "a later clique": waiting(["b"], []), "another type": waiting(["a"], [], "CliqueStartupTypeInOrder") },
  denied: {
    "blank, itself and unknown": finds(
      waiting([" ", "a", "c"], []),
      `${AFTER}[0] Required`,
      `${AFTER}[1]`,
      `${AFTER}[2]`,
    ),
    twice: finds(waiting(["b", "b"], []), `${AFTER}[1] Duplicate`),
    "a cycle": finds(waiting(["b"], ["a"]), AFTER),
  },
});

testRuleOf("starts-after-ignored", {
  allowed: { explicit: waiting(["b"], []) },
  denied: { "in order": finds(waiting(["b"], [], "CliqueStartupTypeInOrder"), AFTER) },
});

const variables = (...names) => ({ pod: { containers: [{ ...CONTAINER, env: names.map((name) => ({ name })) }] } });
const ENV = `${POD}.containers[0].env`;
testRuleOf("variable-name", {
  allowed: { punctuation: setWith(variables("-a.b_1", ".a")) },
  denied: {
    "what a Pod takes": finds(
      setWith(variables("1A", ".", "..a", "")),
      ...[0, 1, 2, 3].map((i) => `${ENV}[${i}].name`),
    ),
  },
});

const placed = setWith({ pod: { nodeName: "n", topologySpreadConstraints: [] } });
testRuleOf("pod-placement", {
  allowed: { "an update": { object: placed, old: setWith({}) }, blank: setWith({ pod: { nodeName: " " } }) },
  denied: { "a new set": finds(placed, `${POD}.nodeName`, `${POD}.topologySpreadConstraints`) },
});

const second = (pod) =>
  set({ cliqueStartupType: "CliqueStartupTypeInOrder", cliques: [clique("a", { pod }), clique("b", { pod })] });
const mounting = { containers: [{ ...CONTAINER, volumeMounts: [{ name: "pod-info-vol", mountPath: "/i" }] }] };
testRuleOf("pods-refused", {
  allowed: { "what Grove replaces": setWith({ pod: { hostname: "No Name" } }) },
  denied: {
    "no image": finds(setWith({ pod: { containers: [{ name: "m" }] } }), `${POD}.containers[0].image Required`),
    "a node": finds({ object: placed, old: setWith({}) }, `${POD}.nodeName Forbidden`),
    "a volume that only waiting pods get": finds(
      second(mounting),
      `${POD}.containers[0].volumeMounts[0].name NotFound`,
    ),
  },
});

const taken = { initContainers: [{ name: "grove-initc" }], volumes: [{ name: "sa-token-secret-vol" }] };
testRuleOf("reserved-name", {
  allowed: { "waits for none": setWith({ pod: taken }) },
  denied: {
    waits: finds(
      second(taken),
      `${C1}.spec.podSpec.initContainers[0].name Duplicate`,
      `${C1}.spec.podSpec.volumes[0].name Duplicate`,
    ),
  },
});

testRuleOf("pod-field-overridden", {
  allowed: { "a member's variable elsewhere": setWith(variables("GROVE_PCSG_NAME")) },
  denied: {
    fields: finds(
      setWith({ pod: { hostname: "h", subdomain: "s", schedulingGates: [{ name: "g" }] } }),
      ...["hostname", "subdomain", "schedulingGates"].map((key) => `${POD}.${key}`),
    ),
    "a member's variable": finds(
      set({ cliques: [clique("a", variables("GROVE_PCSG_NAME"))], groups: [group("g", ["a"])] }),
      `${ENV}[0].name Duplicate`,
    ),
  },
});

testRuleOf("restart-policy", {
  allowed: { default: set() },
  denied: { other: finds(setWith({ pod: { restartPolicy: "OnFailure" } }), `${POD}.restartPolicy`) },
});
