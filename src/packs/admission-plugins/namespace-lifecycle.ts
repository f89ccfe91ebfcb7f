import type { Cluster } from "../../admission/cluster.ts";
import { ANY_KIND } from "../../admission/kind.ts";
import { defineRule } from "../../admission/rule.ts";
import { Field } from "../../field/field.ts";
import { forbidden, quote } from "../../field/problem.ts";
import { NONE } from "../kubernetes/checks.ts";
import { Namespace } from "../kubernetes/kinds.generated.ts";
import { checkExists, isListed } from "./known.ts";

const IMMORTAL = ["default", "kube-system", "kube-public"];
const ALWAYS_THERE = [...IMMORTAL, "kube-node-lease"];

/** A review of access is answered, not stored. */
const REVIEWS = "authorization.k8s.io";

const isTerminating = (namespace: Field<Namespace> | undefined) =>
  namespace?.value?.status?.phase === "Terminating" || namespace?.value?.metadata?.deletionTimestamp !== undefined;

const canRefuse = (cluster: Cluster) => isListed(cluster, Namespace) || cluster.list(Namespace).some(isTerminating);

export const namespaceExists = defineRule({
  id: "admission-plugins/namespace",
  kind: ANY_KIND,
  effect: "refused",
  operations: ["CREATE"],
  reads: [Namespace],
  appliesIn: canRefuse,
  upstream: { function: "Lifecycle.Admit" },
  summary: "A new object's namespace exists, and is not being deleted.",
  check(object, { namespace, cluster, definition }) {
    // Of a kind that nothing defines, it is not known whether it has a namespace.
    if (!namespace || !definition.plural || definition.group === REVIEWS) return NONE;
    const field = new Field(namespace, object.entry("metadata"), "namespace");
    if (isTerminating(cluster.find(Namespace, namespace).object)) {
      return [forbidden(field, `the namespace ${quote(namespace)} is being deleted, so nothing can be created in it`)];
    }
    return ALWAYS_THERE.includes(namespace) ? NONE : checkExists(field, Namespace, cluster);
  },
});

export const immortalNamespace = defineRule({
  id: "admission-plugins/immortal-namespace",
  kind: Namespace,
  effect: "refused",
  operations: ["DELETE"],
  upstream: { function: "Lifecycle.Admit" },
  summary: "The namespaces `default`, `kube-system` and `kube-public` cannot be deleted.",
  *check(namespace) {
    const name = namespace.get("metadata").get("name");
    if (IMMORTAL.includes(name.value ?? ""))
      yield forbidden(name, `the namespace ${quote(name.value)} cannot be deleted`);
  },
});
