// The warnings of `check` and `serve` that rest on the scheduling model.
import { expect, test } from "vitest";
import { kai } from "../../src/packs/kai/index.ts";
import { kueue as kueuePack } from "../../src/packs/kueue/index.ts";
import { volcano } from "../../src/packs/volcano/index.ts";
import { finds, rulesOf } from "../support/rules.ts";
import { checkText } from "../support/usher.ts";
import {
  admitted,
  clusterQueue,
  GPU,
  groups,
  job,
  jobSet,
  K,
  KAI,
  kaiQueue,
  kueue,
  localQueue,
  node,
  object,
  pending,
  queued,
  queues,
  RACK,
  volcanoConfig,
  volcanoJob,
  volcanoQueue,
} from "./builders.ts";

const [ofKueue, ofVolcano, ofKai] = [kueuePack, volcano, kai].map((pack) => rulesOf(pack).testRuleOf);
const given = (existing, object) => ({ existing, object });
const update = (old, object, existing = []) => ({ old, object, existing });

const lab = [...queues(8, { cohortName: "lab" }), clusterQueue("other", 8, { cohortName: "lab" })];
const messagesOf = async (input, existing) =>
  (await checkText([input].flat(), { existing })).findings.map(({ message }) => message);

test("a job that its cohort cannot hold is told what the sum is made of", async () => {
  expect(await messagesOf(queued(100, 8), lab)).toEqual([
    "this never fits in the ClusterQueue `main`: it needs 100 × 8 = 800 `nvidia.com/gpu`, and `gpu` holds at most 16 (8 of `main` + 8 of `other`)",
  ]);
  expect(await messagesOf(queued(2, 8), lab)).toEqual([]);
});

test("a lending limit, and the sum of several pod sets, count too", async () => {
  const stingy = clusterQueue("other", 8, { cohortName: "lab", resourceGroups: groups(8, { lendingLimit: 2 }) });
  expect(await messagesOf(queued(2, 8), [...lab.slice(0, 3), stingy])).toEqual([
    expect.stringContaining("10 (8 + 2 borrowed)"),
  ]);
  const both = jobSet({ leader: [1, 4], workers: [1, 8] }, { labels: { [`${K}/queue-name`]: "main" } });
  expect(await messagesOf(both, queues(8))).toEqual([expect.stringContaining("beside the 4 of earlier pod sets")]);
});

test("a queue that is alone in its cohort may have partners that are not in sight", async () => {
  expect(await messagesOf([...lab.slice(0, 3), queued(100, 8)], undefined)).toEqual([]);
  expect(await messagesOf(queued(100, 8), [...lab.slice(0, 3), kueue("Cohort", "lab")])).toHaveLength(1);
});

test("the sum of a Volcano queue's children lists them", async () => {
  const child = (name, cpu) => volcanoQueue(name, { parent: "org", deserved: { cpu } });
  const existing = [volcanoQueue("org", { deserved: { cpu: 8 } }), child("a", 6)];
  expect(await messagesOf(child("b", 4), existing)).toEqual([expect.stringContaining("(6 of `a` + 4 of `b`)")]);
});

const QUEUE_LABEL = `metadata.labels[${K}/queue-name] Invalid`;
ofKueue("inactive-queue", {
  allowed: { active: given(queues(8), queued(1, 1)), "flavors are not known": given(queues(8).slice(1), queued(1, 1)) },
  denied: {
    held: finds(given(queues(8, { stopPolicy: "Hold" }), queued(1, 1)), QUEUE_LABEL),
    "its LocalQueue is held": finds(
      given([clusterQueue("main", 8), localQueue("main", { stopPolicy: "Hold" })], queued(1, 1)),
      QUEUE_LABEL,
    ),
    "a flavor is missing": finds(given(queues({ gpu: 8, spot: 8 }), queued(1, 1)), QUEUE_LABEL),
  },
});

const check = (parameters) =>
  kueue("AdmissionCheck", "provision", { controllerName: `${K}/provisioning-request`, parameters });
ofKueue("wrong-check-parameters", {
  allowed: {
    configured: check({ apiGroup: K, kind: "ProvisioningRequestConfig", name: "default" }),
    "another controller": kueue("AdmissionCheck", "budget", { controllerName: "example.com/budget" }),
  },
  denied: {
    absent: finds(check(undefined), "spec.parameters Required"),
    "another kind": finds(check({ apiGroup: K, kind: "MultiKueueConfig", name: "default" }), "spec.parameters Invalid"),
  },
});

