import { definePack } from "../../admission/pack.ts";
import { resolveFrom } from "../../admission/served.ts";
import { openTable } from "../../schema/table.ts";
import { decoderOf, webhookDecodingRules } from "../operators/decoding.ts";
import { controllers } from "./controllers.ts";
import { mpiRules } from "./mpi-operator.ts";
import { FRAMEWORKS, MPI } from "./roles.ts";
import { trainingOperatorRules, WEBHOOK_KINDS } from "./training-operator.ts";

const resolveJob = resolveFrom(openTable("kubeflow"), [MPI.kind.group]);

/** The jobs of Kubeflow's Training Operator and MPI Operator. */
export const kubeflow = definePack({
  name: "kubeflow",
  upstream: { project: "kubeflow/trainer", release: "v1.9.3" },
  // Notebooks, profiles and others share the group.
  resolve: (id) => ([...FRAMEWORKS, MPI].some(({ kind }) => kind.kind === id.kind) ? resolveJob(id) : undefined),
  controllers,
  rules: [
    ...webhookDecodingRules("kubeflow", WEBHOOK_KINDS, decoderOf(resolveJob)),
    ...trainingOperatorRules,
    ...mpiRules,
  ],
});
