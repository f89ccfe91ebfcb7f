import { defineKind, type Kind } from "../../admission/kind.ts";
import { defineRule, type Operation } from "../../admission/rule.ts";
import { forbidden, quote } from "../../field/problem.ts";
import { own } from "../../util/json.ts";
import type { ObjectMeta } from "../kubernetes/kinds.generated.ts";
import { OperatorConfiguration, settingsOf } from "./configuration.ts";
import { PodClique, PodCliqueScalingGroup, PodGang } from "./kinds.generated.ts";

type Managed = { readonly metadata?: ObjectMeta };

const UNPROTECTED = "grove.io/disable-managed-resource-protection";

const GROVE_KINDS: readonly Kind<Managed>[] = [PodClique, PodCliqueScalingGroup, PodGang];
const OTHER_KINDS = [
  ...["Pod", "Secret", "Service", "ServiceAccount"].map((kind) => defineKind<Managed>("v1", kind)),
  ...["Role", "RoleBinding"].map((kind) => defineKind<Managed>("rbac.authorization.k8s.io/v1", kind)),
  ...["v1", "v2"].map((version) => defineKind<Managed>(`autoscaling/${version}`, "HorizontalPodAutoscaler")),
];

function isGuarded(kind: string, operation: Operation): boolean {
  if (operation === "CREATE") return GROVE_KINDS.some((guarded) => guarded.kind === kind);
  return operation === "UPDATE" || kind !== "Pod";
}

/** Only a warning: the verdict depends on who asks, and on the set, and sets are too many to keep in memory. */
export const authorizer = defineRule({
  id: "grove/managed-object",
  isAboutWrite: true,
  kind: [...GROVE_KINDS, ...OTHER_KINDS],
  effect: "harms",
  operations: ["CREATE", "UPDATE", "DELETE"],
  summary: "With Grove's authorizer on, only the operator and exempt accounts may touch the objects that it manages.",
  reads: [OperatorConfiguration],
  when: ["metadata.labels[app.kubernetes.io/managed-by]"],
  *check(object, { cluster, definition, old, operation }) {
    const labels = (old ?? object).value?.metadata?.labels;
    const name = own(labels, "app.kubernetes.io/part-of");
    if (!name || own(labels, "app.kubernetes.io/managed-by") !== "grove-operator") return;
    if (!isGuarded(definition.kind, operation) || !settingsOf(cluster).authorizer) return;
    const message = `Grove manages this object for the set ${quote(name)}, and refuses all but exempt accounts`;
    const help = `change the set instead, unless it has the annotation \`${UNPROTECTED}: "true"\``;
    yield forbidden(object.get("metadata").get("labels"), message, { help });
  },
});
