// What the recorded scenarios leave out: both halves together, other pending work, gangs, and what is unknown.
import { describe, expect, test } from "vitest";
import {
  admitted,
  BLOCK,
  bound,
  clusterQueue,
  GPU,
  job,
  jobSet,
  K,
  KAI,
  kaiQueue,
  kueue,
  localQueue,
  node,
  object,
  ownedBy,
  pending,
  podSpec,
  queued,
  queues,
  RACK,
  volcanoConfig,
  volcanoJob,
  volcanoQueue,
} from "./builders.ts";
import { why } from "./support.ts";

/** A row is the job, what the cluster holds, the answer, and the names of its victims or of those it waits on. */
function answers(title, rows) {
  describe(title, () => {
    test.each(Object.entries(rows))("%s", async (_, [input, existing, answer, names]) => {
      const result = await why(input, existing);
      expect(result.answer, result.message).toBe(answer);
      if (names) expect((result.victims ?? result.waitsOn).map(({ name }) => name)).toEqual(names);
    });
  });
}

const two = [node("a", 8), node("b", 8)];
const PREEMPTS = { preemption: { withinClusterQueue: "LowerPriority" } };
const urgent = object(`${K}/v1beta2`, "WorkloadPriorityClass", "urgent", { value: 100 });
const URGENT = { labels: { [`${K}/priority-class`]: "urgent" } };
const configuration = (fields) => ({ apiVersion: `config.${K}/v1beta2`, kind: "Configuration", ...fields });

const twoFlavors = [
  ...queues({ gpu: 8, spot: 8 }, {}, { nodeLabels: { pool: "none" } }),
  kueue("ResourceFlavor", "spot"),
  ...two,
];
answers("Kueue and then the nodes", {
  "admitted, and no node is large enough": [queued(1, 16), [...queues(32), ...two], "never"],
  "admitted to a flavor that no node has": [queued(1, 1), twoFlavors, "never"],
  "a flavor that has nodes, while the first is full": [queued(1, 1), [...twoFlavors, admitted("w", 8)], "now"],
  "admitted, and only some pods fit": [queued(3, 8), [...queues(32), ...two], "partly"],
  "admitted, and others' pods are in the way": [
    queued(1, 8),
    [...queues(8), two[0], bound("p", "a", 1)],
    "waits",
    ["p"],
  ],
  "the flavor's toleration counts": [
    queued(1, 8),
    [
      ...queues(8, {}, { tolerations: [{ key: "gpu", operator: "Exists" }] }),
      node("a", 8, {}, { taints: [{ key: "gpu", effect: "NoSchedule" }] }),
    ],
    "now",
  ],
  "the victim's pods leave too": [
    queued(1, 8, URGENT),
    [...queues(8, PREEMPTS), urgent, admitted("low", 8), two[0], bound("low-x", "a", 8, ownedBy("Job", "low"))],
    "preempts",
    ["low"],
  ],
  "partial admission": [
    { ...queued(4, 4), metadata: { ...queued(4, 4).metadata, annotations: { [`${K}/job-min-parallelism`]: "2" } } },
    queues(8),
    "partly",
  ],
  "a priority class that does not exist": [
    queued(1, 1, { labels: { [`${K}/priority-class`]: "urgnt" } }),
    [...queues(8), urgent],
    "never",
  ],
  "a CronJob's Job": [
    object("batch/v1", "CronJob", "nightly", {
      spec: {
        schedule: "@daily",
        jobTemplate: { metadata: { labels: queued(2, 8).metadata.labels }, spec: queued(2, 8).spec },
      },
    }),
    [...queues(8), ...two],
    "never",
  ],
  "cohorts in a cycle": [
    queued(1, 1),
    [...queues(8, { cohortName: "x" }), kueue("Cohort", "x", { parentName: "x" })],
    "never",
  ],
});

