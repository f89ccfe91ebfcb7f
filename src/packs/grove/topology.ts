import { type Cluster, checkReference } from "../../admission/cluster.ts";
import { type Context, defineRule } from "../../admission/rule.ts";
import { forbidden, invalid, listOf, type Problem, quote, required } from "../../field/problem.ts";
import { didYouMean } from "../../field/suggest.ts";
import { OperatorConfiguration, settingsOf, withAssumption } from "./configuration.ts";
import { ClusterTopologyBinding, PodCliqueSet } from "./kinds.generated.ts";
import {
  byName,
  type CliqueSet,
  type Constraint,
  cliquesOf,
  constraintsOf,
  groupsOf,
  inAnyPart,
  type Part,
  partName,
  partsOf,
  templateOf,
} from "./set.ts";
import { legacyStateOf, namingsOf, preferredDomainOf, requiredDomainOf } from "./topology-names.ts";

const kind = PodCliqueSet;
const reads = [OperatorConfiguration, ClusterTopologyBinding];

/** A binding's domains, each with its place from the widest on. */
type Levels = ReadonlyMap<string | undefined, number>;

/** Grove judges constraints on create, and on an update only while a stored set awaits its repair. */
const isJudged = ({ old }: Context<PodCliqueSet>) => !old || legacyStateOf(old) === "repairable";
const isResolved = (context: Context<PodCliqueSet>) => settingsOf(context.cluster).topology && isJudged(context);

function* checkNames(set: CliqueSet): Iterable<Problem> {
  const namings = namingsOf(set);
  const names = [...new Set(namings.flatMap(({ name }) => name ?? []))];
  for (const { constraint, written, inherited, name } of namings) {
    const field = constraint.get("topologyName");
    if (!name && !written) {
      const help = "set it to the name of a ClusterTopologyBinding";
      yield required(field, "the constraint has no `topologyName`, and none to inherit", { help });
    } else if (!name) {
      yield invalid(field, `the topology ${quote(written)} differs from the inherited ${quote(inherited)}`);
    } else if (written && names.length > 1) {
      yield invalid(field, `a set can use only one topology, and this one names ${listOf(names, "and")}`);
    }
  }
}

/** The field that names the set's binding, if its names are sound. */
function bindingNameOf(set: CliqueSet) {
  const [fault] = checkNames(set);
  return fault ? undefined : constraintsOf(set)[0]?.get("topologyName");
}

function levelsOf(set: CliqueSet, cluster: Cluster): Levels | undefined {
  const name = bindingNameOf(set)?.value;
  const levels = name && cluster.find(ClusterTopologyBinding, name).object?.value?.spec?.levels;
  return levels ? new Map(levels.map((level, index) => [level.domain ?? "", index])) : undefined;
}

function isNarrower(levels: Levels, domain: string | undefined, other: string | undefined): boolean {
  return (levels.get(domain) ?? -1) > (levels.get(other) ?? Number.POSITIVE_INFINITY);
}

const shape = defineRule({
  id: "grove/topology-pack",
  kind,
  effect: "refused",
  restatesCrd: true,
  summary: "A constraint has a `pack` with a domain; only a stored set may have `packDomain` for `pack.required`.",
  when: inAnyPart("topologyConstraint"),
  *check(set, { old, unchanged }) {
    for (const constraint of constraintsOf(set)) {
      const [pack, legacy] = [constraint.get("pack"), constraint.get("packDomain")];
      if (legacy.present && !old) {
        const help = `write \`pack: {required: ${legacy.value}}\``;
        yield forbidden(legacy, "a new set cannot have the deprecated `packDomain`", { help });
      }
      if (pack.present && !pack.get("required").present && !pack.get("preferred").present && !unchanged(pack)) {
        yield required(pack, "`pack` needs a `required` or a `preferred` domain");
      }
      if (unchanged(constraint)) continue;
      if (!pack.present && !legacy.present) yield required(pack, "a topology constraint needs `pack`");
      if (legacy.present && pack.get("required").present) {
        const help = "remove `packDomain`";
        yield invalid(pack.get("required"), "`pack.required` and `packDomain` exclude each other", { help });
      }
    }
  },
});

