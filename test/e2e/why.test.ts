// Asks `usher why --live` before each of a series of jobs, and then lets the real kube-scheduler place their pods.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { afterAll, beforeAll, expect, test } from "vitest";
import { usher } from "../support/usher.ts";
import { job, node, object, queued } from "../why/builders.ts";
import { eventually, startCluster } from "./cluster.ts";

let cluster: Awaited<ReturnType<typeof startCluster>>;
let scheduler: ReturnType<typeof spawn>;

const PODS = "/api/v1/namespaces/default/pods";
const apply = (...objects) =>
  cluster.must(["apply", "-f", "-"], objects.map((each) => JSON.stringify(each)).join("\n"));
const podsOf = async (selector) => JSON.parse(await cluster.must(["get", "pods", "-l", selector, "-o", "json"])).items;

async function ask(target, kubeconfig = cluster.kubeconfig) {
  const path = typeof target === "string" ? target : cluster.save("job.json", JSON.stringify(target));
  const { stdout, stderr } = await usher([
    "why",
    path,
    "--no-config",
    "--live",
    "--kubeconfig",
    kubeconfig,
    "--output=json",
  ]);
  expect(stderr).toBe("");
  return JSON.parse(stdout).results[0];
}

/** Makes the Job and, since no controller runs, its pods. Gives how many the scheduler binds. */
async function submit({ metadata: { name }, ...rest }) {
  await apply({ ...rest, metadata: { name } });
  const { metadata, spec } = JSON.parse(await cluster.must(["get", "job", name, "-o", "json"]));
  const ownerReferences = [{ apiVersion: "batch/v1", kind: "Job", name, uid: metadata.uid, controller: true }];
  for (let index = 0; index < spec.parallelism; index++) {
    const pod = {
      metadata: { ...spec.template.metadata, name: `${name}-${index}`, ownerReferences },
      spec: spec.template.spec,
    };
    expect((await cluster.api("POST", PODS, pod)).status).toBe(201);
  }
  return eventually(async () => {
    const pods = await podsOf(`job-name=${name}`);
    expect(pods.filter(({ status }) => !status.conditions?.some(({ type }) => type === "PodScheduled"))).toEqual([]);
    return pods.filter((pod) => pod.spec.nodeName).length;
  });
}

const named = (name, input) => ({ ...input, metadata: { ...input.metadata, name } });
const remove = (selector) =>
  cluster.must(["delete", "pods", "-l", selector, "--grace-period=0", "--force", "--wait=false"]);

beforeAll(async () => {
  cluster = await startCluster();
  const nodes = [
    node("a", 8, { pool: "big" }),
    node("b", 8, { pool: "big" }),
    node("c", 4, { pool: "spot" }, { taints: [{ key: "spot", effect: "NoSchedule" }] }),
  ];
  for (const each of nodes)
    await cluster.api("POST", "/api/v1/nodes", {
      ...each,
      status: { ...each.status, capacity: each.status.allocatable },
    });
  // No node controller is there to take off the taint that a new node gets.
  await cluster.must(["taint", "nodes", "--all", "node.kubernetes.io/not-ready-"]);
  scheduler = spawn(
    "kube-scheduler",
    [`--kubeconfig=${cluster.kubeconfig}`, "--leader-elect=false", "--secure-port=0"],
    { stdio: "ignore" },
  );
  await once(scheduler, "spawn");
});

afterAll(async () => {
  if (scheduler?.kill("SIGKILL")) await once(scheduler, "exit");
  await cluster?.stop();
});

const SPOT = { tolerations: [{ key: "spot", operator: "Exists" }], nodeSelector: { pool: "spot" } };
const PORT = { containers: [{ name: "main", image: "a:1", ports: [{ containerPort: 80, hostPort: 80 }] }] };
const SERIES = [
  ["too-large", job(1, 9), "never", 0],
  ["no-such-pool", job(1, 1, { pod: { nodeSelector: { pool: "huge" } } }), "never", 0],
  ["no-kueue-here", queued(1, 0), "now", 1],
  ["first", job(1, 6), "now", 1],
  ["second", job(3, 4), "partly", 2],
  ["third", job(1, 4), "waits", 0],
  ["tolerant", job(2, 2, { pod: SPOT }), "now", 2],
  ["one-per-node", job(3, 0, { pod: PORT }), "partly", 2],
  ["same-port", job(1, 0, { pod: PORT }), "waits", 0],
];

test("the scheduler does what was said of each job", async () => {
  for (const [name, input, answer, bound] of SERIES) {
    expect({ name, answer: (await ask(named(name, input))).answer }).toEqual({ name, answer });
    expect({ name, bound: await submit(named(name, input)) }).toEqual({ name, bound });
  }
});

test("a pending job is told whom it waits on, and starts once they have gone", async () => {
  const { answer, waitsOn } = await ask("job/third");
  expect(answer).toBe("waits");
  expect(waitsOn.map(({ name }) => name)).toContain("first-0");
  await remove("job-name=second");
  await eventually(async () => expect((await podsOf("job-name=third"))[0].spec.nodeName).toBeDefined());
  expect((await ask("job/third")).answer).toBe("now");
  expect((await ask("pod/too-large-0")).answer).toBe("never");
});

test("the pods that are named as victims are evicted", async () => {
  const spec = { ...job(1, 4, { pod: SPOT }).spec.template.spec, priority: 10, priorityClassName: "high" };
  await apply(object("scheduling.k8s.io/v1", "PriorityClass", "high", { value: 10 }));
  const urgent = object("v1", "Pod", "urgent", { spec });
  const { answer, victims } = await ask(urgent);
  expect([answer, victims.map(({ name }) => name).sort()]).toEqual(["preempts", ["tolerant-0", "tolerant-1"]]);
  await apply(urgent);
  await eventually(async () =>
    expect((await podsOf("job-name=tolerant")).filter(({ metadata }) => !metadata.deletionTimestamp)).toEqual([]),
  );
});

test("what a researcher may not list is unknown", async () => {
  await cluster.must(["create", "serviceaccount", "researcher"]);
  const grant = async (role, resources) => {
    await cluster.must(["create", role, "reader", "--verb=get,list", `--resource=${resources}`]);
    await cluster.must([
      "create",
      `${role}binding`,
      "reader",
      `--${role}=reader`,
      "--serviceaccount=default:researcher",
    ]);
  };
  await grant("role", "pods,jobs.batch");
  const kubeconfig = cluster.kubeconfigFor(
    "researcher",
    (await cluster.must(["create", "token", "researcher"])).trim(),
  );
  expect(await ask(job(1, 9), kubeconfig)).toMatchObject({ answer: "unknown", message: "the Nodes may not be listed" });
  await grant("clusterrole", "nodes");
  await eventually(async () => expect((await ask(job(1, 9), kubeconfig)).answer).toBe("never"));
  expect(await ask(job(1, 1), kubeconfig)).toMatchObject({
    answer: "unknown",
    message: expect.stringContaining("Pods"),
  });
});
