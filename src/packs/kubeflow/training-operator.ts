// What the Training Operator's webhooks, and its CRDs, ask of a job.
import { defineRule } from "../../admission/rule.ts";
import { checkName, dns1035LabelFault } from "../../field/names.ts";
import { forbidden, invalid, notOneOf, required } from "../../field/problem.ts";
import { needed, notAllowed, oneOfIfPresent, positive } from "../kubernetes/checks.ts";
import { crdRule, fixedOnceSet } from "../operators/crd-rules.ts";
import { objectName } from "../operators/metadata.ts";
import { JAXJob, PyTorchJob, TFJob, XGBoostJob } from "./kinds.generated.ts";
import { FORMER_MPI, FRAMEWORKS, frameworkOf, rolesOf } from "./roles.ts";

const MANAGERS = ["kubeflow.org/training-operator", "kueue.x-k8s.io/multikueue"];

export const WEBHOOK_KINDS = FRAMEWORKS.map(({ kind }) => kind);

const name = defineRule({
  id: "kubeflow/name",
  kind: WEBHOOK_KINDS,
  effect: "refused",
  summary: "A job's name is a DNS-1035 label, since it begins the names of Services.",
  check: (job) => checkName(objectName(job), dns1035LabelFault),
});

const containers = defineRule({
  id: "kubeflow/containers",
  kind: WEBHOOK_KINDS,
  effect: "refused",
  summary:
    "Each role has a container that is named after the framework, such as `pytorch`, and each container an image.",
  *check(job, { definition }) {
    const framework = frameworkOf(definition);
    for (const [, role] of rolesOf(job, framework).entries()) {
      const list = role.get("template").get("spec").get("containers");
      for (const container of list.items()) yield* needed(container.get("image"));
      if (list.value?.some((container) => container?.name === framework.container)) continue;
      yield required(list, `each role of a ${definition.kind} needs a container named \`${framework.container}\``);
    }
  },
});

const roles = defineRule({
  id: "kubeflow/roles",
  kind: WEBHOOK_KINDS,
  effect: "refused",
  summary: "A job has only the roles of its framework, with one master at most.",
  *check(job, { definition }) {
    const framework = frameworkOf(definition);
    const all = rolesOf(job, framework);
    const [master, worker] = [all.entry("Master"), all.entry("Worker")];
    if (framework.kind === TFJob) {
      return yield* all.entry("Chief").present ? notAllowed(master, "beside `Chief`", "keep only one of them") : [];
    }
    for (const [key, role] of all.entries())
      if (!framework.roles.includes(key)) yield notOneOf(role, key, framework.roles);
    if (framework.kind === XGBoostJob && all.present) yield* needed(master);
    if (framework.kind === PyTorchJob) yield* positive(worker.get("replicas"));
    const hasOneMaster = framework.kind === PyTorchJob || framework.kind === XGBoostJob;
    if (hasOneMaster && master.present && master.value?.replicas !== 1) {
      yield forbidden(master.get("replicas"), "`Master` must have `replicas: 1`");
    }
  },
});

const elastic = defineRule({
  id: "kubeflow/elastic-policy",
  kind: PyTorchJob,
  effect: "refused",
  when: ["spec.elasticPolicy"],
  summary: "An elastic PyTorchJob has workers, and gives its processes per node in one place.",
  *check(job) {
    const spec = job.get("spec");
    if (!spec.get("elasticPolicy").present) return;
    yield* needed(spec.get("pytorchReplicaSpecs").entry("Worker"), "an elastic policy scales the workers");
    if (spec.get("nprocPerNode").present) {
      yield* notAllowed(spec.get("elasticPolicy").get("nProcPerNode"), "beside `spec.nprocPerNode`", "remove it");
    }
  },
});

const manager = defineRule({
  id: "kubeflow/managed-by",
  kind: WEBHOOK_KINDS.filter((kind) => kind !== JAXJob),
  effect: "refused",
  when: ["spec.runPolicy.managedBy"],
  upstream: { function: "ValidateRunPolicy" },
  summary: "`managedBy` names the Training Operator or MultiKueue, and is not changed, added or removed.",
  *check(job, { old = job }) {
    const field = job.get("spec").get("runPolicy").get("managedBy");
    yield* oneOfIfPresent(field, MANAGERS);
    if (field.value !== old.value?.spec?.runPolicy?.managedBy) yield invalid(field, "`managedBy` cannot be changed");
  },
});

const queue = crdRule({
  id: "kubeflow/queue-change",
  kind: [...WEBHOOK_KINDS, FORMER_MPI.kind],
  operations: ["UPDATE"],
  summary: "The queue of a job's scheduling policy does not change once it is set.",
  check(job, context) {
    const queueOf = (each: typeof job) => each.get("spec").get("runPolicy").get("schedulingPolicy").get("queue");
    return fixedOnceSet(queueOf(job), context.old && queueOf(context.old), context);
  },
});

export const trainingOperatorRules = [queue, name, containers, roles, elastic, manager];