const disabled = defineRule({
  id: "grove/topology-disabled",
  kind,
  effect: "refused",
  summary: "A topology constraint needs topology-aware scheduling, which is off by default.",
  reads: [OperatorConfiguration],
  when: inAnyPart("topologyConstraint"),
  *check(set, context) {
    const settings = settingsOf(context.cluster);
    if (settings.topology || !isJudged(context)) return;
    for (const constraint of constraintsOf(set)) {
      const help = withAssumption(settings, "set `topologyAwareScheduling.enabled` in Grove's configuration");
      yield invalid(constraint, "topology-aware scheduling is off, so Grove takes no constraint", { help });
    }
  },
});

const binding = defineRule({
  id: "grove/topology-name",
  kind,
  effect: "refused",
  summary: "Every constraint has or inherits the name of one and the same ClusterTopologyBinding, which exists.",
  reads,
  when: inAnyPart("topologyConstraint"),
  *check(set, context) {
    if (!isResolved(context)) return;
    yield* checkNames(set);
    const field = bindingNameOf(set);
    if (!field?.value) return;
    for (const missing of checkReference(field, context.cluster, { kind: ClusterTopologyBinding, name: field.value })) {
      yield { ...missing, reason: "FieldValueInvalid" };
    }
  },
});

function* checkNesting(levels: Levels, parent: Constraint, children: readonly Part[]): Iterable<Problem> {
  for (const [adjective, domainOf, field] of [
    ["required", requiredDomainOf, parent],
    ["preferred", preferredDomainOf, parent.get("pack").get("preferred")],
  ] as const) {
    const domainOfPart = (part: Part) => domainOf(part.get("topologyConstraint"));
    const child = children.find((part) => isNarrower(levels, domainOf(parent), domainOfPart(part)));
    if (!child) continue;
    const theirs = `${quote(domainOfPart(child))} of ${quote(partName(child))}, which it contains`;
    yield invalid(field, `the ${adjective} domain ${quote(domainOf(parent))} is narrower than ${theirs}`);
  }
}

const domains = defineRule({
  id: "grove/topology-domain",
  kind,
  effect: "refused",
  summary: "Each domain is a level of the binding, and none is narrower than that of a group or clique inside.",
  reads,
  when: inAnyPart("topologyConstraint"),
  *check(set, context) {
    const levels = isResolved(context) && levelsOf(set, context.cluster);
    if (!levels) return;
    const known = [...levels.keys()].map(String);
    for (const constraint of constraintsOf(set)) {
      const pack = constraint.get("pack");
      for (const field of [constraint.get("packDomain"), pack.get("required"), pack.get("preferred")]) {
        if (!field.value || levels.has(field.value)) continue;
        const help = didYouMean(field.value, known);
        yield invalid(field, `the binding has no level ${quote(field.value)}, only ${listOf(known, "and")}`, { help });
      }
    }
    yield* checkNesting(levels, templateOf(set).get("topologyConstraint"), partsOf(set));
    const cliques = byName(cliquesOf(set));
    for (const group of groupsOf(set)) {
      const members = group.value?.cliqueNames?.flatMap((name) => cliques.get(name) ?? []) ?? [];
      yield* checkNesting(levels, group.get("topologyConstraint"), members);
    }
  },
});

const redundant = defineRule({
  id: "grove/topology-preference-redundant",
  kind,
  effect: "harms",
  operations: ["CREATE"],
  summary: "A preferred domain that is wider than the required one has no effect.",
  reads,
  when: inAnyPart("topologyConstraint"),
  *check(set, context) {
    const levels = isResolved(context) && levelsOf(set, context.cluster);
    if (!levels) return;
    for (const constraint of constraintsOf(set)) {
      const [needed, preferred] = [requiredDomainOf(constraint), preferredDomainOf(constraint)];
      if (!isNarrower(levels, needed, preferred)) continue;
      const message = `preferring ${quote(preferred)} has no effect, since the narrower ${quote(needed)} is required`;
      yield invalid(constraint.get("pack").get("preferred"), message, { help: "remove it, or swap the two" });
    }
  },
});

export const topologyRules = [shape, disabled, binding, domains, redundant];