const STRICT = { queueingStrategy: "StrictFIFO" };
const lab = (spec = {}) => [
  ...queues(0, { cohortName: "lab" }),
  clusterQueue("other", 8, { cohortName: "lab", ...spec }),
  localQueue("other"),
];
answers("other pending work", {
  "one that fits goes first": [queued(1, 8), [...queues(8), pending("first", 4)], "waits", ["first"]],
  "one that does not fit is passed": [queued(1, 4), [...queues(8), admitted("w", 4), pending("large", 8)], "now"],
  "but not in a strict queue": [
    queued(1, 4),
    [...queues(8, STRICT), admitted("w", 4), pending("large", 8)],
    "waits",
    ["large"],
  ],
  "unless by priority": [
    queued(1, 4, URGENT),
    [...queues(8, STRICT), urgent, admitted("w", 4), pending("large", 8)],
    "now",
  ],
  "a deactivated one is not in line": [
    queued(1, 8),
    [...queues(8, STRICT), pending("off", 16, { active: false })],
    "now",
  ],
  "a strict queue's head keeps what it would lend": [
    queued(1, 4),
    [...lab(STRICT), admitted("w", 4, "other"), pending("head", 8, { queueName: "other" })],
    "waits",
    ["head"],
  ],
  "a best-effort one lends it": [
    queued(1, 4),
    [...lab(), admitted("w", 4, "other"), pending("head", 8, { queueName: "other" })],
    "now",
  ],
  "admission is blocked until pods are ready": [
    queued(1, 1),
    [...queues(8), admitted("w", 1), configuration({ waitForPodsReady: { timeout: "5m", blockAdmission: true } })],
    "waits",
    ["w"],
  ],
});

const inUse = (gpus, spec = {}) => {
  const status = {
    flavorsReservation: [{ name: "gpu", resources: [{ name: GPU, total: gpus }] }],
    pendingWorkloads: 1,
  };
  return queues(8).with(1, clusterQueue("main", 8, spec, { status }));
};
answers("without the Workloads, by the queue's status", {
  "enough is free": [queued(1, 4), inUse(4), "now"],
  "too little is": [queued(1, 8), inUse(4), "waits"],
  "it may preempt": [queued(1, 8), inUse(4, PREEMPTS), "unknown"],
  "one may be ahead": [queued(1, 4), inUse(4, STRICT), "unknown"],
});

const stored = (input) => ({ ...input, metadata: { ...input.metadata, uid: "u" } });
const own = (gpus, creationTimestamp) =>
  pending("job-train", gpus, {}, { ...ownedBy("Job", "train"), creationTimestamp });
answers("a job that the cluster holds", {
  "it keeps its place": [
    "job/train",
    [stored(queued(1, 8)), ...queues(8, STRICT), own(8, "2025-01-01T00:00:00Z"), pending("later", 16)],
    "now",
  ],
  "it waits for quota": [
    "job/train",
    [stored(queued(1, 8)), ...queues(8), own(8, "2026-02-01T00:00:00Z"), admitted("w", 1)],
    "waits",
    ["w"],
  ],
  "its own quota is not in its way": [
    "job/train",
    [stored(queued(1, 8)), ...queues(8), admitted("train", 8), ...two],
    "now",
  ],
  "nor are its own pods": [
    "jobs/train",
    [stored(job(2, 8)), two[0], bound("train-x", "a", 8, ownedBy("Job", "train"))],
    "partly",
  ],
  "those of a namesake are": [
    "job.batch/train",
    [stored(job(1, 8)), two[0], bound("x", "a", 8, ownedBy("Job", "train-2"))],
    "waits",
    ["x"],
  ],
});

const racked = (name, block, rack) => node(name, 8, { pool: "gpu", [BLOCK]: block, [RACK]: rack });
const fabric = (spec = {}) => [
  kueue("Topology", "fabric", { levels: [BLOCK, RACK, "kubernetes.io/hostname"].map((nodeLabel) => ({ nodeLabel })) }),
  ...queues(99, spec, { topologyName: "fabric", nodeLabels: { pool: "gpu" } }),
  ...["r1", "r1", "r1", "r2"].map((rack, index) => racked(`n${index}`, "b1", rack)),
];
const placed = (annotations) => ({
  labels: { [`${K}/queue-name`]: "main" },
  annotations: Object.fromEntries(Object.entries(annotations).map(([key, value]) => [`${K}/podset-${key}`, value])),
});
const SLICED = placed({ "required-topology": BLOCK, "slice-required-topology": RACK, "slice-size": "2" });
const GROUPED = placed({ "required-topology": RACK, "group-name": "all" });
const onHost = (name, host) => {
  const workload = admitted(name, 8);
  const slice = { domainCount: 1, podCounts: { universal: 1 }, valuesPerLevel: [{ universal: host }] };
  workload.status.admission.podSetAssignments[0].topologyAssignment = {
    levels: ["kubernetes.io/hostname"],
    slices: [slice],
  };
  return workload;
};
answers("topology", {
  "pods that name no level get one": [queued(5, 8), fabric(), "never"],
  "whole slices": [job(2, 8, SLICED), fabric(), "now"],
  "a slice is not split": [job(4, 8, SLICED), fabric(), "never"],
  "a leader shares its workers' rack": [jobSet({ leader: [1, 8], workers: [2, 8] }, GROUPED), fabric(), "now"],
  "and takes room in it": [jobSet({ leader: [1, 8], workers: [3, 8] }, GROUPED), fabric(), "never"],
  "two pod sets take two racks": [
    jobSet({ a: [3, 8], b: [1, 8] }, placed({ "required-topology": RACK })),
    fabric(),
    "now",
  ],
  "only the victim in the rack goes": [
    queued(3, 8, { ...placed({ "required-topology": RACK }), ...URGENT }),
    [...fabric(PREEMPTS), urgent, onHost("in", "n0"), onHost("out", "n3")],
    "preempts",
    ["in"],
  ],
});

