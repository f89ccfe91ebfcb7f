import { expect, test } from "vitest";
import { checkText } from "../../support/usher.ts";
import { container, deployment, limitRange, object, pod, quota, sized } from "./support.ts";

const oneCpu = { resources: { requests: { cpu: "1" } } };
const workload = (name: string, replicas: number) =>
  deployment({ containers: [container(oneCpu)] }, { name, replicas });
const single = (name: string, cpu = "1") => sized({ requests: { cpu } }, name);
const cpus = (hard: number, used?: number) =>
  quota({ "requests.cpu": String(hard) }, used === undefined ? undefined : { "requests.cpu": String(used) });
const nightly = object("batch/v1", "CronJob", "nightly", {
  spec: {
    schedule: "@daily",
    jobTemplate: { spec: { template: { spec: { restartPolicy: "Never", containers: [container(oneCpu)] } } } },
  },
});

async function findingsOn(inputs: object[], existing?: object[]) {
  const { results } = await checkText(inputs, { existing });
  return results.flatMap(({ name, findings }) => findings.map(({ severity }) => `${severity} ${name}`));
}

test.each([
  [
    "the input that does not fit is refused, and takes nothing",
    [single("a"), single("b", "2"), single("c")],
    [cpus(2)],
    ["error b"],
  ],
  ["a quota among the inputs counts those before it too", [single("a"), single("b"), cpus(1)], undefined, ["error b"]],
  ["workloads add up", [workload("a", 2), workload("b", 2)], [cpus(4, 1)], ["warning b"]],
  ["a pod races the pods of an earlier workload", [workload("a", 2), single("b")], [cpus(2, 0)], ["warning b"]],
  ["an update is charged its growth", [workload("a", 3)], [cpus(3, 2), workload("a", 2)], []],
  ["and no more than is left", [workload("a", 4)], [cpus(3, 2), workload("a", 2)], ["warning a"]],
  [
    "a stored workload stands in for pods that are not in sight",
    [workload("b", 1)],
    [cpus(2), workload("a", 2)],
    ["warning b"],
  ],
  ["what a later input gives up is free", [workload("b", 1), workload("a", 1)], [cpus(2, 2), workload("a", 2)], []],
  ["a CronJob holds nothing between its runs", [nightly, workload("a", 2)], [cpus(2, 0)], []],
  ["but needs room for one", [nightly], [cpus(2, 2)], ["warning nightly"]],
  ["a quota does not refuse itself", [quota({ resourcequotas: "0" })], undefined, []],
  [
    "a pod that was stored before a LimitRange lacks its defaults",
    [single("b")],
    [pod({}, "a"), limitRange({ type: "Container", defaultRequest: { cpu: "1" } }), cpus(1)],
    [],
  ],
  [
    "and one that was stored after it has them",
    [single("b")],
    [limitRange({ type: "Container", defaultRequest: { cpu: "1" } }), pod({}, "a"), cpus(1)],
    ["error b"],
  ],
  [
    "inputs of any kind are counted",
    ["a", "b"].map((name) => object("coordination.k8s.io/v1", "Lease", name)),
    [quota({ "count/leases.coordination.k8s.io": "1" })],
    ["error b"],
  ],
])("%s", async (_, inputs, existing, expected) => {
  expect(await findingsOn(inputs, existing)).toEqual(expected);
});

test("the finding shows the sum, however many replicas there are", async () => {
  const { findings } = await checkText([workload("a", 2), workload("b", 2_000_000_000)], { existing: [cpus(8, 1)] });
  expect(findings).toMatchObject([
    {
      field: "spec.template.spec.containers[0].resources.requests.cpu",
      message:
        "admitted, but its pods will be refused: the ResourceQuota `budget` limits `requests.cpu` to 8, and " +
        "1 in use + 2 for the other inputs + 2G for its 2000000000 pods = 2000000003",
    },
  ]);
});
