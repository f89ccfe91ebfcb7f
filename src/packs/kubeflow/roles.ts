// Each of Kubeflow's jobs is a map of roles, such as `Master` and `Worker`, to a count and a pod template.
import { defineKind, type Kind } from "../../admission/kind.ts";
import type { Field } from "../../field/field.ts";
import {
  JAXJob,
  type JAXJobSpec,
  MPIJob,
  type MPIJobSpec,
  PaddleJob,
  type PaddleJobSpec,
  PyTorchJob,
  type PyTorchJobPytorchReplicaSpecs,
  type PyTorchJobSpec,
  TFJob,
  type TFJobSpec,
  XGBoostJob,
  type XGBoostJobSpec,
} from "./kinds.generated.ts";

/** Any of the kinds. A field that a kind does not have is absent. */
export interface KubeflowJob extends Omit<PyTorchJob, "spec"> {
  readonly spec?: PyTorchJobSpec & TFJobSpec & XGBoostJobSpec & PaddleJobSpec & JAXJobSpec & MPIJobSpec;
}

export type Role = Field<PyTorchJobPytorchReplicaSpecs>;

export interface Framework {
  readonly kind: Kind<KubeflowJob>;
  readonly rolesKey: Extract<keyof NonNullable<KubeflowJob["spec"]>, `${string}ReplicaSpecs`>;
  /** In the order in which Kueue lists them. */
  readonly roles: readonly string[];
  /** Of a role that gives none. */
  readonly restartPolicy: string;
  /** The container to which the operator gives the addresses of the other pods. */
  readonly container?: string;
}

const MASTER_AND_WORKER = ["Master", "Worker"];

/** The kinds that the Training Operator's webhook judges. */
export const FRAMEWORKS: readonly Framework[] = [
  {
    kind: PyTorchJob,
    rolesKey: "pytorchReplicaSpecs",
    roles: MASTER_AND_WORKER,
    restartPolicy: "OnFailure",
    container: "pytorch",
  },
  {
    kind: TFJob,
    rolesKey: "tfReplicaSpecs",
    roles: ["Chief", "Master", "PS", "Worker", "Evaluator"],
    restartPolicy: "Never",
    container: "tensorflow",
  },
  {
    kind: XGBoostJob,
    rolesKey: "xgbReplicaSpecs",
    roles: MASTER_AND_WORKER,
    restartPolicy: "Never",
    container: "xgboost",
  },
  {
    kind: PaddleJob,
    rolesKey: "paddleReplicaSpecs",
    roles: MASTER_AND_WORKER,
    restartPolicy: "OnFailure",
    container: "paddle",
  },
  { kind: JAXJob, rolesKey: "jaxReplicaSpecs", roles: ["Worker"], restartPolicy: "Never", container: "jax" },
];

export const MPI: Framework = {
  kind: MPIJob,
  rolesKey: "mpiReplicaSpecs",
  roles: ["Launcher", "Worker"],
  restartPolicy: "Never",
};

/** The Training Operator's own MPIJob, which no webhook sees. */
export const FORMER_MPI: Framework = { ...MPI, kind: defineKind("kubeflow.org/v1", "MPIJob") };

export const rolesOf = (job: Field<KubeflowJob>, { rolesKey }: Framework) => job.get("spec").get(rolesKey);

/** The two MPIJobs differ only in what their controllers make. */
export const frameworkOf = ({ kind }: Kind) => FRAMEWORKS.find((each) => each.kind.kind === kind) ?? MPI;