const high = object("scheduling.k8s.io/v1", "PriorityClass", "high", { value: 1000 });
const apart = {
  affinity: {
    podAntiAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: [
        { labelSelector: { matchLabels: { "job-name": "train" } }, topologyKey: RACK },
      ],
    },
  },
};
const tainted = (labels) => node("a", 8, labels, { taints: [{ key: GPU, value: "present", effect: "NoSchedule" }] });
answers("kube-scheduler", {
  "it evicts the least that it must": [
    job(1, 4, { pod: { priorityClassName: "high" } }),
    [high, two[0], bound("cheap", "a", 4, {}, { priority: 1 }), bound("dear", "a", 4, {}, { priority: 500 })],
    "preempts",
    ["cheap"],
  ],
  "a DaemonSet's pod never leaves": [
    job(1, 8),
    [two[0], bound("agent", "a", 1, ownedBy("DaemonSet", "agent"))],
    "never",
  ],
  "anti-affinity by rack": [job(2, 1, { pod: apart }), [racked("a", "b1", "r1"), racked("b", "b1", "r1")], "partly"],
  "a device's taint": [job(1, 1), [tainted({})], "never"],
  "which a provider tolerates": [job(1, 1), [tainted({ "cloud.google.com/gke-nodepool": "gpu" })], "now"],
  suspended: [job(1, 1, { spec: { suspend: true } }), two, "never"],
  "the job is refused": [job(1, 1, { pod: { restartPolicy: "Always" } }), two, "never"],
  "its pods are refused": [job(1, 1, { pod: { priorityClassName: "hgih" } }), [high, ...two], "never"],
});

const CLAIM = { pod: { volumes: [{ name: "data", persistentVolumeClaim: { claimName: "data" } }] } };
const shared = [
  object("v1", "PersistentVolumeClaim", "data", { spec: { accessModes: ["ReadWriteMany"], volumeName: "nfs" } }),
  object("v1", "PersistentVolume", "nfs", { spec: {} }),
];
const checked = (controllerName, parameters) => [
  ...queues(32, { admissionChecksStrategy: { admissionChecks: [{ name: "c" }] } }),
  kueue("AdmissionCheck", "c", { controllerName, parameters }),
  ...two,
];
const provisioned = checked(`${K}/provisioning-request`, { apiGroup: K, kind: "ProvisioningRequestConfig", name: "p" });
const fair = [
  ...queues(8, PREEMPTS),
  urgent,
  admitted("w", 4),
  configuration({ fairSharing: { preemptionStrategies: ["LessThanInitialShare"] } }),
];
answers("it never guesses", {
  "no Nodes": [job(1, 1), [high], "unknown"],
  "a priority that may evict": [
    job(1, 8, { pod: { priorityClassName: "high" } }),
    [two[0], bound("p", "a", 8)],
    "unknown",
  ],
  "a runtime that may tolerate": [job(1, 1, { pod: { runtimeClassName: "nvidia" } }), [tainted({})], "unknown"],
  "no queues": [queued(1, 1), two, "unknown"],
  "an autoscaler": [job(1, 16), [...two, object("v1", "ConfigMap", "cluster-autoscaler-status")], "unknown"],
  "a node of Karpenter's": [job(1, 16), [node("a", 8, { "karpenter.sh/nodepool": "gpu" })], "unknown"],
  "an admission check": [queued(1, 1), checked("example.com/budget"), "unknown"],
  "which makes no node larger": [queued(1, 16), checked("example.com/budget"), "never"],
  "a provisioning check, which may": [queued(1, 16), provisioned, "unknown"],
  "but gives no quota": [queued(3, 16), provisioned, "never"],
  "fair sharing picks victims": [queued(1, 8, URGENT), fair, "unknown"],
  "and leaves free quota free": [queued(1, 4, URGENT), fair, "now"],
  "a volume": [job(1, 1, CLAIM), two, "unknown"],
  "a volume that all nodes reach": [job(2, 1, CLAIM), [...two, ...shared], "now"],
  "another scheduler": [job(1, 16, { pod: { schedulerName: "yunikorn" } }), two, "unknown"],
});

