// Writes the schema tables, and the types that rules see, from Kubernetes' OpenAPI and the operators' CRDs.
//   npm run tables -- UPSTREAM [--check]
// UPSTREAM holds kubernetes/definitions-1.NN.json, OPERATOR/crds/*.yaml and catalogue/mpi-operator.json.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { writeGenerated } from "./generated.ts";
import { readCrds, tableFromCrds } from "./tables/crds.ts";
import { kubeflowCrds } from "./tables/kubeflow.ts";
import { formatTable } from "./tables/nodes.ts";
import { readDefinitions, tableFromOpenApi } from "./tables/openapi.ts";
import { KUBERNETES_SHAPES, type Selection, select } from "./tables/selection.ts";
import { typesFromOpenApi, typesFromTable } from "./tables/types.ts";

/** Each operator, and what its rules see of its kinds if that is not everything. */
const OPERATORS: Readonly<Record<string, Selection | undefined>> = {
  kueue: undefined,
  grove: undefined,
  volcano: undefined,
  jobset: { kinds: ["JobSet"], status: ["conditions", "replicatedJobsStatus"] },
  lws: { kinds: ["LeaderWorkerSet", "DisaggregatedSet", "DisaggregatedSetRoleScaler"], status: ["readyReplicas"] },
  kuberay: { kinds: ["RayCluster", "RayJob", "RayService", "RayCronJob"] },
  trainer: { kinds: ["TrainJob", "TrainingRuntime", "ClusterTrainingRuntime"] },
  kai: { kinds: ["Queue", "PodGroup", "Topology", "Config"], spec: { Config: ["admission", "global", "namespace"] } },
  kubeflow: { kinds: ["PyTorchJob", "TFJob", "XGBoostJob", "PaddleJob", "JAXJob", "MPIJob"] },
};

const { values, positionals } = parseArgs({ allowPositionals: true, options: { check: { type: "boolean" } } });
const [upstream] = positionals;
if (upstream === undefined) throw new Error("usage: npm run tables -- UPSTREAM [--check]");

const definitions = readDefinitions(join(upstream, "kubernetes"));
const packs = [
  { name: "kubernetes", table: tableFromOpenApi(definitions), types: typesFromOpenApi(definitions) },
  ...Object.entries(OPERATORS).map(([name, selection]) => {
    const crds =
      name === "kubeflow"
        ? kubeflowCrds(join(upstream, "catalogue", "mpi-operator.json"))
        : readCrds(join(upstream, name, "crds"));
    const table = tableFromCrds(crds);
    const types = selection ? typesFromTable(select(table, selection), KUBERNETES_SHAPES) : typesFromTable(table);
    return { name, table, types };
  }),
];

for (const { name, table, types } of packs) {
  const files = { [`tables/${name}.json`]: formatTable(table), [`src/packs/${name}/kinds.generated.ts`]: types };
  writeGenerated(files, { check: values.check, command: `npm run tables -- ${upstream}` });
}
