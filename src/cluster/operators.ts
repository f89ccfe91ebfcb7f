// The operators' own configuration in a cluster: where it is, and what holds when it is out of reach.
import { groupKind, type Kind } from "../admission/kind.ts";
import { type Embedding, embeddingsOf, managersOf, type Pack } from "../admission/pack.ts";
import type { Rule } from "../admission/rule.ts";
import { textAt } from "../field/path.ts";
import { asWarning } from "../field/problem.ts";
import type { JsonObject } from "../util/json.ts";
import type { Discovery } from "./discovery.ts";

export interface OperatorFlags {
  /** In place of each operator's usual namespaces. */
  readonly operatorNamespace?: readonly string[] | undefined;
}

/** Why the default install cannot stand in for a configuration that is not known. */
export type Doubt = "unread" | "not installed";

export const embeddingOf = (packs: readonly Pack[], kind: Kind) =>
  embeddingsOf(packs).find((embedding) => groupKind(embedding.kind) === groupKind(kind));

/** ConfigMaps are too many and too private to list in every namespace. */
export const isHost = (packs: readonly Pack[], kind: Kind) =>
  embeddingsOf(packs).some(({ host }) => groupKind(host) === groupKind(kind));

export const namespacesOf = ({ operator }: Pick<Embedding, "operator">, { operatorNamespace }: OperatorFlags) => [
  ...new Set(operatorNamespace ?? operator?.namespaces),
];

export const mayBeInstalled = ({ operator }: Pick<Embedding, "operator">, discovery: Discovery) =>
  !operator || discovery.resources.some(({ group }) => group === operator.group);

/** Where to look for the managers of the operators that are installed. */
export function managerLists(packs: readonly Pack[], discovery: Discovery, flags: OperatorFlags) {
  return managersOf(packs).flatMap((manager) => {
    const resource = mayBeInstalled(manager, discovery) ? discovery.find(manager.kind) : undefined;
    return resource ? namespacesOf(manager, flags).map((namespace) => ({ resource, namespace })) : [];
  });
}

/** An upgrade can leave the earlier ConfigMap behind, and the engine takes the last that it is given. */
export function oldestFirst(hosts: readonly JsonObject[]): JsonObject[] {
  const created = (host: JsonObject) => Date.parse(textAt(host, "metadata", "creationTimestamp")) || 0;
  return hosts.toSorted((a, b) => created(a) - created(b));
}

function hedge(rule: Rule, { kind }: Embedding, owner: string, doubtAbout: (kind: Kind) => Doubt | undefined): Rule {
  const reasons = {
    unread: `only a warning, since the cluster's ${kind.kind} could not be read`,
    "not installed": `only a warning, since ${owner} is not installed in the cluster`,
  };
  return {
    ...rule,
    check(object, context) {
      const problems = rule.check(object, context);
      const doubt = doubtAbout(kind);
      if (!doubt || context.cluster.list(kind).length > 0) return problems;
      // An object of the operator's own kinds is applied only once the operator is there.
      if (doubt === "not installed" && context.definition.style !== "built-in") return problems;
      const why = reasons[doubt];
      return Array.from(problems, (found) =>
        asWarning({ ...found, help: found.help ? `${found.help} (${why})` : why }),
      );
    },
  };
}

/** The packs, with rules that only warn while the configuration that they read is in doubt. */
export function hedged(packs: readonly Pack[], doubtAbout: (kind: Kind) => Doubt | undefined): Pack[] {
  return packs.map((pack) => ({
    ...pack,
    rules: pack.rules.map((rule) => {
      const [embedding] = rule.effect === "harms" ? [] : (rule.reads ?? []).flatMap((k) => embeddingOf(packs, k) ?? []);
      return embedding ? hedge(rule, embedding, pack.name, doubtAbout) : rule;
    }),
  }));
}
