import { expect, test } from "vitest";
import { check } from "../../../src/index.ts";
import { finds } from "../../support/rules.ts";
import { CONTAINER, job, jobWith, queue, T0, T1, task, testRuleOf } from "./fixtures.ts";

const POD = `${T0}.template.spec`;
const long = (length) => "x".repeat(length);
const named = (name, ...tasks) => job({ metadata: { name }, tasks: tasks.map((it) => task(it)) });
const sized = (resources, fields = {}) => jobWith({ ...fields, pod: { containers: [{ ...CONTAINER, resources }] } });

testRuleOf("job-tasks", {
  allowed: { two: named("j", "a", "b") },
  denied: {
    "no spec": finds({}, "spec Required"),
    "no tasks": finds({ spec: {} }, "spec.tasks Required"),
    "a default that collides": finds(named("j", "default1", ""), `${T1}.name Duplicate`),
  },
});

testRuleOf("job-pod-name", {
  allowed: { "63 characters": named(long(59), "a") },
  denied: {
    "a long job, once": finds(named(long(60), "a", "b"), "metadata.name"),
    "a long task": finds(named("j", "a", long(60)), `${T1}.name`),
  },
});

const HUGE = { replicas: 2 ** 30, minAvailable: 0 };
testRuleOf("job-min-available", {
  allowed: { all: job({ minAvailable: 2 }) },
  denied: {
    "of the job": finds(job({ minAvailable: 3 }), "spec.minAvailable"),
    "of a task": finds(job({ minAvailable: 1, tasks: [task("a", { minAvailable: 3 })] }), `${T0}.minAvailable`),
    "a sum that wraps round": finds(job({ tasks: [task("a", HUGE), task("b", HUGE)] }), "spec.minAvailable"),
  },
});

const partitioned = (policy, fields = {}) =>
  jobWith({ partitionPolicy: { totalPartitions: 2, partitionSize: 1, ...policy }, ...fields });
const wrapping = partitioned({ totalPartitions: 65_536, partitionSize: 65_536 }, { replicas: 0 });
testRuleOf("job-partitions", {
  allowed: { exact: partitioned({ minPartitions: 1 }), "a product that wraps round": wrapping },
  denied: {
    replicas: finds(partitioned({ partitionSize: 2 }), `${T0}.replicas`),
    minimum: finds(partitioned({ minPartitions: 1 }, { minAvailable: 2 }), `${T0}.minAvailable`),
  },
});

testRuleOf("job-counts", {
  allowed: { all: job({ minSuccess: 2 }) },
  denied: {
    more: finds(job({ minSuccess: 3 }), "spec.minSuccess"),
    wrapping: finds(wrapping, `${T0}.partitionPolicy`),
  },
});

const networkTopology = { highestTierAllowed: 0, highestTierName: "spine" };
testRuleOf("job-tier-limit", {
  allowed: { "an empty name": job({ networkTopology: { highestTierAllowed: 1, highestTierName: "" } }) },
  denied: {
    job: finds(job({ networkTopology }), "spec.networkTopology"),
    partition: finds(partitioned({ networkTopology }), `${T0}.partitionPolicy.networkTopology`),
  },
});

const after = (name, rest = {}) => job({ tasks: [task("a"), task("b", { dependsOn: { name } })], ...rest });
testRuleOf("job-depends-on", {
  allowed: { chain: after(["a"]) },
  denied: {
    unknown: finds(after(["c"]), `${T1}.dependsOn.name[0]`),
    twice: finds(after(["a", "a"]), `${T1}.dependsOn.name[1]`),
    itself: finds(after(["b"]), `${T1}.dependsOn`),
  },
});

testRuleOf("job-never-starts", {
  allowed: { "a small gang": after(["a"], { minAvailable: 2 }), "no gang": after(["a"], { schedulerName: "other" }) },
  denied: { "the default": finds(after(["a"]), "spec.minAvailable") },
});

testRuleOf("job-iteration", {
  allowed: { any: jobWith({ dependsOn: { iteration: "any" } }) },
  denied: { other: finds(jobWith({ dependsOn: { iteration: "Any" } }), `${T0}.dependsOn.iteration`) },
});

