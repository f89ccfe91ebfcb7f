// Kubeflow's jobs. The Training Operator's six kinds (v1.9) share their roles and their `runPolicy` with the MPI
// Operator's one, so they are stated here as what they add to it.
import { readFileSync } from "node:fs";
import type { Schema } from "../../src/schema/schema.ts";
import type { Crd } from "./crds.ts";

const string = { type: "string" };
const boolean = { type: "boolean" };
const int32 = { format: "int32", type: "integer" };
const object = (properties: Record<string, Schema>): Schema => ({ properties, type: "object" });
const anything = { type: "object", "x-kubernetes-preserve-unknown-fields": true };

const ELASTIC = {
  maxReplicas: int32,
  maxRestarts: int32,
  metrics: { items: anything, type: "array" },
  minReplicas: int32,
};
const RENDEZVOUS = {
  nProcPerNode: int32,
  rdzvBackend: string,
  rdzvConf: { items: object({ key: string, value: string }), type: "array" },
  rdzvHost: string,
  rdzvId: string,
  rdzvPort: int32,
  standalone: boolean,
};

const TRAINING_OPERATOR: Readonly<Record<string, { roles: string; fields?: Record<string, Schema> }>> = {
  JAXJob: { roles: "jaxReplicaSpecs" },
  MPIJob: {
    roles: "mpiReplicaSpecs",
    fields: { cleanPodPolicy: string, mainContainer: string, slotsPerWorker: int32 },
  },
  PaddleJob: { roles: "paddleReplicaSpecs", fields: { elasticPolicy: object(ELASTIC) } },
  PyTorchJob: {
    roles: "pytorchReplicaSpecs",
    fields: { elasticPolicy: object({ ...ELASTIC, ...RENDEZVOUS }), nprocPerNode: string },
  },
  TFJob: { roles: "tfReplicaSpecs", fields: { enableDynamicWorker: boolean, successPolicy: string } },
  XGBoostJob: { roles: "xgbReplicaSpecs" },
};

/** `file` is a list that holds the MPI Operator's CRD. */
export function kubeflowCrds(file: string): Crd[] {
  const [mpi]: Crd[] = JSON.parse(readFileSync(file, "utf8")).items;
  const root = mpi?.spec.versions[0]?.schema.openAPIV3Schema;
  const { mpiReplicaSpecs, runPolicy } = root?.properties?.spec?.properties ?? {};
  if (!mpi || !mpiReplicaSpecs || !runPolicy) throw new Error(`${file} holds no CRD of MPIJob`);
  const others = Object.entries(TRAINING_OPERATOR).map(([kind, { roles, fields }]): Crd => {
    const spec = { ...object({ ...fields, [roles]: mpiReplicaSpecs, runPolicy }), required: [roles] };
    const schema = { openAPIV3Schema: object({ ...root?.properties, spec }) };
    const storage = kind !== mpi.spec.names.kind;
    const versions = [{ name: "v1", served: true, storage, subresources: { status: {} }, schema }];
    return { spec: { ...mpi.spec, names: { kind, plural: `${kind.toLowerCase()}s` }, versions } };
  });
  return [mpi, ...others];
}
