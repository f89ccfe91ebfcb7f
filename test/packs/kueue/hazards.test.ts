import { expect, test } from "vitest";
import { finds } from "../../support/rules.ts";
import { checkText } from "../../support/usher.ts";
import {
  A,
  admissionCheck,
  clusterQueue,
  cohort,
  configuration,
  container,
  deployment,
  given,
  group,
  job,
  K,
  L,
  localQueue,
  multiKueueConfig,
  namespace,
  ownedBy,
  pod,
  podSet,
  priorityClass,
  provisioningConfig,
  QUEUED,
  resourceFlavor,
  statefulSet,
  testRuleOf,
  topology,
  v1beta1,
  workload,
} from "./builders.ts";

testRuleOf("no-namespace-selector", {
  allowed: { empty: clusterQueue({ namespaceSelector: {} }) },
  denied: { absent: finds(clusterQueue(), "spec.namespaceSelector Required") },
});

const onSpot = clusterQueue({ resourceGroups: [group()] });
testRuleOf("missing-flavor", {
  allowed: { unknown: onSpot, found: given([v1beta1(resourceFlavor({}, "spot"))], onSpot) },
  denied: {
    absent: finds(given([resourceFlavor({}, "sport")], onSpot), "spec.resourceGroups[0].flavors[0].name NotFound"),
  },
});

const CHECKS = [
  admissionCheck({ controllerName: `${K}/multikueue` }, "east"),
  admissionCheck({ controllerName: `${K}/multikueue` }, "west"),
  admissionCheck({ controllerName: `${K}/provisioning-request` }, "nodes"),
];
const checkedBy = (...admissionChecks) =>
  given(CHECKS, clusterQueue({ resourceGroups: [group(["a", "b"])], admissionChecksStrategy: { admissionChecks } }));
const STRATEGY = "spec.admissionChecksStrategy.admissionChecks";

testRuleOf("missing-check", {
  allowed: { found: checkedBy({ name: "east" }) },
  denied: {
    absent: finds(checkedBy({ name: "north" }), `${STRATEGY}[0].name NotFound`),
    "in the list of v1beta1": finds(
      given(CHECKS, v1beta1(clusterQueue({ admissionChecks: ["east", "north"] }))),
      "spec.admissionChecks[1] NotFound",
    ),
  },
});

testRuleOf("multikueue-checks", {
  allowed: {
    "on all flavors": checkedBy({ name: "east", onFlavors: ["b", "a"] }),
    provisioning: checkedBy({ name: "nodes" }),
  },
  denied: {
    two: finds(checkedBy({ name: "east" }, { name: "west" }), `${STRATEGY}[1]`),
    "beside provisioning": finds(checkedBy({ name: "nodes" }, { name: "east" }), `${STRATEGY}[0]`),
    "on one flavor": finds(checkedBy({ name: "east", onFlavors: ["a"] }), `${STRATEGY}[0].onFlavors`),
  },
});

const configuredBy = (kind, apiGroup = K) =>
  given(
    [multiKueueConfig({}, "a"), provisioningConfig({}, "b")],
    admissionCheck({ parameters: { apiGroup, kind, name: "a" } }),
  );
testRuleOf("missing-check-parameters", {
  allowed: {
    found: configuredBy("MultiKueueConfig"),
    "another group's": configuredBy("ProvisioningRequestConfig", "a.io"),
  },
  denied: { absent: finds(configuredBy("ProvisioningRequestConfig"), "spec.parameters.name NotFound") },
});

testRuleOf("check-without-controller", {
  allowed: { named: admissionCheck({ controllerName: "a" }) },
  denied: { empty: finds(v1beta1(admissionCheck({ controllerName: "" })), "spec.controllerName Required") },
});

const inTopology = (name) => given([topology(["rack"], "racks")], resourceFlavor({ topologyName: name }));
testRuleOf("missing-topology", {
  allowed: { found: inTopology("racks") },
  denied: { absent: finds(inTopology("rows"), "spec.topologyName NotFound") },
});

const selecting = (matchLabels, ...more) =>
  given([clusterQueue({ namespaceSelector: { matchLabels } }, "a"), ...more], localQueue({ clusterQueue: "a" }));
testRuleOf("unusable-cluster-queue", {
  allowed: {
    "the labels are not known": selecting({ team: "a" }),
    selected: selecting({ team: "a" }, namespace("default", { team: "a" })),
  },
  denied: {
    "no target": finds(localQueue(), "spec.clusterQueue Required"),
    absent: finds(given([clusterQueue({}, "b")], localQueue({ clusterQueue: "a" })), "spec.clusterQueue NotFound"),
    "not selected": finds(selecting({ team: "a" }, namespace("default")), "spec.clusterQueue"),
    "not selected, by name": finds(selecting({ team: "a", "kubernetes.io/metadata.name": "a" }), "spec.clusterQueue"),
  },
});

