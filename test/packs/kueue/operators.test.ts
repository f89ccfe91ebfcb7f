import { expect, test } from "vitest";
import { Engine } from "../../../src/admission/engine.ts";
import { formatPath } from "../../../src/field/path.ts";
import { builtInPacks } from "../../../src/packs/index.ts";
import { podSetsOfJob } from "../../../src/packs/kueue/jobs/integrations.ts";
import { ALL_JOBS } from "../../../src/packs/kueue/jobs/job.ts";
import { finds, outcomeOf } from "../../support/rules.ts";
import * as make from "../../support/workloads.ts";
import {
  A,
  clusterQueue,
  configuration,
  group,
  job,
  K,
  keys,
  L,
  localQueue,
  QUEUED,
  testRuleOf,
  update,
} from "./builders.ts";

const { podTemplate, replicatedJob, rayWorkers, role } = make;
const queued = (annotations = {}) => ({ labels: keys(QUEUED.labels), annotations: keys(annotations) });
const asking = (annotations) => podTemplate({}, { annotations: keys(annotations) });
const wrapping = (...components) => make.appWrapper(components, queued());
const ELASTIC = { "elastic-job": "true" };
const SHUTDOWN = { shutdownAfterJobFinishes: true };
const T = "spec.leaderWorkerTemplate";

function podSetsOf(object, existing = []) {
  let found: string[] | undefined;
  const check = (field, context) => {
    found = podSetsOfJob(field, context)?.map(({ name, count }) => `${count} ${name}`);
    return [];
  };
  const probe = {
    name: "probe",
    rules: [{ id: "probe/pod-sets", kind: ALL_JOBS, effect: "harms", summary: "", check }],
  };
  const engine = new Engine({ packs: [...builtInPacks, probe] });
  engine.load({ existing });
  expect(engine.apply(object).crashes).toEqual([]);
  return found?.join(", ");
}

const fourPods = job({ spec: { parallelism: 4 } });
test.each([
  [
    "6 worker",
    make.jobSet({ replicatedJobs: [replicatedJob("worker", { replicas: 2 }, { parallelism: 4, completions: 3 })] }),
  ],
  ["4 main", make.leaderWorkerSet({}, { replicas: 5 })],
  ["1 leader, 3 worker", make.leaderWorkerSet({ leaderTemplate: podTemplate() })],
  [
    "1 head, 8 gpu",
    make.rayCluster({ workerGroupSpecs: [rayWorkers({ groupName: "GPU", replicas: 2, numOfHosts: 4 })] }),
  ],
  ["1 head, 1 submitter", make.rayJob()],
  ["1 head", make.rayJob({ submissionMode: "SidecarMode" })],
  ["1 master, 3 worker", make.pyTorchJob({ Worker: role("pytorch", { replicas: 3 }), Master: role("pytorch") })],
  ["1 launcher, 2 worker", make.mpiJob({ Worker: role("mpi", { replicas: 2 }) })],
  ["4 app-0", wrapping({ template: fourPods })],
  ["2 app-0", wrapping({ template: fourPods, podSets: [{ path: "template.spec.template", replicas: 2 }] })],
  [undefined, make.trainJob()],
])("the pod sets are %s", (expected, object) => expect(podSetsOf(object)).toBe(expected));

test("a TrainJob's pod sets are those of its JobSet", () => {
  expect(podSetsOf(make.trainJob({ trainer: { numNodes: 8 } }), [make.runtime()])).toBe("8 node");
});

test.each([
  [make.jobSet({}, queued()), { suspend: true }],
  [make.rayService({}, queued()), { rayClusterConfig: { suspend: true } }],
  [make.pyTorchJob(undefined, {}, queued()), { runPolicy: { suspend: true } }],
  [
    make.rayCluster({}, queued(ELASTIC)),
    { headGroupSpec: { template: { spec: { schedulingGates: [{ name: `${K}/elastic-job` }] } } } },
  ],
  [
    make.leaderWorkerSet({}, {}, queued()),
    { leaderWorkerTemplate: { workerTemplate: { metadata: { labels: queued().labels } } } },
  ],
])("a $kind in a queue is held back", (object, spec) => {
  expect(outcomeOf({ object }, builtInPacks)).toMatchObject({ object: { spec }, findings: [] });
});

test("Kueue's rewrite makes a quantity of a fraction, which the schema alone refuses", () => {
  const fraction = (metadata) =>
    make.rayCluster({ headGroupSpec: { template: podTemplate(make.requesting({ cpu: 0.5 })) } }, metadata);
  expect(outcomeOf({ object: fraction(queued()) }, builtInPacks).findings).toEqual([]);
  expect(outcomeOf({ object: fraction({}) }, builtInPacks).findings).toMatchObject([{ rule: "schema/type" }]);
});

test("what never fits is found at the line that asks for it", () => {
  const existing = [
    make.runtime(),
    clusterQueue({ resourceGroups: [group()] }, "pool"),
    localQueue({ clusterQueue: "pool" }, "team"),
  ];
  const fieldsOf = (object) =>
    outcomeOf({ object, existing }, builtInPacks).findings.map(({ rule, path }) => `${rule} ${formatPath(path)}`);
  const trainer = { numNodes: 2, resourcesPerNode: { requests: { cpu: "5" } } };
  expect(fieldsOf(make.trainJob({ trainer }, queued()))).toEqual([
    expect.stringMatching(/^kueue\/never-fits spec\.trainer\./),
  ]);
});

