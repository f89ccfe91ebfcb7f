import { expect, test } from "vitest";
import { formatPath } from "../../../src/field/path.ts";
import { builtInPacks } from "../../../src/packs/index.ts";
import { trainer } from "../../../src/packs/trainer/index.ts";
import { finds, outcomeOf, rulesOf } from "../../support/rules.ts";
import { container, trainJob as job, jobSet, replicatedJob, runtime, step } from "../../support/workloads.ts";

const { testRuleOf } = rulesOf(trainer);
const REF = "spec.runtimeRef";
const NODES = "spec.trainer.numNodes";
const R = "spec.template.spec.replicatedJobs[0]";
const PATCHED = "spec.runtimePatches[0].trainingRuntimeSpec.template.spec.replicatedJobs[0]";
const P = `${PATCHED}.template.spec.template.spec`;

const on = (existing, spec = {}) => ({ object: job(spec), existing: [existing] });
const forPolicy = (mlPolicy, jobs?) => runtime({ mlPolicy }, jobs);
const nodes = (numNodes) => ({ trainer: { numNodes } });
const patch = (spec, { name = "node", manager = "example.com/placer" } = {}) => ({
  runtimePatches: [
    {
      manager,
      trainingRuntimeSpec: {
        template: { spec: { replicatedJobs: [{ name, template: { spec: { template: { spec } } } }] } },
      },
    },
  ],
});
const MPI_JOBS = [step("launcher", "trainer"), replicatedJob("node")];

/** Rows that are allowed, and rows with their causes. */
const rows = (subject, allowed, denied) =>
  testRuleOf(subject, {
    allowed,
    denied: Object.fromEntries(Object.entries(denied).map(([name, [row, ...causes]]) => [name, finds(row, ...causes)])),
  });

rows(
  "ml-policy",
  { one: runtime() },
  {
    two: [forPolicy({ torch: {}, mpi: {} }), "spec.mlPolicy"],
    "into `node`": [
      forPolicy({ torch: { envInjection: { targets: [{ jobName: "node", containerNames: ["node"] }] } } }),
      "spec.mlPolicy.torch.envInjection.targets[0].containerNames",
    ],
  },
);
const networked = (subdomain) => runtime({ template: { spec: { network: { subdomain } } } });
rows(
  "runtime-template",
  { kept: { object: networked("a"), old: networked("a") } },
  {
    changed: [{ object: networked("b"), old: networked("a") }, "spec.template.spec.network"],
  },
);
rows("name", { "a label": job() }, { "a dot": [job({}, { name: "llama-3.1" }), "metadata.name"] });
const dataset = (storageUri) => ({ initializer: { dataset: { storageUri } } });
rows(
  "job-values",
  { "a scheme": job(dataset("hf://a/b")) },
  {
    "a path": [job(dataset("/data")), "spec.initializer.dataset.storageUri"],
    "a manager": [job({ managedBy: "example.com/a" }), "spec.managedBy"],
  },
);
const account = (serviceAccountName) => job(patch({ serviceAccountName }));
rows(
  "fixed-fields",
  { suspended: { object: job({ suspend: true }), old: job() } },
  {
    resized: [{ object: job(nodes(4)), old: job(nodes(2)) }, "spec.trainer"],
    "a patch's account": [{ object: account("b"), old: account("a") }, `${P}.serviceAccountName`],
  },
);
rows("decodable", { fits: job(nodes(2)) }, { "beyond 32 bits": [job(nodes(2 ** 31)), NODES] });
const withCpu = (cpu) => job({ trainer: { resourcesPerNode: { limits: { cpu } } } });
rows(
  "huge-exponent",
  { small: withCpu("1e-3") },
  { huge: [withCpu("1e-999999999"), "spec.trainer.resourcesPerNode.limits.cpu"] },
);

const misnamed = runtime({}, [step("node", "trainer", { containers: [container()] })]);
const namespaced = { ...misnamed, kind: "TrainingRuntime" };
rows(
  "runtime-step",
  { "`node`": runtime(), "a namespace's, in an update": { object: namespaced, old: namespaced } },
  {
    "another name": [misnamed, `${R}.template.spec.template.spec.containers`],
    "two replicas": [runtime({}, [{ ...step("node", "trainer"), replicas: 2 }]), `${R}.replicas`],
  },
);
rows(
  "runtime-reference",
  { found: on(runtime()), unknown: job() },
  {
    misspelt: [on(runtime(), { runtimeRef: { name: "troch" } }), `${REF}.name NotFound`],
    "another kind": [job({ runtimeRef: { name: "a", kind: "JobSet" } }), `${REF} NotSupported`],
  },
);
const fetching = (volumeMounts) =>
  runtime({}, [
    step("dataset-initializer", "dataset-initializer", {
      containers: [container({ name: "dataset-initializer", volumeMounts })],
    }),
  ]);