const below = (name, parentName) => cohort({ parentName }, name);
testRuleOf("cohort-cycle", {
  allowed: {
    "a chain": given([below("b", "c")], below("a", "b")),
    "below a cycle": given([below("b", "c"), below("c", "b")], below("a", "b")),
    "it breaks a stored cycle": given([below("a", "b"), below("b", "a")], below("a", "c")),
  },
  denied: {
    itself: finds(below("a", "a"), "spec.parentName"),
    "it closes a cycle": finds(given([below("b", "c"), below("c", "a")], below("a", "b")), "spec.parentName"),
  },
});

test("each cohort of a cycle prints it whole, from itself", async () => {
  const { findings } = await checkText([below("a", "b"), below("b", "c"), below("c", "a"), below("d", "a")]);
  expect(findings.map(({ message }) => message.split(": ")[1].replaceAll(/[` ]/g, ""))).toEqual([
    "a→b→c→a",
    "b→c→a→b",
    "c→a→b→c",
  ]);
});

test("a long cycle is printed whole once", async () => {
  const { findings } = await checkText(Array.from({ length: 30 }, (_, i) => below(`c${i}`, `c${(i + 1) % 30}`)));
  const whole = findings.filter(({ message }) => message.split("→").length === 31);
  expect([findings.length, whole.length]).toEqual([30, 1]);
});

const elsewhere = [localQueue({}, "team", { metadata: { name: "team", namespace: "other" } })];
testRuleOf("unusable-queue", {
  allowed: {
    unknown: job(QUEUED),
    found: given([localQueue({}, "team")], job(QUEUED)),
    "left to its owner": given(elsewhere, pod({ ...QUEUED, metadata: ownedBy("batch/v1", "Job") })),
  },
  denied: {
    "in another namespace": finds(given(elsewhere, deployment(QUEUED)), `${L("queue-name")} NotFound`),
    "in kube-system": finds(pod({ ...QUEUED, metadata: { namespace: "kube-system" } }), L("queue-name")),
  },
});

testRuleOf("missing-workload-queue", {
  allowed: { unknown: workload({ queueName: "team" }) },
  denied: { absent: finds(given(elsewhere, workload({ queueName: "team" })), "spec.queueName NotFound") },
});

const ofClass = (name) => given([priorityClass("high")], job({ labels: { "priority-class": name } }));
testRuleOf("missing-priority-class", {
  allowed: { found: ofClass("high") },
  denied: { absent: finds(ofClass("hihg"), `${L("priority-class")} NotFound`) },
});

testRuleOf("queue-as-annotation", {
  allowed: { "with the label": job({ ...QUEUED, annotations: QUEUED.labels }) },
  denied: { alone: finds(pod({ annotations: QUEUED.labels }), A("queue-name")) },
});

const RACK = { "podset-required-topology": "rack" };
testRuleOf("misplaced-topology", {
  allowed: { "on the template too": job({ annotations: RACK, podAnnotations: RACK }) },
  denied: { "on the set": finds(statefulSet({ annotations: RACK }), A("podset-required-topology")) },
});

testRuleOf("template-topology", {
  allowed: { sound: deployment({ podAnnotations: RACK }) },
  denied: {
    "no slice level": finds(
      statefulSet({ podAnnotations: { "podset-slice-size": "2" } }),
      `spec.template.${A("podset-slice-size")} Forbidden`,
    ),
  },
});

/** A queue of 8 cpu in the flavors `a` and `b`, unless said otherwise. */
const queues = (spec = {}, ...more) => [
  localQueue({ clusterQueue: "main" }, "team"),
  clusterQueue({ resourceGroups: [group(["a", "b"])], ...spec }, "main"),
  ...more,
];
const asking = (requests) => ({ containers: [container({ requests })] });
const jobOf = (parallelism, podSpec, more = {}) => job({ ...QUEUED, spec: { parallelism }, pod: podSpec, ...more });
const RESOURCES = "spec.template.spec.containers[0].resources";
const gpuJob = jobOf(1, { containers: [container(), container({ limits: { "a.io/gpu": 1 } }, "second")] });
const withResources = (resources) => given(queues({}, configuration({ resources })), gpuJob);

testRuleOf("uncovered-resource", {
  allowed: {
    "the queue is not known": gpuJob,
    "an amount of 0": given(queues(), jobOf(1, asking({ memory: 0 }))),
    excluded: withResources({ excludeResourcePrefixes: ["a.io/"] }),
    transformed: withResources({ transformations: [{ input: "a.io/gpu", outputs: { cpu: 1 } }] }),
    ignored: withResources({ quotaCheckStrategy: "IgnoreUndeclared" }),
  },
  denied: {
    "a limit": finds(given(queues(), gpuJob), "spec.template.spec.containers[1].resources"),
    "of a Pod": finds(
      given(queues(), pod({ ...QUEUED, pod: asking({ memory: "1Gi" }) })),
      "spec.containers[0].resources",
    ),
  },
});

const ONE_CPU = asking({ cpu: 1 });
const borrowing = (quota) => queues({ cohortName: "labs", resourceGroups: [group(["a"], ["cpu"], quota)] });
const ofSets = (fields) => given(queues(), workload({ queueName: "team", podSets: [podSet(fields, ONE_CPU)] }));
const sidecar = { ...container({ requests: { cpu: 1 } }, "proxy"), restartPolicy: "Always" };
testRuleOf("never-fits", {
  allowed: {
    exactly: given(queues(), jobOf(8, ONE_CPU)),
    "at its minimum": given(queues(), jobOf(9, ONE_CPU, { annotations: { "job-min-parallelism": "8" } })),
    "a pod set at its minimum": ofSets({ count: 9, minCount: 8 }),
    "a Deployment, pod by pod": given(queues(), deployment({ ...QUEUED, spec: { replicas: 9 }, pod: ONE_CPU })),
    "it may borrow any amount": given(borrowing({}), jobOf(99, ONE_CPU)),
    "it may borrow enough": given(borrowing({ borrowingLimit: "1" }), jobOf(9, ONE_CPU)),
  },
  denied: {
    "not split between flavors": finds(given(queues(), jobOf(9, ONE_CPU)), RESOURCES),
    "beyond what it may borrow": finds(given(borrowing({ borrowingLimit: "1" }), jobOf(10, ONE_CPU)), RESOURCES),
    "with its sidecar": finds(given(queues(), jobOf(5, { ...ONE_CPU, initContainers: [sidecar] })), RESOURCES),
    "too many pods": finds(given(queues({ resourceGroups: [group(["a"], ["pods"])] }), jobOf(9, {})), RESOURCES),
    "a set": finds(given(queues(), statefulSet({ ...QUEUED, spec: { replicas: 9 }, pod: ONE_CPU })), RESOURCES),
    "a pod set": finds(ofSets({ count: 9 }), "spec.podSets[0].template.spec.containers[0].resources"),
  },
});

test("a job that never fits is shown the arithmetic", async () => {
  const { findings } = await checkText([jobOf(6, asking({ cpu: "2500m" }))], {
    existing: borrowing({ borrowingLimit: 2 }),
  });
  expect(findings.map(({ message }) => message)).toEqual([
    expect.stringMatching(/6 × 2500m = 15 .* 10 \(8 \+ 2 borrowed\)/),
  ]);
});

const flavors = (a, b) => queues({}, resourceFlavor(a, "a"), ...(b ? [resourceFlavor(b, "b")] : []));
const tainted = (effect) => ({ nodeTaints: [{ key: "spot", value: "yes", effect }] });
const IN_POOL = { nodeLabels: { pool: "cpu" } };
const gpuPool = (podSpec = {}) => jobOf(1, { ...ONE_CPU, nodeSelector: { pool: "gpu" }, ...podSpec });
testRuleOf("no-usable-flavor", {
  allowed: {
    "one flavor is not known": given(flavors(IN_POOL), gpuPool()),
    "a soft taint": given(flavors(IN_POOL, tainted("PreferNoSchedule")), gpuPool()),
    tolerated: given(flavors(IN_POOL, tainted("NoExecute")), gpuPool({ tolerations: [{ key: "spot", value: "yes" }] })),
    "the group is not needed": given(flavors(IN_POOL, IN_POOL), gpuPool(asking({}))),
  },
  denied: {
    "a label and a taint": finds(given(flavors(IN_POOL, tainted("NoSchedule")), gpuPool()), "spec.template.spec"),
    "another value is tolerated": finds(
      given(flavors(IN_POOL, tainted("NoSchedule")), gpuPool({ tolerations: [{ key: "spot", value: "no" }] })),
      "spec.template.spec",
    ),
  },
});

const inRacks = (...levels) => [
  ...flavors({}, { topologyName: "racks" }),
  ...levels.map((level) => topology([level], "racks")),
];
const racked = jobOf(1, ONE_CPU, { podAnnotations: RACK });
testRuleOf("no-topology-level", {
  allowed: {
    "one flavor has it": given(inRacks("rack"), racked),
    "the topology is not known": given(inRacks(), racked),
  },
  denied: {
    "another level": finds(given(inRacks("row"), racked), `spec.template.${A("podset-required-topology")}`),
    "a pod set's request": finds(
      given(
        inRacks("row"),
        workload({ queueName: "team", podSets: [podSet({ topologyRequest: { preferred: "rack" } }, ONE_CPU)] }),
      ),
      "spec.podSets[0].topologyRequest.preferred",
    ),
  },
});
