import type { Cluster } from "../../admission/cluster.ts";
import { ANY_KIND } from "../../admission/kind.ts";
import { defineRule } from "../../admission/rule.ts";
import { Field } from "../../field/field.ts";
import { notFound, quote } from "../../field/problem.ts";
import { Suggestion } from "../../field/suggest.ts";
import { NONE } from "../kubernetes/checks.ts";
import { Namespace } from "../kubernetes/kinds.generated.ts";
import { nearName } from "./near.ts";

const isAlwaysThere = (name: string) => name === "default" || name.startsWith("kube-");

/** Where it is certainly absent, the API server's own refusal is reported instead. */
function meantBy(name: string, cluster: Cluster): string | undefined {
  const lookup = cluster.find(Namespace, name);
  const names = [...cluster.names(Namespace)];
  return names.includes(name) || (lookup.state === "absent" && lookup.certain) ? undefined : nearName(name, names);
}

export const misspeltNamespace = defineRule({
  id: "references/namespace",
  kind: ANY_KIND,
  effect: "harms",
  operations: ["CREATE"],
  reads: [Namespace],
  appliesIn: (cluster) => [...cluster.names(Namespace)].length > 0,
  upstream: { function: "Lifecycle.Admit" },
  summary: "A new object's namespace is not a misspelling of one that the inputs create.",
  check(object, { namespace, cluster }) {
    if (!namespace || isAlwaysThere(namespace)) return NONE;
    const meant = cluster.derive((known) => meantBy(namespace, known), `namespace near ${namespace}`);
    if (meant === undefined) return NONE;
    const field = new Field(namespace, object.entry("metadata"), "namespace");
    const message = `nothing here creates the namespace ${quote(namespace)}, and without it the object is refused`;
    return [notFound(field, message, { help: new Suggestion(namespace, meant) })];
  },
});
