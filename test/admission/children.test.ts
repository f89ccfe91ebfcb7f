import { expect, test } from "vitest";
import { flatten } from "../../src/admission/children.ts";
import { Engine } from "../../src/admission/engine.ts";
import { ANY_KIND } from "../../src/admission/kind.ts";
import { fieldName, forbidden } from "../../src/field/problem.ts";
import { builtInPacks } from "../../src/packs/index.ts";
import { Pod } from "../../src/packs/kubernetes/kinds.generated.ts";
import { outcomeOf } from "../support/rules.ts";

const CONTAINERS = [{ name: "app", image: "app:1" }];
const template = (spec = {}, metadata = {}) => ({
  metadata: { labels: { app: "web" }, ...metadata },
  spec: { containers: CONTAINERS, ...spec },
});
const once = (spec = {}) => template({ restartPolicy: "Never", ...spec });
const object = (apiVersion, kind, spec, name = "web") => ({ apiVersion, kind, metadata: { name }, spec });
const apps = (kind, spec = {}, name = "web") =>
  object("apps/v1", kind, { selector: { matchLabels: { app: "web" } }, template: template(), ...spec }, name);
const cronJob = (spec) => object("batch/v1", "CronJob", { schedule: "@daily", jobTemplate: { spec } });
const claim = (name) => ({
  metadata: { name },
  spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } },
});
const volcanoJob = { tasks: [{ name: "worker", replicas: 4, template: once() }] };
const clique = (name, replicas) => ({ name, spec: { roleName: name, replicas, podSpec: { containers: CONTAINERS } } });

const withRule = (rule) => [...builtInPacks, { name: "test", rules: [{ id: "test/it", summary: "", ...rule }] }];

function descendantsOf(parent) {
  let seen = [];
  const check = (_, { children }) => {
    seen = flatten(children());
    return [];
  };
  outcomeOf({ object: parent }, withRule({ kind: ANY_KIND, effect: "harms", check }));
  return seen;
}

const findingsOf = (parent, packs = builtInPacks) =>
  outcomeOf({ object: parent }, packs).findings.map((found) => `${found.severity} ${found.rule} ${fieldName(found)}`);

const FAMILIES = [
  [apps("Deployment", { replicas: 3 }), "1 ReplicaSet, 3 Pod", "spec.template.spec"],
  [apps("ReplicaSet", { replicas: 2_000_000_000 }), "2000000000 Pod", "spec.template.spec"],
  [object("v1", "ReplicationController", { template: template() }), "1 Pod", "spec.template.spec"],
  [
    apps("StatefulSet", { replicas: 2, volumeClaimTemplates: [claim("data")] }),
    "2 PersistentVolumeClaim, 2 Pod",
    "spec.template.spec",
  ],
  [apps("DaemonSet"), "1 Pod", "spec.template.spec"],
  [object("batch/v1", "Job", { parallelism: 5, completions: 2, template: once() }), "2 Pod", "spec.template.spec"],
  [cronJob({ parallelism: 3, template: once() }), "1 Job, 3 Pod", "spec.jobTemplate.spec.template.spec"],
  [object("batch.volcano.sh/v1alpha1", "Job", volcanoJob), "4 Pod", "spec.tasks[0].template.spec"],
  [
    object("batch.volcano.sh/v1alpha1", "CronJob", { schedule: "@daily", jobTemplate: { spec: volcanoJob } }),
    "1 Job, 4 Pod",
    "spec.jobTemplate.spec.tasks[0].template.spec",
  ],
  [
    object("grove.io/v1alpha1", "PodCliqueSet", {
      replicas: 2,
      template: { cliques: [clique("a", 3)], podCliqueScalingGroups: [{ name: "g", cliqueNames: ["a"], replicas: 5 }] },
    }),
    "30 Pod",
    "spec.template.cliques[0].spec.podSpec",
  ],
] as const;

const refusingPods = withRule({ kind: Pod, effect: "refused", check: (pod) => [forbidden(pod.get("spec"), "no")] });