const small = (gpus, allocated = 0) =>
  volcanoQueue("small", { capability: { [GPU]: gpus } }, { state: "Open", allocated: { [GPU]: allocated } });
const ofVolcano = bound("p", "a", 8, {}, { schedulerName: "volcano" });
const team = kaiQueue("team", { quota: 8, limit: 32 });
const cliqueSet = (replicas, minAvailable) =>
  object("grove.io/v1alpha1", "PodCliqueSet", "serve", {
    metadata: { labels: KAI.labels },
    spec: {
      replicas: 1,
      template: {
        cliques: [
          {
            name: "worker",
            spec: {
              roleName: "worker",
              replicas,
              minAvailable,
              podSpec: podSpec(8, { ...KAI.pod, restartPolicy: "Always" }),
            },
          },
        ],
      },
    },
  });
answers("gangs", {
  "Volcano: it fits": [volcanoJob(2, 8), [small(32), ...two], "now"],
  "Volcano: above the capability": [volcanoJob(2, 8), [small(8), ...two], "never"],
  "Volcano: the capability is in use": [volcanoJob(1, 8), [small(8, 4), ...two], "waits"],
  "Volcano: guaranteed to others": [
    volcanoJob(2, 8),
    [small(32), volcanoQueue("rich", { guarantee: { resource: { [GPU]: 4 } } }), ...two],
    "never",
  ],
  "Volcano: whole or not at all": [volcanoJob(2, 8), [small(32), ...two, ofVolcano], "waits", ["p"]],
  "Volcano: reclaim may make room": [
    volcanoJob(2, 8),
    [small(32), ...two, ofVolcano, volcanoConfig(["name: proportion"], "enqueue, allocate, reclaim")],
    "unknown",
  ],
  "Volcano: more than all nodes": [volcanoJob(3, 8), [small(32), ...two], "never"],
  "Volcano: `minAvailable` fits": [volcanoJob(3, 8, { minAvailable: 2 }), [small(32), ...two], "partly"],
  "KAI: a gang fits": [jobSet({ workers: [2, 8] }, KAI), [team, ...two], "now"],
  "KAI: a gang is too large": [jobSet({ leader: [1, 8], workers: [2, 8] }, KAI), [team, ...two], "never"],
  "KAI: a Job is no gang": [job(3, 8, KAI), [team, ...two], "partly"],
  "KAI: above the limit": [job(1, 8, KAI), [kaiQueue("team", { limit: 4 }), ...two], "never"],
  "KAI: no such queue": [job(1, 8, KAI), [kaiQueue("other", { limit: -1 }), ...two], "never"],
  "Grove: it fits": [cliqueSet(2, 2), [team, ...two], "now"],
  "Grove: its gang does not": [cliqueSet(3, 3), [team, ...two], "never"],
  "Grove: its `minAvailable` does": [cliqueSet(3, 2), [team, ...two], "partly"],
});

describe("the smallest changes", () => {
  const changesFor = async (input, existing) =>
    (await why(input, existing)).changes.map(({ description, answer }) => `${answer} ${description}`);

  test("fewer pods, a wider level, or a smaller request", async () => {
    expect(await changesFor(job(4, 8, placed({ "required-topology": RACK })), fabric())).toEqual([
      "now with 3 pods",
      "now with the level `example.com/block`",
      "now with 4 `nvidia.com/gpu` for each pod",
    ]);
  });

  test("another queue, a higher priority, or more quota", async () => {
    const existing = [...queues(8, PREEMPTS), urgent, admitted("w", 8), clusterQueue("idle", 8), localQueue("idle")];
    expect(await changesFor(queued(1, 8), existing)).toEqual([
      "now in the LocalQueue `idle`",
      "preempts with the WorkloadPriorityClass `urgent`",
      "now with a quota of 16 `nvidia.com/gpu` for `gpu` in `main`",
    ]);
  });

  test("a toleration, a looser selector, or a queue that is released", async () => {
    expect(await changesFor(job(1, 1), [tainted({})])).toEqual([
      "now with a toleration of the taint `nvidia.com/gpu=present`",
    ]);
    expect(await changesFor(job(1, 1, { pod: { nodeSelector: { gpu: "h200" } } }), two)).toEqual([
      "now without `gpu` in `nodeSelector`",
    ]);
    expect(await changesFor(queued(1, 1), queues(8, { stopPolicy: "Hold" }))).toEqual([
      "now without the queue's `stopPolicy`",
    ]);
  });

  test("none that only moves the obstacle", async () => {
    expect(await changesFor(queued(1, 16), [...queues(8), ...two])).toEqual([
      "now with 8 `nvidia.com/gpu` for each pod",
    ]);
  });
});