const strayVariable = { containers: [{ ...CONTAINER, env: [{ name: "1A" }] }] };
const mounting = { containers: [{ ...CONTAINER, volumeMounts: [{ name: "data", mountPath: "/d" }] }] };
const overflowing = sized({ limits: { cpu: 1, "hugepages-10E": 1 } });
testRuleOf("job-pod-template", {
  allowed: { "on update": { object: jobWith({ pod: strayVariable }), old: job() }, "what crashes": overflowing },
  denied: {
    "what a Pod takes": finds(jobWith({ pod: strayVariable }), `${POD}.containers[0].env[0].name`),
    "the job's volume": finds(
      job({ volumes: [{ mountPath: "/d", volumeClaimName: "data" }], tasks: [task("a", { pod: mounting })] }),
      `${POD}.containers[0].volumeMounts[0].name NotFound`,
    ),
  },
});

testRuleOf("job-huge-page-size", {
  allowed: { large: sized({ limits: { "hugepages-9E": 0 } }) },
  denied: { overflowing: finds(overflowing, `${POD}.containers[0].resources.limits.hugepages-10E`) },
});

const pinned = (resources) => sized(resources, { topologyPolicy: "restricted" });
testRuleOf("job-topology-policy", {
  allowed: { "a limit alone": pinned({ limits: { cpu: "2000m" } }), none: jobWith({ topologyPolicy: "none" }) },
  denied: {
    fraction: finds(pinned({ requests: { cpu: "1500m" } }), `${POD}.containers[0].resources.requests.cpu`),
    "a limit beside other requests": finds(
      pinned({ requests: { memory: 1 }, limits: { cpu: 1 } }),
      `${POD}.containers[0].resources`,
    ),
  },
});

testRuleOf("job-never-finishes", {
  allowed: { never: job() },
  denied: { default: finds(jobWith({ pod: { restartPolicy: null } }), `${POD}.restartPolicy`) },
});

const policies = (...list) => job({ policies: list.map((policy) => ({ action: "AbortJob", ...policy })) });
const P = "spec.policies";
testRuleOf("job-policies", {
  allowed: {
    "a repeat within one": policies({ event: "PodFailed", events: ["PodFailed"] }),
    "any event beside an exit code": policies({ event: "*" }, { exitCode: 1, action: "Whatever" }),
  },
  denied: {
    "neither, and both": finds(policies({}, { event: "PodFailed", exitCode: 1 }), `${P}[0] Required`, `${P}[1]`),
    internal: finds(policies({ events: ["OutOfSync"], action: "SyncJob" }), `${P}[0].events[0]`, `${P}[0].action`),
    "an event twice": finds(policies({ event: "Unknown" }, { events: ["Unknown"] }), `${P}[1].events[0] Duplicate`),
    "exit codes": finds(
      policies({ exitCode: 0 }, { exitCode: 1 }, { exitCode: 1 }),
      `${P}[0].exitCode`,
      `${P}[2].exitCode Duplicate`,
    ),
    "any event beside another": finds(policies({ event: "*" }, { event: "Unknown" }), P),
  },
});

testRuleOf("job-policy-idle", {
  allowed: { sound: policies({ exitCode: 1 }, { event: "PodPending", timeout: "1m" }) },
  denied: {
    both: finds(
      policies({ exitCode: 1, action: null }, { event: "PodPending" }),
      `${P}[0].action`,
      `${P}[1].timeout Required`,
    ),
  },
});

const plugged = (plugins) => job({ plugins });
testRuleOf("job-plugins", {
  allowed: { "a named master": plugged({ mpi: ["-master", "worker"] }) },
  denied: {
    unknown: finds(plugged({ constructor: [] }), "spec.plugins.constructor NotSupported"),
    "no master": finds(plugged({ mpi: [] }), "spec.plugins.mpi"),
  },
});

testRuleOf("job-plugin-task", {
  allowed: { named: plugged({ ray: ["--head=worker"], pytorch: ["--master=worker"], mpi: [] }) },
  denied: {
    missing: finds(
      plugged({ ray: [], pytorch: [], mpi: ["--worker=w"] }),
      "spec.plugins.ray",
      "spec.plugins.pytorch",
      "spec.plugins.mpi",
    ),
  },
});