rows(
  "initializer",
  { mounted: on(fetching([{ name: "initializer", mountPath: "/a" }]), dataset("hf://a")) },
  {
    "no such job": [on(runtime(), dataset("hf://a")), REF],
    "no mount": [on(fetching([]), dataset("hf://a")), REF],
  },
);
const ganged = (priorityClassName) => ({
  object: job(),
  existing: [
    runtime({ podGroupPolicy: { volcano: {} } }, [step("node", "trainer", { priorityClassName })]),
    { apiVersion: "scheduling.k8s.io/v1", kind: "PriorityClass", metadata: { name: "high" }, value: 1 },
  ],
});
rows(
  "volcano-gang",
  { found: ganged("high"), "the system's": ganged("system-node-critical") },
  { absent: [ganged("low"), `${REF} NotFound`] },
);
const SUPPORT = "trainer.kubeflow.org/support";
const deprecated = runtime({}, undefined, { labels: { [SUPPORT]: "deprecated" } });
rows("deprecated-runtime", { current: runtime() }, { deprecated: [deprecated, `metadata.labels[${SUPPORT}]`] });
rows("deprecated-reference", { current: on(runtime()) }, { deprecated: [on(deprecated), `${REF}.name`] });

const variable = (name) => [{ name, value: "1" }];
rows(
  "patch",
  { "a sidecar's variable": job(patch({ containers: [{ name: "logs", env: variable("A") }] })) },
  {
    "the trainer's": [
      job(patch({ containers: [{ name: "node", env: variable("A") }] })),
      `${P}.containers[0].env Forbidden`,
    ],
    "no domain": [job(patch({}, { manager: "placer" })), "spec.runtimePatches[0].manager"],
  },
);
const placed = (pool, suspend) => job({ ...patch({ nodeSelector: { pool } }), suspend });
const resuming = { object: placed("h100", false), old: placed("a100", true) };
const active = {
  ...jobSet({}, { name: "tune", uid: "1" }),
  status: { replicatedJobsStatus: [{ name: "node", active: 1 }] },
};
rows(
  "patch-change",
  { resuming },
  {
    running: [{ object: placed("h100", false), old: placed("a100", false) }, "spec.runtimePatches Forbidden"],
    "still active": [{ ...resuming, existing: [active] }, "spec.runtimePatches Forbidden"],
  },
);
const pulling = runtime({}, [step("node", "trainer", { imagePullSecrets: [{ name: "registry" }] })]);
const UNNAMED = patch({ imagePullSecrets: [{}] });
rows(
  "unnamed-pull-secret",
  { named: on(pulling, patch({ imagePullSecrets: [{ name: "a" }] })), "none to merge into": on(runtime(), UNNAMED) },
  {
    unnamed: [on(pulling, UNNAMED), `${P}.imagePullSecrets[0].name Required`],
  },
);
rows(
  "patch-target",
  { known: on(runtime(), patch({})) },
  {
    "a job": [on(runtime(), patch({}, { name: "nodes" })), `${PATCHED}.name NotFound`],
    "a container": [on(runtime(), patch({ containers: [{ name: "main" }] })), `${P}.containers[0].name NotFound`],
  },
);

const setting = (name) => ({ trainer: { env: variable(name) } });
rows(
  "reserved-variable",
  { "its own": on(runtime(), setting("EPOCHS")), "another framework's": on(runtime(), setting("DMLC_TASK_ID")) },
  {
    PyTorch: [on(runtime(), setting("PET_NNODES")), "spec.trainer.env[0]"],
    XGBoost: [on(forPolicy({ xgboost: {} }), setting("DMLC_TASK_ID")), "spec.trainer.env[0] Forbidden"],
  },
);
const injecting = (name) =>
  forPolicy({ torch: { envInjection: { targets: [{ jobName: "node", containerNames: [name] }] } } }, [
    step("node", "trainer", { initContainers: [container()] }),
  ]);
rows("env-injection", { "an init container": on(injecting("main")) }, { absent: [on(injecting("warm")), REF] });
const AS_NODE = { mpi: { runLauncherAsNode: true } };
rows(
  "mpi-launcher",
  { "both jobs": on(forPolicy(AS_NODE, MPI_JOBS), nodes(2)) },
  { "no launcher": [on(forPolicy(AS_NODE), nodes(2)), NODES] },
);
testRuleOf("huge-host-file", {
  allowed: { few: on(forPolicy({ mpi: {} }, MPI_JOBS), nodes(64)), PyTorch: on(runtime(), nodes(2e9)) },
  denied: {
    MPI: { ...on(forPolicy({ mpi: {} }, MPI_JOBS), nodes(2e9)), causes: [{ field: NODES, severity: "error" }] },
    "an unknown runtime": { object: job(nodes(2e9)), causes: [{ field: NODES, severity: "warning" }] },
  },
});
const FLUX = forPolicy({ flux: {} });
rows(
  "flux",
  { one: on(FLUX, { trainer: { numProcPerNode: 1 } }) },
  {
    none: [on(FLUX, { trainer: { numProcPerNode: 0 } }), "spec.trainer.numProcPerNode"],
    "its own installer": [
      on(
        forPolicy({ flux: {} }, [step("node", "trainer", { initContainers: [container({ name: "flux-installer" })] })]),
      ),
      REF,
    ],
  },
);

