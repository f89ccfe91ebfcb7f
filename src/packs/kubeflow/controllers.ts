// The pods of each role. The MPI Operator runs its launcher as a Job.
import { type Child, defineController } from "../../admission/children.ts";
import { Field } from "../../field/field.ts";
import { startsWith } from "../../field/path.ts";
import { childFrom, nameOfParent, podFrom } from "../kubernetes/controllers/child.ts";
import { Job, type PodSpec } from "../kubernetes/kinds.generated.ts";
import { FORMER_MPI, FRAMEWORKS, frameworkOf, type KubeflowJob, MPI, type Role, rolesOf } from "./roles.ts";

const PREFIX = "training.kubeflow.org";
const JOB_NAME = `${PREFIX}/job-name`;
const MULTIKUEUE = "kueue.x-k8s.io/multikueue";

const runsElsewhere = (job: Field<KubeflowJob>) => job.value?.spec?.runPolicy?.managedBy === MULTIKUEUE;

/** The role's restart policy replaces the template's. The volumes stand for what the operator makes. */
function specOf(role: Role, restartPolicy: string, volumes: readonly string[]): PodSpec {
  const policy = role.value?.restartPolicy || restartPolicy;
  const own = role.value?.template?.spec?.volumes ?? [];
  return {
    restartPolicy: policy === "ExitCode" ? "Never" : policy,
    ...(volumes.length > 0 && { volumes: [...own, ...volumes.map((name) => ({ name, emptyDir: {} }))] }),
  };
}

function podOf(job: Field<KubeflowJob>, role: Role, count: number, spec: PodSpec): Child {
  const type = String(role.step).toLowerCase();
  return podFrom(job, role.get("template"), {
    count,
    role: type,
    name: `${nameOfParent(job)}-${type}-${Math.max(count - 1, 0)}`,
    labels: { [JOB_NAME]: nameOfParent(job), [`${PREFIX}/replica-type`]: type, [`${PREFIX}/replica-index`]: "0" },
    spec,
    pathIn(path) {
      if (path.at(-1) === JOB_NAME) return ["metadata", "name"];
      return startsWith(path, ["spec", "restartPolicy"]) ? role.get("restartPolicy").path : undefined;
    },
  });
}

function launcherOf(job: Field<KubeflowJob>, role: Role): Child {
  const { metadata, spec } = role.value?.template ?? {};
  const template = {
    metadata: { ...metadata, labels: { ...metadata?.labels, [`${PREFIX}/job-role`]: "launcher" } },
    spec: { ...spec, ...specOf(role, "OnFailure", ["ssh-auth", "mpi-job-config"]) },
  };
  return childFrom(Job, job, new Field({ spec: { template } }), {
    count: 1,
    role: "launcher",
    name: `${nameOfParent(job)}-launcher`,
    pathIn([top, ...path]) {
      if (path.at(-1) === "restartPolicy" && path.length === 3) return role.get("restartPolicy").path;
      return top === "spec" ? [...role.path, ...path] : undefined;
    },
  });
}

const trainingOperator = defineController({
  id: "kubeflow/training-operator",
  kind: [...FRAMEWORKS, FORMER_MPI].map(({ kind }) => kind),
  creates(job, { definition }) {
    const framework = frameworkOf(definition);
    const volumes = (name: string) =>
      framework === MPI ? ["mpi-job-config", ...(name === "Launcher" ? ["mpi-job-kubectl"] : [])] : [];
    return (runsElsewhere(job) ? [] : rolesOf(job, framework).entries()).map(([name, role]) =>
      podOf(job, role, role.value?.replicas ?? 1, specOf(role, framework.restartPolicy, volumes(name))),
    );
  },
});

const mpiOperator = defineController({
  id: "kubeflow/mpi-operator",
  kind: MPI.kind,
  *creates(job) {
    if (runsElsewhere(job)) return;
    const [launcher, worker] = [rolesOf(job, MPI).entry("Launcher"), rolesOf(job, MPI).entry("Worker")];
    if (launcher.present) yield launcherOf(job, launcher);
    if (worker.present)
      yield podOf(job, worker, worker.value?.replicas ?? 0, specOf(worker, MPI.restartPolicy, ["ssh-auth"]));
  },
});

export const controllers = [trainingOperator, mpiOperator];
