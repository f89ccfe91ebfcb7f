// Resource claims that the pods of a set, a group or a clique share.
import { checkReference } from "../../admission/cluster.ts";
import { defineKind } from "../../admission/kind.ts";
import { defineRule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { dns1123SubdomainFault } from "../../field/names.ts";
import { invalid, notFound, type Problem, quote, required } from "../../field/problem.ts";
import { didYouMean } from "../../field/suggest.ts";
import { isSet, needed, uniqueBy } from "../kubernetes/checks.ts";
import { PodCliqueSet, type PodCliqueSetTemplateResourceSharing } from "./kinds.generated.ts";
import { type CliqueSet, cliquesOf, groupsOf, inAnyPart, inTemplate, isPresent, partName, templateOf } from "./set.ts";

type Sharing = Field<readonly PodCliqueSetTemplateResourceSharing[]>;

const kind = PodCliqueSet;
const ResourceClaimTemplate = defineKind("resource.k8s.io/v1", "ResourceClaimTemplate");
const NO_PODS = "so the set will get no pods";

const claimTemplatesOf = (set: CliqueSet) => templateOf(set).get("resourceClaimTemplates");
const templateNamesOf = (set: CliqueSet) =>
  new Map(
    claimTemplatesOf(set)
      .items()
      .map((template) => [template.value?.name, template.get("name")]),
  );

function listsOf(set: CliqueSet): Sharing[] {
  const owners: Field<{ resourceSharing?: Sharing["value"] }>[] = [
    templateOf(set),
    ...groupsOf(set),
    ...cliquesOf(set),
  ];
  return owners.map((owner) => owner.get("resourceSharing")).filter(isPresent);
}

const templates = defineRule({
  id: "grove/claim-templates",
  upstream: { function: "validateResourceClaimTemplates" },
  kind,
  effect: "refused",
  summary: "Each claim template has a name of its own and at least one device request.",
  when: inTemplate("resourceClaimTemplates"),
  *check(set) {
    for (const template of claimTemplatesOf(set).items()) {
      yield* needed(template.get("name"));
      yield* needed(template.get("templateSpec").get("spec").get("devices").get("requests"));
    }
    yield* uniqueBy(claimTemplatesOf(set), (template) => template.get("name"), "template name");
  },
});

const references = defineRule({
  id: "grove/resource-sharing",
  kind,
  effect: "refused",
  summary: "`resourceSharing` names each template once, and one of the set's own without a namespace.",
  when: inAnyPart("resourceSharing"),
  *check(set) {
    const own = templateNamesOf(set);
    for (const list of listsOf(set)) {
      for (const entry of list.items()) {
        yield* needed(entry.get("name"));
        if (!entry.value?.namespace || !own.has(entry.value.name)) continue;
        const message = `${quote(entry.value.name)} is one of the set's own templates, and takes no namespace`;
        yield invalid(entry.get("namespace"), message, { help: "remove `namespace`" });
      }
      yield* uniqueBy(list, (entry) => entry.get("name"), "template name");
    }
  },
});

function* checkChildren(names: Field<readonly string[]>, known: ReadonlySet<string>, what: string): Iterable<Problem> {
  for (const field of names.items()) {
    const name = field.value ?? "";
    if (!known.has(name)) yield notFound(field, `${quote(name)} is not ${what}`, { help: didYouMean(name, known) });
  }
}

function* checkFilters(list: Sharing, owner: string, cliques: readonly string[], groups: readonly string[] = []) {
  if (!list.present) return;
  const [cliqueNames, groupNames] = [new Set(cliques), new Set(groups)];
  for (const entry of list.items()) {
    const filter = entry.get("filter");
    const [ofCliques, ofGroups] = [filter.get("childCliqueNames"), filter.get("childScalingGroupNames")];
    if (filter.present && !isSet(ofCliques) && !isSet(ofGroups)) {
      yield required(filter, "the filter names nothing", { help: "remove it to share the claim with all pods" });
    }
    yield* checkChildren(ofCliques, cliqueNames, `a clique of the ${owner}`);
    yield* checkChildren(ofGroups, groupNames, `a scaling group of the ${owner}`);
  }
}

const filters = defineRule({
  id: "grove/sharing-filter",
  kind,
  effect: "refused",
  summary: "A sharing filter names at least one clique or group, and only those below its owner.",
  when: inAnyPart("resourceSharing"),
  *check(set) {
    const groups = groupsOf(set);
    yield* checkFilters(
      templateOf(set).get("resourceSharing"),
      "set",
      cliquesOf(set).map(partName),
      groups.map(partName),
    );
    for (const group of groups)
      yield* checkFilters(group.get("resourceSharing"), "group", group.value?.cliqueNames ?? []);
  },
});

const claims = defineRule({
  id: "grove/claim-unusable",
  kind,
  effect: "harms",
  summary: "A shared template exists, and its name can be part of a claim's name, or the set gets no pods.",
  reads: [ResourceClaimTemplate],
  when: inAnyPart("resourceSharing"),
  *check(set, { cluster, namespace }) {
    const own = templateNamesOf(set);
    const judged = new Set<string>();
    for (const entry of listsOf(set).flatMap((list) => list.items())) {
      const name = entry.value?.name;
      if (!name) continue;
      const fault = dns1123SubdomainFault(`a-${name}`);
      if (fault && !judged.has(name)) {
        const message = `${quote(name)} becomes part of a claim's name, which ${fault}, ${NO_PODS}`;
        yield invalid(own.get(name) ?? entry.get("name"), message);
      } else if (!fault && !own.has(name)) {
        const target = { kind: ResourceClaimTemplate, name, namespace: entry.value?.namespace || namespace };
        yield* checkReference(entry.get("name"), cluster, target, NO_PODS);
      }
      judged.add(name);
    }
  },
});

export const sharingRules = [templates, references, filters, claims];