function tuning(model, more = {}) {
  const name = `torchtune-${model}`;
  return on(runtime({}, undefined, { name }), { runtimeRef: { name }, trainer: { command: ["tune", "run"], ...more } });
}
const QLORA = { args: ["model.quantize_base=True"] };
rows(
  "torchtune",
  {
    "a known model": tuning("llama3.2-1b"),
    "QLoRA on one GPU": tuning("llama3.2-1b", { ...QLORA, resourcesPerNode: { limits: { "nvidia.com/gpu": 1 } } }),
    "the large model on two nodes": tuning("llama3.3-70b", { numNodes: 2 }),
  },
  {
    "an unknown model": [tuning("gemma-2b"), `${REF}.name`],
    "QLoRA on any number": [
      tuning("llama3.2-1b", QLORA),
      "spec.trainer.numProcPerNode",
      "spec.trainer.resourcesPerNode",
    ],
    "QLoRA on Qwen": [tuning("qwen2.5-1.5b", { ...QLORA, numProcPerNode: 1 }), `${REF}.name`],
    "QLoRA on two nodes": [tuning("llama3.3-70b", { ...QLORA, numNodes: 2 }), NODES],
    "the runtime's path": [tuning("llama3.2-1b", { args: ["output_dir=/a"] }), "spec.trainer.args[0]"],
  },
);

rows("no-nodes", { one: on(runtime(), nodes(1)) }, { none: [on(runtime(), nodes(0)), NODES] });
rows(
  "ignored-trainer",
  { "a step": on(runtime(), nodes(2)) },
  { "no step": [on(runtime({}, [replicatedJob("node")]), nodes(2)), "spec.trainer"] },
);
rows(
  "absent-trainer",
  { "one node": on(runtime()) },
  {
    "two nodes": [on(forPolicy({ numNodes: 2, torch: {} })), "spec.trainer Required"],
    Flux: [on(FLUX), "spec.trainer Required"],
  },
);
rows(
  "added-later",
  { kept: { object: job(nodes(2)), old: job(nodes(2)) } },
  { added: [{ object: job(nodes(2)), old: job() }, "spec.trainer"] },
);
rows("idle-jobs", { "a job": on(runtime()) }, { "no jobs": [on(runtime({}, [])), `${REF} Required`] });

const fieldsOf = (row) => outcomeOf(row, builtInPacks).findings.map(({ rule, path }) => `${rule} ${formatPath(path)}`);

test("the job's variables replace the runtime's, and a fault is found where it is written", () => {
  const env = [
    { name: "A", value: "1" },
    { name: "B", value: "1" },
  ];
  const own = runtime({}, [step("node", "trainer", { containers: [container({ name: "node", env })] })]);
  const reading = (fieldPath) => ({ trainer: { env: [{ name: "B", valueFrom: { fieldRef: { fieldPath } } }] } });
  expect(fieldsOf(on(own, reading("metadata.name")))).toEqual([]);
  expect(fieldsOf(on(own, reading("nonsense")))).toEqual([
    expect.stringMatching(/ spec\.trainer\.env\[0\]\.valueFrom/),
  ]);
});

test("a runtime's mount may be of a volume that a patch or MPI adds", () => {
  const mounting = (name) => ({ containers: [container({ name: "node", volumeMounts: [{ name, mountPath: "/a" }] })] });
  const scratch = runtime({}, [step("node", "trainer", mounting("scratch"))]);
  expect(fieldsOf(on(scratch))).toEqual([`kubernetes/volume-mounts ${REF}`]);
  expect(fieldsOf(on(scratch, patch({ volumes: [{ name: "scratch", emptyDir: {} }] })))).toEqual([]);
  expect(fieldsOf(on(forPolicy({ mpi: {} }, [step("launcher", "trainer", mounting("mpi-hostfile"))])))).toEqual([]);
});

test("the rewrite of a patched job turns an absent list into a null that is refused", () => {
  expect(fieldsOf({ object: job(patch({ volumes: [{ name: "a", projected: {} }] })) })).toEqual([
    `trainer/patch-times ${P}.volumes[0].projected.sources`,
  ]);
});
