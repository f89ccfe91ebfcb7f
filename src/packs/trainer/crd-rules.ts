import { defineRule } from "../../admission/rule.ts";
import { checkName, dns1035LabelFault } from "../../field/names.ts";
import { invalid, listOf, quote } from "../../field/problem.ts";
import { checkSpec, checkSpecUpdate } from "../jobset/crd-rules.ts";
import { podSpecOf } from "../jobset/parts.ts";
import { positive } from "../kubernetes/checks.ts";
import { byName, crdRule, fixedOnceSet, indexBy } from "../operators/crd-rules.ts";
import { objectName } from "../operators/metadata.ts";
import { TrainJob } from "./kinds.generated.ts";
import { INITIALIZERS, jobSetSpecOf, NODE, patchedJobsOf, patchesOf, RUNTIMES, TRAINER_CONTROLLER } from "./parts.ts";

const MANAGERS = [TRAINER_CONTROLLER, "kueue.x-k8s.io/multikueue"];
const FRAMEWORKS = ["torch", "mpi", "jax", "xgboost", "flux"] as const;
const FIXED = ["runtimeRef", "trainer", "initializer", "managedBy", "activeDeadlineSeconds"] as const;
const FIXED_IN_PATCH = [
  ...(["serviceAccountName", "volumes", "containers", "initContainers", "imagePullSecrets"] as const),
  ...(["securityContext", "terminationGracePeriodSeconds"] as const),
];

const policy = crdRule({
  id: "trainer/ml-policy",
  kind: RUNTIMES,
  when: ["spec.mlPolicy"],
  summary: "A runtime is for one framework at most, runs a process on each node, and injects no variables into `node`.",
  *check(runtime) {
    const field = runtime.get("spec").get("mlPolicy");
    const given = FRAMEWORKS.filter((key) => field.get(key).present);
    if (given.length > 1)
      yield invalid(field, `${listOf(given, "and")} exclude each other`, { help: "keep only one of them" });
    yield* positive(field.get("flux").get("numProcPerNode"));
    for (const target of field.get("torch").get("envInjection").get("targets").items()) {
      if (!target.value?.containerNames?.includes(NODE)) continue;
      yield invalid(
        target.get("containerNames"),
        "the container `node` cannot be a target: it always gets the variables",
      );
    }
  },
});

const template = crdRule({
  id: "trainer/runtime-template",
  kind: RUNTIMES,
  summary: "A runtime's template follows the rules of JobSet's CRD, also those on what cannot be changed.",
  *check(runtime, context) {
    yield* checkSpec(jobSetSpecOf(runtime));
    if (context.old) yield* checkSpecUpdate(jobSetSpecOf(runtime), jobSetSpecOf(context.old), context);
  },
});

// The CRD has this rule at its root, which no update leaves unchanged.
const name = defineRule({
  id: "trainer/name",
  kind: TrainJob,
  effect: "refused",
  restatesCrd: true,
  summary: "A TrainJob's name is a DNS-1035 label.",
  check: (job) => checkName(objectName(job), dns1035LabelFault),
});

const values = crdRule({
  id: "trainer/job-values",
  kind: TrainJob,
  summary: "`managedBy` names Trainer or MultiKueue, and each `storageUri` begins with a scheme.",
  *check(job) {
    const manager = job.get("spec").get("managedBy");
    if (manager.value !== undefined && !MANAGERS.includes(manager.value)) {
      yield invalid(manager, `${quote(manager.value)} is not one of ${listOf(MANAGERS)}`);
    }
    for (const [key] of INITIALIZERS) {
      const uri = job.get("spec").get("initializer").get(key).get("storageUri");
      if (!uri.value || /^[A-Za-z][A-Za-z0-9+.-]*:\/\/[^\n]+$/.test(uri.value)) continue;
      yield invalid(uri, `${quote(uri.value)} must begin with a scheme, such as \`hf://\` or \`s3://\``);
    }
  },
});

const fixedFields = crdRule({
  id: "trainer/fixed-fields",
  kind: TrainJob,
  operations: ["UPDATE"],
  summary: "A job's runtime, trainer, initializer, manager and deadline do not change, nor most fields of a patch.",
  *check(job, context) {
    const old = (context.old ?? job).get("spec");
    for (const key of FIXED) yield* fixedOnceSet<unknown>(job.get("spec").get(key), old.get(key), context);
    const storedPatch = indexBy(old.get("runtimePatches"), ({ manager }) => manager);
    for (const patch of patchesOf(job)) {
      const stored = storedPatch(patch.value?.manager);
      const storedJob = stored && byName(patchedJobsOf(stored));
      for (const patched of patchedJobsOf(patch).items()) {
        const before = storedJob?.(patched.value?.name);
        if (!before) continue;
        for (const key of FIXED_IN_PATCH) {
          yield* fixedOnceSet<unknown>(podSpecOf(patched).get(key), podSpecOf(before).get(key), context);
        }
      }
    }
  },
});

export const crdRules = [policy, template, name, values, fixedFields];