testRuleOf("job-plugin-argument", {
  allowed: { sound: plugged({ svc: ["--disable-network-policy"], ssh: ["--ssh-port", "2222"], env: [] }) },
  denied: {
    "a boolean with a separate value": finds(
      plugged({ svc: ["--disable-network-policy", "true"] }),
      "spec.plugins.svc[1]",
    ),
  },
});

const served = (name, replicas) =>
  job({ metadata: { name }, plugins: { tensorflow: [] }, tasks: [task("a", { replicas })] });
testRuleOf("job-service-name", {
  allowed: { "ten pods": served(long(59), 10), "no service": named("7b", "a") },
  denied: {
    "eleven pods": finds(served(long(59), 11), `${T0}.name`),
    "a dot": finds(served("a.b", 1), "metadata.name"),
  },
});

const volumes = (...list) => job({ volumes: list.map((volume, i) => ({ mountPath: `/${i}`, ...volume })) });
testRuleOf("job-volumes", {
  allowed: { "an empty claim": volumes({ volumeClaim: {}, volumeClaimName: "" }) },
  denied: {
    sources: finds(
      volumes({}, { volumeClaim: {}, volumeClaimName: "a" }),
      "spec.volumes[0] Required",
      "spec.volumes[1]",
    ),
    "a path twice, and a bad name": finds(
      volumes({ volumeClaim: {} }, { mountPath: "/0", volumeClaimName: "A" }),
      "spec.volumes[1].mountPath Duplicate",
      "spec.volumes[1].volumeClaimName",
    ),
  },
});

const resources = { requests: { storage: "1Gi" } };
testRuleOf("job-claim-refused", {
  allowed: { sound: volumes({ volumeClaim: { accessModes: ["ReadWriteOnce"], resources } }) },
  denied: {
    "no modes": finds(volumes({ volumeClaim: { resources } }), "spec.volumes[0].volumeClaim.accessModes Required"),
  },
});

const existing = [queue("org"), queue("team", { parent: "org" }), queue("old", {}, { status: { state: "Closed" } })];
const sentTo = (name) => ({ object: job({ queue: name }), existing });
testRuleOf("job-queue", {
  allowed: { leaf: sentTo("team"), "the one that Volcano makes": sentTo("default"), unknown: job({ queue: "any" }) },
  denied: {
    root: finds(sentTo("root"), "spec.queue"),
    parent: finds(sentTo("org"), "spec.queue"),
    closed: finds(sentTo("old"), "spec.queue"),
    absent: finds(sentTo("teem"), "spec.queue NotFound"),
  },
});

const changed = (before, after) => ({ old: jobWith(before), object: jobWith(after) });
const memory = (amount) => ({ pod: { containers: [{ ...CONTAINER, resources: { limits: { memory: amount } } }] } });
testRuleOf("job-immutable", {
  allowed: {
    counts: {
      old: job(),
      object: job({
        minAvailable: 1,
        priorityClassName: "p",
        tasks: [task("worker", { replicas: 9, minAvailable: 1 })],
      }),
    },
    "one amount": changed(memory("1Gi"), memory(2 ** 30)),
    "one duration": { old: job({ runningEstimate: "90m" }), object: job({ runningEstimate: "1.5h" }) },
    "zeros for absent": changed(
      {},
      { policies: [], pod: { hostPID: false, nodeSelector: {}, containers: [{ ...CONTAINER, resources: {} }] } },
    ),
    "a made claim's name": {
      old: volumes({ volumeClaim: {}, volumeClaimName: "a" }),
      object: volumes({ volumeClaim: {} }),
    },
  },
  denied: {
    "another task": finds({ old: job(), object: named("train", "worker", "b") }, "spec.tasks Forbidden"),
    "a default that is left out": finds(changed({ maxRetry: 3 }, {}), `${T0}.maxRetry Forbidden`),
    "a zero that counts": finds(
      { old: job(), object: job({ ttlSecondsAfterFinished: 0 }) },
      "spec.ttlSecondsAfterFinished Forbidden",
    ),
    "an empty structure": finds(changed({}, { pod: { securityContext: {} } }), `${POD}.securityContext Forbidden`),
  },
});

test("a fraction of a replica is the only fault reported", () => {
  const [{ findings }] = check([job({ minAvailable: 2, tasks: [task("a", { replicas: 2.5 })] })]);
  expect(findings.filter(({ severity }) => severity === "error")).toMatchObject([{ field: `${T0}.replicas` }]);
});
