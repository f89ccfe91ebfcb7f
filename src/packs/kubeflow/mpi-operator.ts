// The MPI Operator has no webhook. Its controller checks a job after it is admitted, and leaves a faulty one alone.
import { defineRule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { dns1035LabelFault } from "../../field/names.ts";
import { invalid, type Problem, quote, withConsequence } from "../../field/problem.ts";
import { checkDecoding } from "../../schema/round-trip.ts";
import { inRange, needed, notNegative, oneOf, oneOfIfPresent, positive } from "../kubernetes/checks.ts";
import { objectName } from "../operators/metadata.ts";
import { FORMER_MPI, type KubeflowJob, MPI, rolesOf } from "./roles.ts";

function* checkRoles(job: Field<KubeflowJob>): Iterable<Problem> {
  const [launcher, worker] = [rolesOf(job, MPI).entry("Launcher"), rolesOf(job, MPI).entry("Worker")];
  yield* [...needed(launcher), ...inRange(launcher.get("replicas"), 1, 1)];
  if (worker.present) yield* [...needed(worker.get("replicas")), ...positive(worker.get("replicas"))];
  for (const role of [launcher, worker]) yield* oneOf(role.get("restartPolicy"), ["Never", "OnFailure"]);
  const host = `${objectName(job).value}-worker-${Math.max(worker.value?.replicas ?? 1, 1) - 1}`;
  const fault = dns1035LabelFault(host);
  if (fault) yield invalid(objectName(job), `the host name ${quote(host)} ${fault}`);
}

function* checkSettings(job: Field<KubeflowJob>): Iterable<Problem> {
  const policy = job.get("spec").get("runPolicy");
  yield* notNegative(job.get("spec").get("slotsPerWorker"));
  yield* oneOfIfPresent(policy.get("cleanPodPolicy"), ["None", "Running", "All"]);
  yield* oneOfIfPresent(policy.get("managedBy"), ["kubeflow.org/mpi-operator", "kueue.x-k8s.io/multikueue"]);
  for (const key of ["ttlSecondsAfterFinished", "activeDeadlineSeconds", "backoffLimit"] as const) {
    yield* notNegative(policy.get(key));
  }
}

const upstream = { project: "kubeflow/mpi-operator", release: "v0.8.0" };

const checked = defineRule({
  id: "kubeflow/mpi-job",
  kind: MPI.kind,
  effect: "harms",
  upstream: { ...upstream, function: "ValidateMPIJob" },
  summary:
    "An MPIJob gets no pods unless it has one launcher, valid policies, and a name that fits its workers' hosts.",
  check: (job) =>
    withConsequence([...checkRoles(job), ...checkSettings(job)], "the MPI Operator will not act on this job"),
});

// Read from the source and not seen to happen, so it is no error.
const unreadable = defineRule({
  id: "kubeflow/mpi-unreadable",
  kind: [MPI.kind, FORMER_MPI.kind],
  effect: "harms",
  upstream,
  summary: "An MPIJob's integers fit their width and its quantities parse: no webhook keeps others from the operator.",
  check: (job, { definition }) =>
    withConsequence(
      checkDecoding(job.value, definition.schema),
      "the operator cannot read any list that holds this job",
    ),
});

export const mpiRules = [checked, unreadable];
