// Each operator's CRD is a stand-in that takes any content, so only the shield can keep an object out.
import { spawn } from "node:child_process";
import { afterAll, beforeAll, expect, test } from "vitest";
import { objectsIn } from "../support/cases.ts";
import { call, certificate } from "../support/tls.ts";
import * as make from "../support/workloads.ts";
import { eventually, execute, freePort, ROOT, startCluster } from "./cluster.ts";

let cluster;
let usher;

const json = JSON.stringify;
const { podTemplate, replicatedJob, step } = make;
const hanging = podTemplate(make.requesting({ cpu: "1e-999999999" }));

const mpiRuntime = make.runtime({ mlPolicy: { mpi: {} } }, [
  step("launcher", "trainer", { imagePullSecrets: [{ name: "registry" }] }),
  replicatedJob("node"),
]);
const launcher = { name: "launcher", template: { spec: { template: { spec: { imagePullSecrets: [{ name: "" }] } } } } };
const unnamedSecret = {
  manager: "example.com/a",
  trainingRuntimeSpec: { template: { spec: { replicatedJobs: [launcher] } } },
};

const STATE = [mpiRuntime, make.kaiQueue("vision", { parentQueue: "research" })];
const SOUND = [
  make.jobSet(),
  make.leaderWorkerSet(),
  make.rayCluster(),
  make.rayJob(),
  make.trainJob(),
  make.pyTorchJob(),
  make.kaiQueue("research"),
];
const FATAL = [
  ["jobset/huge-replicas", make.jobSet({ replicatedJobs: [replicatedJob("worker", { replicas: 2e9 })] })],
  ["jobset/huge-exponent", make.jobSet({ replicatedJobs: [replicatedJob("worker", {}, { template: hanging })] })],
  ["lws/subgroup-panic", make.leaderWorkerSet({ subGroupPolicy: { subGroupSize: 0 } })],
  ["kuberay/unreadable", make.rayCluster({ workerGroupSpecs: [make.rayWorkers({ maxReplicas: 9999999999 })] })],
  ["kuberay/empty-submitter", make.rayJob({ submitterPodTemplate: {} })],
  ["trainer/huge-host-file", make.trainJob({ trainer: { numNodes: 2e9 } })],
  ["trainer/unnamed-pull-secret", make.trainJob({ runtimePatches: [unnamedSecret] })],
  ["kubeflow/huge-exponent", make.pyTorchJob({ Master: { replicas: 1, template: hanging } })],
  ["kai/queue-cycle", make.kaiQueue("research", { parentQueue: "vision" })],
];

function crdOf({ apiVersion, kind }) {
  const [[group, name], plural] = [apiVersion.split("/"), `${kind.toLowerCase()}s`];
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  const scope = ["Queue", "ClusterTrainingRuntime"].includes(kind) ? "Cluster" : "Namespaced";
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: { group, scope, names: { kind, plural }, versions: [{ name, served: true, storage: true, schema }] },
  };
}

const list = (items) => json({ apiVersion: "v1", kind: "List", items });

function create(object, query = "") {
  const { group, scope, names, versions } = crdOf(object).spec;
  const namespace = scope === "Cluster" ? "" : "/namespaces/default";
  return cluster.api("POST", `/apis/${group}/${versions[0].name}${namespace}/${names.plural}${query}`, object);
}

async function startUsher() {
  const [port, { cert, key }] = [await freePort(), await certificate("usher")];
  const tls = [
    `--tls-cert-file=${cluster.save("usher.crt", cert)}`,
    `--tls-key-file=${cluster.save("usher.key", key)}`,
  ];
  const flags = [
    ...tls,
    "--host=127.0.0.1",
    `--port=${port}`,
    "--no-config",
    "--live",
    `--kubeconfig=${cluster.kubeconfig}`,
  ];
  usher = spawn(process.execPath, ["bin/usher.js", "serve", ...flags], { cwd: ROOT, stdio: "ignore" });
  await eventually(async () => expect((await call({ port, path: "/readyz", ca: cert })).status).toBe(200));
  return { url: `https://127.0.0.1:${port}/mutate`, caBundle: btoa(cert) };
}

/** The chart's own registration of the shield, pointed at loopback. */
async function registerShield(clientConfig) {
  const flags = ["--namespace=usher-system", "--set=failurePolicy=Fail"];
  const { stdout } = await execute("helm", ["template", "usher", "deploy/chart", ...flags]);
  const shield = objectsIn(stdout).find(({ kind }) => kind === "MutatingWebhookConfiguration");
  const webhooks = shield.webhooks.map((webhook) => ({ ...webhook, clientConfig }));
  await cluster.must(["apply", "-f", "-"], json({ ...shield, webhooks }));
}

beforeAll(async () => {
  cluster = await startCluster();
  await cluster.installCrds(cluster.save("crds.json", list([mpiRuntime, ...SOUND].map(crdOf))));
  await cluster.must(["create", "-f", "-"], list(STATE));
  for (const [, object] of FATAL) expect((await create(object, "?dryRun=All")).status).toBe(201);
  await registerShield(await startUsher());
  await eventually(async () => expect((await create(FATAL[0][1], "?dryRun=All")).status).not.toBe(201));
});

afterAll(async () => {
  usher?.kill("SIGKILL");
  await cluster?.stop();
});

test.each(FATAL)("the shield keeps out what %s refuses", async (rule, object) => {
  const answer = await create(object);
  expect(answer.status).toBe(422);
  expect(json(answer)).toContain(rule);
});

test.each(SOUND)("the shield lets a sound $kind in", async (object) => {
  expect((await create(object, "?dryRun=All")).status).toBe(201);
});