const joining = (known, cohortName) => given([kueue("Cohort", known)], clusterQueue("new", 8, { cohortName }));
ofKueue("cohort-slip", {
  allowed: {
    known: joining("research", "research"),
    "a new one": joining("research", "product"),
    "the next letter": joining("team-a", "team-b"),
    "the next number": joining("pool1", "pool2"),
    "another region": joining("gpus-east", "gpus-west"),
  },
  denied: {
    misspelt: finds(joining("research", "reserch"), "spec.cohortName Invalid"),
    "a parent": finds(
      given([kueue("Cohort", "all-teams")], kueue("Cohort", "a", { parentName: "allteams" })),
      "spec.parentName Invalid",
    ),
  },
});

const labelled = (key) => finds(job(1, 1, { labels: { [key]: "main" } }), `metadata.labels[${key}] Invalid`);
const annotated = (name) => queued(1, 1, { annotations: { [`${K}/${name}`]: RACK } });
ofKueue("key-slip", {
  allowed: {
    right: annotated("podset-required-topology"),
    "other keys of Kueue's": job(1, 1, {
      labels: { [`${K}/local-queue-name`]: "a", [`${K}/job-uid`]: "a" },
      annotations: { [`${K}/podset-index-offset`]: "1" },
    }),
  },
  denied: {
    shortened: labelled(`${K}/queue`),
    misspelt: labelled(`${K}/queue-nmae`),
    "another prefix": labelled("kueue.k8s.io/queue-name"),
    "an annotation": finds(
      annotated("podset-require-topology"),
      `spec.template.metadata.annotations[${K}/podset-require-topology] Invalid`,
    ),
  },
});

const [main, drained] = [clusterQueue("main", 8), clusterQueue("main", 8, { stopPolicy: "HoldAndDrain" })];
const busy = [localQueue("main"), admitted("running", 8), pending("next", 8)];
ofKueue("change-evicts", {
  allowed: {
    held: update(main, clusterQueue("main", 8, { stopPolicy: "Hold" }), busy),
    idle: update(main, drained),
    "drained before": update(drained, drained, busy),
  },
  denied: {
    drained: finds(update(main, drained, busy), "spec.stopPolicy Invalid"),
    "by its status": finds(update({ ...main, status: { reservingWorkloads: 2 } }, drained), "spec.stopPolicy Invalid"),
    "a LocalQueue": finds(
      update(localQueue("main"), localQueue("main", { stopPolicy: "HoldAndDrain" }), busy),
      "spec.stopPolicy Invalid",
    ),
  },
});

const pool = kueue("Cohort", "lab", { resourceGroups: groups(8) });
const borrowing = [clusterQueue("main", 0, { cohortName: "lab" }), pool, ...busy];
ofKueue("change-over-quota", {
  allowed: {
    raised: update(main, clusterQueue("main", 16), busy),
    "over before": update(clusterQueue("main", 4), clusterQueue("main", 4, { queueingStrategy: "StrictFIFO" }), busy),
    "it can borrow": update(clusterQueue("main", 8, { cohortName: "lab" }), borrowing[0], [pool, ...busy]),
  },
  denied: {
    cut: finds(update(main, clusterQueue("main", 4), busy), "spec.resourceGroups Invalid"),
    "the cohort is deleted": finds({ operation: "DELETE", object: pool, existing: borrowing }, "spec Invalid"),
  },
});

ofKueue("change-strands", {
  allowed: {
    "it still fits": update(clusterQueue("main", 16), main, busy),
    "it never did": update(clusterQueue("main", 4), clusterQueue("main", 2), busy),
  },
  denied: {
    cut: finds(update(main, clusterQueue("main", 4), busy), "spec.resourceGroups Invalid"),
    "the queue is deleted": finds({ operation: "DELETE", object: main, existing: [main, ...busy] }, "spec Invalid"),
    "its LocalQueue is deleted": finds(
      { operation: "DELETE", object: localQueue("main"), existing: busy },
      "spec Invalid",
    ),
    "the cohort is cut": finds(update(pool, kueue("Cohort", "lab"), borrowing), "spec.resourceGroups Invalid"),
  },
});

test("cutting and draining a busy queue says who is evicted, what is over quota, and who is stranded", async () => {
  expect(
    (await messagesOf(clusterQueue("main", 0, { stopPolicy: "HoldAndDrain" }), [...queues(8), ...busy])).sort(),
  ).toEqual([
    "after this, 1 pending Workload can no longer be admitted: `default/next`",
    "after this, the ClusterQueue `main` uses 8 `nvidia.com/gpu` of `gpu`, and can now have 0",
    "this evicts 1 Workload: `default/running`",
  ]);
});