const sliced = (size) => asking({ "podset-slice-required-topology": "rack", "podset-slice-size": size });
const slicedSet = (size) =>
  make.jobSet({ replicatedJobs: [replicatedJob("worker", { replicas: 2 }, { template: sliced(size) })] });
testRuleOf("job-topology", {
  allowed: { "a slice of a JobSet's two Jobs": slicedSet("2") },
  denied: {
    "a slice of more": finds(slicedSet("3"), `spec.replicatedJobs[0].template.spec.template.${A("podset-slice-size")}`),
    "a kind that the default install leaves out": {
      object: make.pyTorchJob({ Master: role("pytorch", { template: sliced("2") }) }, {}, queued()),
      causes: [{ field: `spec.pytorchReplicaSpecs.Master.template.${A("podset-slice-size")}`, severity: "warning" }],
    },
  },
});

const member = (level = "rack") => asking({ "podset-group-name": "all", "podset-required-topology": level });
testRuleOf("pod-set-group", {
  allowed: { "a leader and its workers": make.leaderWorkerSet({ leaderTemplate: member(), workerTemplate: member() }) },
  denied: {
    "the workers alone": finds(
      make.leaderWorkerSet({ workerTemplate: member() }),
      `${T}.workerTemplate.${A("podset-group-name")}`,
    ),
    "two levels": finds(
      make.leaderWorkerSet({ leaderTemplate: member("zone"), workerTemplate: member() }),
      `${T}.leaderTemplate.metadata.annotations`,
      `${T}.workerTemplate.metadata.annotations`,
    ),
  },
});

const onJobTemplate = replicatedJob();
onJobTemplate.template.metadata = { annotations: keys({ "podset-required-topology": "rack" }) };
testRuleOf("misplaced-topology", {
  denied: {
    "on the template of a JobSet's Job": finds(
      make.jobSet({ replicatedJobs: [onJobTemplate] }, queued()),
      `spec.replicatedJobs[0].template.${A("podset-required-topology")}`,
    ),
  },
});

const serving = (fields) => make.leaderWorkerSet(fields, {}, queued());
testRuleOf("group-shape", {
  allowed: {
    "another image": update(
      serving({}),
      serving({ workerTemplate: podTemplate({ containers: [make.container({ image: "a:2" })] }) }),
    ),
  },
  denied: {
    resized: finds(update(serving({}), serving({ size: 8 })), `${T}.size`),
    "a leader is added": finds(update(serving({}), serving({ leaderTemplate: podTemplate() })), `${T}.leaderTemplate`),
  },
});

const AUTOSCALING = { enableInTreeAutoscaling: true };
testRuleOf("ray-cluster", {
  allowed: { elastic: make.rayCluster(AUTOSCALING, queued(ELASTIC)), "in no queue": make.rayCluster(AUTOSCALING) },
  denied: {
    autoscaling: finds(make.rayCluster(AUTOSCALING, queued()), "spec.enableInTreeAutoscaling"),
    "a group named `head`": finds(
      make.rayCluster({ workerGroupSpecs: [rayWorkers({ groupName: "head" })] }, queued()),
      "spec.workerGroupSpecs[0].groupName Forbidden",
    ),
    "18 groups": finds(
      make.rayCluster({ workerGroupSpecs: Array(18).fill(rayWorkers()) }, queued()),
      "spec.workerGroupSpecs TooMany",
    ),
  },
});

testRuleOf("ray-job", {
  allowed: { "shuts down": make.rayJob(SHUTDOWN, queued()) },
  denied: {
    "stays up": finds(make.rayJob({}, queued()), "spec.shutdownAfterJobFinishes"),
    "also selects": finds(make.rayJob({ clusterSelector: { a: "b" } }, queued()), "spec.clusterSelector"),
  },
});

const elastic = make.rayCluster({}, queued(ELASTIC));
testRuleOf("elastic-ray-cluster", {
  allowed: { new: elastic },
  denied: {
    "an update without the gate": finds(update(elastic, elastic), "spec.headGroupSpec.template.spec.schedulingGates"),
  },
});

const listing = (...frameworks) => [configuration({ integrations: { frameworks } })];
const pyTorch = make.pyTorchJob(undefined, {}, queued());
testRuleOf("unmanaged-kind", {
  allowed: { listed: { object: pyTorch, existing: listing("kubeflow.org/pytorchjob") }, "no Configuration": pyTorch },
  denied: { "not listed": finds({ object: pyTorch, existing: listing("batch/job") }, L("queue-name")) },
});

const inQueue = (name, suspend) =>
  make.mpiJob({}, { runPolicy: { suspend } }, { labels: keys({ "queue-name": name }) });
testRuleOf("queue-change", {
  allowed: { "a suspended MPIJob": update(inQueue("a", true), inQueue("b", true)) },
  denied: { "a running MPIJob": finds(update(inQueue("a", false), inQueue("b", false)), L("queue-name")) },
});

test("a fault of an AppWrapper's component is found in its template", () => {
  const object = wrapping({ template: job({ pod: { containers: [{ name: "main" }] } }) });
  expect(outcomeOf({ object }, builtInPacks).findings.map(({ path }) => formatPath(path))).toEqual([
    "spec.components[0].template.spec.template.spec.containers[0].image",
  ]);
});
