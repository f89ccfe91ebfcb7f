// One answer over a large cluster, beside reading the same dump and doing nothing with it.
import { closeSync, openSync, statSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { interleave, medianOf, printTable, ratio, USHER, wallsOf } from "./measure.ts";
import type { Workbench } from "./workbench.ts";

const SCALE = Number(process.env.WHY_SCALE ?? 1);
const [NODES, PODS, WORKLOADS, QUEUES] = [5000 * SCALE, 50_000 * SCALE, 10_000 * SCALE, 50];
const ROUNDS = Number(process.env.WHY_ROUNDS ?? 3);
const [K, GPU, TIME] = ["kueue.x-k8s.io", "nvidia.com/gpu", "2026-01-12T09:30:00Z"];
const LEVELS = ["example.com/block", "example.com/rack", "kubernetes.io/hostname"] as const;

const object = (apiVersion: string, kind: string, name: string, rest: object, metadata = {}) => ({
  apiVersion,
  kind,
  metadata: { name, uid: `${kind}-${name}`, resourceVersion: "1", creationTimestamp: TIME, ...metadata },
  ...rest,
});
const kueue = (kind: string, name: string, rest: object, metadata = {}) =>
  object(`${K}/v1beta2`, kind, name, rest, metadata);
const condition = (type: string, status = "True") => ({
  type,
  status,
  reason: type,
  message: "",
  lastTransitionTime: TIME,
});
const ownedBy = (kind: string, name: string) => [{ apiVersion: "batch/v1", kind, name, uid: name, controller: true }];

const podSpec = (requests: object) => ({
  restartPolicy: "Never",
  dnsPolicy: "ClusterFirst",
  serviceAccountName: "default",
  containers: [
    {
      name: "main",
      image: "example.com/trainer:1.4",
      args: ["--config", "/etc/train/config.yaml"],
      env: ["RANK", "WORLD_SIZE", "MASTER_ADDR"].map((name) => ({ name, value: "0" })),
      resources: { requests, limits: requests },
      volumeMounts: [{ name: "scratch", mountPath: "/scratch" }],
    },
  ],
  volumes: [{ name: "scratch", emptyDir: {} }],
  tolerations: ["not-ready", "unreachable"].map((name) => ({
    key: `node.kubernetes.io/${name}`,
    operator: "Exists",
    effect: "NoExecute",
  })),
});

function* queues(): Iterable<object> {
  yield kueue("Topology", "fabric", { spec: { levels: LEVELS.map((nodeLabel) => ({ nodeLabel })) } });
  yield kueue("ResourceFlavor", "h100", { spec: { nodeLabels: { pool: "gpu" }, topologyName: "fabric" } });
  yield kueue("WorkloadPriorityClass", "urgent", { value: 100 });
  const resources = [
    { name: "cpu", nominalQuota: NODES * 2 },
    { name: GPU, nominalQuota: (NODES * 8) / QUEUES },
  ];
  const resourceGroups = [{ coveredResources: ["cpu", GPU], flavors: [{ name: "h100", resources }] }];
  const preemption = { withinClusterQueue: "LowerPriority", reclaimWithinCohort: "Any" };
  for (let index = 0; index < QUEUES; index++) {
    const name = `team-${index}`;
    yield kueue("ClusterQueue", name, {
      spec: { namespaceSelector: {}, cohortName: "all", preemption, resourceGroups },
    });
    yield kueue("LocalQueue", "main", { spec: { clusterQueue: name } }, { namespace: name });
  }
}

function node(index: number): object {
  const [block, rack, host] = LEVELS;
  const labels = { pool: "gpu", [block]: `b${index >> 8}`, [rack]: `r${index >> 4}`, [host]: `n${index}` };
  const allocatable = { cpu: "96", memory: "1500Gi", pods: "110", [GPU]: "8" };
  const conditions = [
    condition("Ready"),
    ...["MemoryPressure", "DiskPressure", "PIDPressure"].map((type) => condition(type, "False")),
  ];
  return object(
    "v1",
    "Node",
    `n${index}`,
    { spec: {}, status: { allocatable, capacity: allocatable, conditions } },
    { labels },
  );
}

/** The first on each node runs a Workload, and the others are services. */
function pod(index: number): object {
  const isJob = index < NODES;
  const spec = {
    ...podSpec(isJob ? { cpu: "8", [GPU]: "8" } : { cpu: "500m", memory: "1Gi" }),
    nodeName: `n${index % NODES}`,
  };
  const status = {
    phase: "Running",
    conditions: ["Initialized", "Ready", "PodScheduled"].map((type) => condition(type)),
  };
  return object(
    "v1",
    "Pod",
    `p${index}`,
    { spec, status },
    {
      namespace: `team-${index % QUEUES}`,
      labels: { app: `app-${index % 100}` },
      annotations: isJob ? { [`${K}/podset-unconstrained-topology`]: "true" } : {},
      ownerReferences: ownedBy(isJob ? "Job" : "ReplicaSet", `j${index}`),
    },
  );
}

/** One fills each node, and the rest are pending. */
function workload(index: number): object {
  const requests = { cpu: "8", [GPU]: "8" };
  const [namespace, isAdmitted] = [`team-${index % QUEUES}`, index < NODES];
  const slice = { domainCount: 1, podCounts: { universal: 1 }, valuesPerLevel: [{ universal: `n${index}` }] };
  const topologyAssignment = { levels: LEVELS.slice(-1), slices: [slice] };
  const assignment = {
    name: "main",
    count: 1,
    flavors: { cpu: "h100", [GPU]: "h100" },
    resourceUsage: requests,
    topologyAssignment,
  };
  const status = isAdmitted
    ? {
        admission: { clusterQueue: namespace, podSetAssignments: [assignment] },
        conditions: [condition("QuotaReserved"), condition("Admitted")],
      }
    : { conditions: [condition("QuotaReserved", "False")] };
  const podSets = [{ name: "main", count: isAdmitted ? 1 : 1 + (index % 7), template: { spec: podSpec(requests) } }];
  const spec = { active: true, queueName: "main", priority: 0, podSets };
  return kueue(
    "Workload",
    `job-j${index}`,
    { spec, status },
    { namespace, ownerReferences: ownedBy("Job", `j${index}`) },
  );
}

function writeDump(path: string): void {
  const file = openSync(path, "w");
  writeSync(
    file,
    `{"apiVersion":"v1","kind":"List","items":[\n${[...queues()].map((each) => JSON.stringify(each)).join(",\n")}`,
  );
  for (const [count, make] of [
    [NODES, node],
    [PODS, pod],
    [WORKLOADS, workload],
  ] as const) {
    for (let index = 0; index < count; index++) writeSync(file, `,\n${JSON.stringify(make(index))}`);
  }
  writeSync(file, "\n]}\n");
  closeSync(file);
}

export async function benchWhy({ scratch }: Workbench): Promise<void> {
  const save = (name: string, content: object) => {
    writeFileSync(join(scratch, name), JSON.stringify(content));
    return join(scratch, name);
  };
  const dump = join(scratch, "dump.json");
  writeDump(dump);
  const template = {
    metadata: { annotations: { [`${K}/podset-required-topology`]: LEVELS[1] } },
    spec: podSpec({ cpu: "8", [GPU]: "8" }),
  };
  const metadata = { name: "train", namespace: "team-0", labels: { [`${K}/queue-name`]: "main" } };
  const job = save("job.json", {
    apiVersion: "batch/v1",
    kind: "Job",
    metadata,
    spec: { parallelism: 8, completions: 8, template },
  });
  const nothing = save("nothing.json", { apiVersion: "v1", kind: "Namespace", metadata: { name: "a" } });
  const state = ["--no-config", "--existing", dump];
  const contenders = [
    { name: "reading them", command: [...USHER, "check", nothing, ...state], expect: /1 object/ },
    { name: "why: `waits`, with the changes", command: [...USHER, "why", job, ...state], expect: /^waits: / },
  ];
  const costs = await interleave(contenders, ROUNDS);
  const [reading = []] = costs;
  console.log(
    `${NODES} nodes, ${PODS} pods and ${WORKLOADS} Workloads, in ${Math.round(statSync(dump).size / 2 ** 20)} MiB of JSON\n`,
  );
  printTable(
    ["run", "ms", "CPU ms", "MB", "times reading"],
    contenders.map(({ name }, index) => {
      const own = costs[index] ?? [];
      return [
        name,
        medianOf(own, "wall"),
        medianOf(own, "cpu"),
        medianOf(own, "megabytes"),
        ratio(wallsOf(own), wallsOf(reading)),
      ];
    }),
  );
}