const flavor = (nodeLabels) => kueue("ResourceFlavor", "gpu", { nodeLabels });
const nodes = [node("a", 8, { gpu: "h100", [RACK]: "r1" }), node("b", 8, { pool: "spot" })];
ofKueue("flavor-without-nodes", {
  allowed: {
    matched: given(nodes, flavor({ gpu: "h100" })),
    "no Nodes in sight": flavor({ gpu: "h200" }),
    autoscaled: given([node("a", 8, { "karpenter.sh/nodepool": "cpu" })], flavor({ gpu: "h200" })),
    provisioned: given([...nodes, check(undefined)], flavor({ gpu: "h200" })),
  },
  denied: {
    "another value": finds(given(nodes, flavor({ gpu: "H100" })), "spec.nodeLabels.gpu Invalid"),
    "no node has both": finds(given(nodes, flavor({ gpu: "h100", pool: "spot" })), "spec.nodeLabels Invalid"),
  },
});

const topology = (...levels) =>
  given(nodes, kueue("Topology", "fabric", { levels: levels.map((nodeLabel) => ({ nodeLabel })) }));
ofKueue("topology-without-nodes", {
  allowed: { labelled: topology(RACK) },
  denied: {
    misspelt: finds(topology("example.com/racks"), "spec.levels[0].nodeLabel Invalid"),
    "no node has both": finds(topology("pool", RACK), "spec.levels Invalid"),
  },
});

const small = volcanoQueue("small", { capability: { [GPU]: 4 } });
const family = [volcanoQueue("org", { capability: { [GPU]: 4 } }), volcanoQueue("small", { parent: "org" })];
const HIERARCHY = volcanoConfig(["name: capacity, enableHierarchy: true"]);
const ONE_GPU = { [GPU]: 1 };
const gpuByDefault = object("v1", "LimitRange", "gpu", { spec: { limits: [{ type: "Container", default: ONE_GPU }] } });
const gpuAsOverhead = object("node.k8s.io/v1", "RuntimeClass", "gpu", {
  handler: "a",
  overhead: { podFixed: ONE_GPU },
});
const askingNothing = (more = {}) => {
  const spec = { containers: [{ name: "main", image: "app" }], ...more };
  return volcanoJob(5, 0, { tasks: [{ name: "worker", replicas: 5, template: { spec } }] });
};
ofVolcano("never-fits", {
  allowed: {
    fits: given([small], volcanoJob(4, 1)),
    "fewer may start": given([small], volcanoJob(8, 1, { minAvailable: 4 })),
    "nothing is asked": given([small], askingNothing()),
    "parents are ignored": given(family, volcanoJob(8, 1)),
    "no plugin minds it": given([small, volcanoConfig([])], volcanoJob(8, 1)),
  },
  denied: {
    "too large": finds(given([small], volcanoJob(5, 1)), "spec.tasks Invalid"),
    "by a LimitRange's default": finds(given([small, gpuByDefault], askingNothing()), "spec.tasks Invalid"),
    "by its overhead": finds(
      given([small, gpuAsOverhead], askingNothing({ runtimeClassName: "gpu" })),
      "spec.tasks Invalid",
    ),
    "for its parent": finds(given([...family, HIERARCHY], volcanoJob(5, 1)), "spec.tasks Invalid"),
    "a PodGroup": finds(
      given(
        [small],
        object("scheduling.volcano.sh/v1beta1", "PodGroup", "gang", {
          spec: { queue: "small", minResources: { [GPU]: 5 } },
        }),
      ),
      `spec.minResources[${GPU}] Invalid`,
    ),
  },
});

ofVolcano("queue-parent-ignored", {
  allowed: { "under `capacity`": given([HIERARCHY], family[1]), "no configuration in sight": family[1] },
  denied: {
    "under `proportion`": finds(given([volcanoConfig(["name: proportion"])], family[1]), "spec.parent Invalid"),
  },
});

const team = [kaiQueue("team", { quota: 2, limit: 4 })];
ofKai("never-fits", {
  allowed: {
    fits: given(team, job(1, 4, KAI)),
    "a Job is no gang": given(team, job(8, 4, KAI)),
    unlimited: given([kaiQueue("team", { limit: -1 })], job(1, 8, KAI)),
  },
  denied: {
    "one pod is too large": finds(given(team, job(1, 8, KAI)), "spec Invalid"),
    "a gang": finds(given(team, jobSet({ workers: [2, 4] }, KAI)), "spec Invalid"),
    "for its parent": finds(
      given([kaiQueue("org", { limit: 4 }), kaiQueue("team", { limit: -1 }, "org")], job(1, 8, KAI)),
      "spec Invalid",
    ),
    "above the quota, and not preemptible": finds(
      given(team, job(1, 4, { ...KAI, labels: { ...KAI.labels, "kai.scheduler/preemptibility": "non-preemptible" } })),
      "spec Invalid",
    ),
  },
});