for (const [parent, family, place] of FAMILIES) {
  test(`a ${parent.apiVersion} ${parent.kind} makes ${family}, all valid, and hears of a refused pod`, () => {
    expect(
      descendantsOf(parent)
        .map(({ count, object }) => `${count} ${object.kind}`)
        .join(", "),
    ).toBe(family);
    expect(findingsOf(parent)).toEqual([]);
    expect(findingsOf(parent, refusingPods)).toEqual([`warning test/it ${place}`]);
  });
}

test("the warning says what will happen, and the parent is left as it was admitted", () => {
  const [plain, judged] = [builtInPacks, refusingPods].map((packs) => outcomeOf({ object: apps("Deployment") }, packs));
  expect(judged.findings[0].message).toBe("admitted, but its pods will be refused: no");
  expect(judged.verdict).toBe("allowed");
  expect(judged.object).toEqual(plain.object);
});

test("no pod is judged for a parent that is refused, or that has none", () => {
  expect(findingsOf(apps("Deployment", { replicas: 0 }), refusingPods)).toEqual([]);
  expect(findingsOf(apps("Deployment", { minReadySeconds: -1 }), refusingPods)).toHaveLength(1);
});

test.each([
  ["a padded image", { containers: [{ name: "app", image: " app:1" }] }, "containers[0].image"],
  ["a node beside a gate", { nodeName: "one", schedulingGates: [{ name: "wait" }] }, "nodeName"],
  [
    "one host port twice",
    { hostNetwork: true, containers: ["a", "b"].map((name) => ({ name, image: "a", ports: [{ containerPort: 80 }] })) },
    "containers[1].ports[0].hostPort",
  ],
])("%s passes in a template, and not in a pod", (_, spec, field) => {
  expect(findingsOf(apps("Deployment", { template: template(spec) }))).toContainEqual(
    expect.stringMatching(new RegExp(`^warning \\S+ spec.template.spec.${field.replace(/[[\]]/g, "\\$&")}$`)),
  );
});

test("a CronJob's template is checked further in its Job", () => {
  const withLabel = { template: { ...once(), metadata: { labels: { "job-name": "mine" } } } };
  expect(findingsOf(cronJob(withLabel))).toEqual([
    "warning kubernetes/job-selector spec.jobTemplate.spec.template.metadata.labels.job-name",
  ]);
  const indexed = cronJob({ completionMode: "Indexed", completions: 1000, parallelism: 1, template: once() });
  expect(findingsOf({ ...indexed, metadata: { name: "a".repeat(52) } })).toEqual([
    "warning kubernetes/job-name metadata.name",
  ]);
});

test("a StatefulSet's name must leave room for the hash", () => {
  expect(findingsOf(apps("StatefulSet", {}, "a".repeat(52)))).toEqual([]);
  expect(findingsOf(apps("StatefulSet", {}, "a".repeat(53)))).toEqual([expect.stringMatching(/ metadata\.name$/)]);
});

test("a StatefulSet's own volumes keep their place, though its pods have the claims first", () => {
  const volumes = [{ name: "data" }, { name: "cache" }];
  const set = apps("StatefulSet", {
    volumeClaimTemplates: [claim("logs"), claim("data")],
    template: template({ volumes }),
  });
  const pod = descendantsOf(set).at(-1);
  expect([0, 1, 2].map((index) => fieldName({ path: pod.pathIn(["spec", "volumes", index]) }))).toEqual([
    "spec.volumeClaimTemplates[0]",
    "spec.volumeClaimTemplates[1]",
    "spec.template.spec.volumes[1]",
  ]);
});

test.each([apps("Deployment"), apps("DaemonSet"), cronJob({ template: once() })])(
  "with no policy in sight, the children of a plain $kind take no second way through the pipeline",
  (parent) => {
    const ran = [];
    const apply = ({ kind }) => void ran.push(kind);
    const mutations = [{ id: "test/it", summary: "", kind: ANY_KIND, stage: "default", apply }] as const;
    new Engine({ packs: [...builtInPacks, { name: "test", rules: [], mutations }] }).apply(structuredClone(parent));
    expect(ran).toEqual([parent.kind]);
  },
);
