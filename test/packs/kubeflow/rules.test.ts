import { expect, test } from "vitest";
import { formatPath } from "../../../src/field/path.ts";
import { builtInPacks } from "../../../src/packs/index.ts";
import { kubeflow } from "../../../src/packs/kubeflow/index.ts";
import { finds, outcomeOf, rulesOf } from "../../support/rules.ts";
import { container, mpiJob, podTemplate, pyTorchJob, role } from "../../support/workloads.ts";

const { testRuleOf } = rulesOf(kubeflow);
const R = "spec.pytorchReplicaSpecs";
const M = "spec.mpiReplicaSpecs";

const withPolicy = (runPolicy) => pyTorchJob(undefined, { runPolicy });
const queued = (queue) => withPolicy({ schedulingPolicy: { queue } });
const withMinimum = (cpu) => withPolicy({ schedulingPolicy: { minResources: { cpu } } });
const tfJob = (tfReplicaSpecs) => ({ ...pyTorchJob(), kind: "TFJob", spec: { tfReplicaSpecs } });

testRuleOf("decodable", {
  allowed: { fits: withPolicy({ backoffLimit: 3 }) },
  denied: { "beyond 32 bits": finds(withPolicy({ backoffLimit: 2 ** 31 }), "spec.runPolicy.backoffLimit") },
});
testRuleOf("huge-exponent", {
  allowed: { small: withMinimum("1e-3") },
  denied: { huge: finds(withMinimum("1e-999999999"), "spec.runPolicy.schedulingPolicy.minResources.cpu") },
});
testRuleOf("queue-change", {
  allowed: { added: { object: queued("a"), old: pyTorchJob() } },
  denied: { changed: finds({ object: queued("b"), old: queued("a") }, "spec.runPolicy.schedulingPolicy.queue") },
});
testRuleOf("name", {
  allowed: { "a label": pyTorchJob() },
  denied: { "a dot": finds(pyTorchJob(undefined, {}, { name: "llama-3.1" }), "metadata.name") },
});
testRuleOf("containers", {
  allowed: { "`pytorch`": pyTorchJob(), "`tensorflow`": tfJob({ Worker: role("tensorflow") }) },
  denied: {
    "another name": finds(pyTorchJob({ Master: role("main") }), `${R}.Master.template.spec.containers Required`),
  },
});
testRuleOf("roles", {
  allowed: { "a master": pyTorchJob(), "any role of TensorFlow": tfJob({ Ps: role("tensorflow") }) },
  denied: {
    "two masters": finds(pyTorchJob({ Master: role("pytorch", { replicas: 2 }) }), `${R}.Master.replicas Forbidden`),
    misspelt: finds(pyTorchJob({ Workers: role("pytorch") }), `${R}.Workers NotSupported`),
    "a chief and a master": finds(
      tfJob({ Chief: role("tensorflow"), Master: role("tensorflow") }),
      "spec.tfReplicaSpecs.Master Forbidden",
    ),
  },
});
testRuleOf("elastic-policy", {
  allowed: { workers: pyTorchJob({ Worker: role("pytorch") }, { elasticPolicy: { maxReplicas: 4 } }) },
  denied: { "no workers": finds(pyTorchJob(undefined, { elasticPolicy: { maxReplicas: 4 } }), `${R}.Worker Required`) },
});
const elsewhere = withPolicy({ managedBy: "kueue.x-k8s.io/multikueue" });
testRuleOf("managed-by", {
  allowed: { MultiKueue: elsewhere },
  denied: {
    another: finds(withPolicy({ managedBy: "example.com/a" }), "spec.runPolicy.managedBy NotSupported"),
    added: finds({ object: elsewhere, old: pyTorchJob() }, "spec.runPolicy.managedBy"),
  },
});
testRuleOf("mpi-job", {
  allowed: { workers: mpiJob({ Worker: role("mpi", { replicas: 4 }) }) },
  denied: {
    "two launchers": finds(mpiJob({ Launcher: role("mpi", { replicas: 2 }) }), `${M}.Launcher.replicas`),
    "a policy": finds(
      mpiJob({}, { runPolicy: { cleanPodPolicy: "Failed" } }),
      "spec.runPolicy.cleanPodPolicy NotSupported",
    ),
  },
});
testRuleOf("mpi-unreadable", {
  allowed: { fits: mpiJob({}, { slotsPerWorker: 8 }) },
  denied: { "beyond 32 bits": finds(mpiJob({}, { slotsPerWorker: 2 ** 31 }), "spec.slotsPerWorker") },
});

const outcome = (object) => outcomeOf({ object }, builtInPacks);
const fieldsOf = (object) => outcome(object).findings.map(({ path }) => formatPath(path));
const mounting = (name, volume) => ({
  template: podTemplate({ containers: [container({ name, volumeMounts: [{ name: volume, mountPath: "/a" }] })] }),
});
const MOUNT = "template.spec.containers[0].volumeMounts[0].name";

test("a fault of a role's pods is found at its line", () => {
  expect(fieldsOf(pyTorchJob({ Worker: role("pytorch", mounting("pytorch", "data")) }))).toEqual([
    `${R}.Worker.${MOUNT}`,
  ]);
  expect(fieldsOf(pyTorchJob({ Worker: role("pytorch", { restartPolicy: "Sometimes" }) }))).toEqual([
    `${R}.Worker.restartPolicy`,
  ]);
  expect(fieldsOf(mpiJob({ Launcher: role("mpi", mounting("mpi", "data")) }))).toEqual([`${M}.Launcher.${MOUNT}`]);
});

test("a role may exit by code, and mount what its operator adds", () => {
  expect(fieldsOf(pyTorchJob({ Worker: role("pytorch", { restartPolicy: "ExitCode" }) }))).toEqual([]);
  expect(fieldsOf(mpiJob({ Worker: role("mpi", mounting("mpi", "ssh-auth")) }))).toEqual([]);
  const former = {
    ...mpiJob({ Launcher: role("mpi", mounting("mpi", "mpi-job-kubectl")) }),
    apiVersion: "kubeflow.org/v1",
  };
  expect(fieldsOf(former)).toEqual([]);
});

test("the other kinds of Kubeflow's group are left alone", () => {
  expect(kubeflow.resolve({ group: "kubeflow.org", version: "v1", kind: "Notebook" }, {})).toBeUndefined();
});
