import { defineController } from "../../../admission/children.ts";
import { Field } from "../../../field/field.ts";
import type { Path } from "../../../field/path.ts";
import { Deployment, ReplicaSet, type ReplicaSetSpec, ReplicationController } from "../kinds.generated.ts";
import { childFrom, merged, nameOfParent, type Parent, PLACEHOLDER_HASH, podFrom } from "./child.ts";

interface Replicating extends Parent {
  readonly spec?: Pick<ReplicaSetSpec, "replicas" | "template">;
}

const HASH_LABEL = { "pod-template-hash": PLACEHOLDER_HASH };
const REVISION = { "deployment.kubernetes.io/revision": "1" };
/** What leaves room for a dash and the hash. */
const MAX_NAME_LENGTH = 242;

/** A ReplicaSet has its Deployment's annotations and spec, and its template's labels. */
function pathInDeployment(path: Path): Path | undefined {
  if (path.length === 0) return ["spec"];
  return path[0] === "spec" || path[1] === "annotations" ? path : undefined;
}

export const deploymentController = defineController({
  id: "kubernetes/deployment-controller",
  kind: Deployment,
  creates(deployment) {
    const { replicas = 1, minReadySeconds = 0, selector, template } = deployment.value?.spec ?? {};
    const labels = merged(template?.metadata?.labels, HASH_LABEL);
    const spec = {
      replicas,
      minReadySeconds,
      selector: merged(selector, { matchLabels: merged(selector?.matchLabels, HASH_LABEL) }),
      template: { metadata: merged(template?.metadata, { labels }), spec: template?.spec ?? {} },
    };
    const set = childFrom(ReplicaSet, deployment, new Field({ spec }, deployment.get("spec"), "template"), {
      count: 1,
      validated: true,
      name: `${nameOfParent(deployment).slice(0, MAX_NAME_LENGTH)}-${PLACEHOLDER_HASH}`,
      labels,
      annotations: merged(deployment.value?.metadata?.annotations, REVISION),
      pathIn: pathInDeployment,
    });
    return [set];
  },
});

export const replicaSetController = defineController<Replicating>({
  id: "kubernetes/replica-set-controller",
  kind: [ReplicaSet, ReplicationController],
  creates(set) {
    const template = set.get("spec").get("template");
    return template.present ? [podFrom(set, template, { count: set.value?.spec?.replicas ?? 1, validated: true })] : [];
  },
});
