// The names of a set, its groups and its cliques are joined into the names of what Grove makes from them.
import { defineRule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { checkName, dns1035LabelFault, dns1123SubdomainFault } from "../../field/names.ts";
import { invalid, listOf, quote, required } from "../../field/problem.ts";
import { unique } from "../kubernetes/checks.ts";
import { PodCliqueSet } from "./kinds.generated.ts";
import { cliquesOf, groupedNames, groupsOf, isBlank, partName, partsOf } from "./set.ts";

const kind = PodCliqueSet;
const MAX_JOINED_LENGTH = 45;
/** A label value has 63 characters, and Grove adds `-initc-sa-token-secret` to the set's name in one. */
const MAX_SET_NAME_LENGTH = 41;

const form = defineRule({
  id: "grove/name-form",
  kind,
  effect: "refused",
  summary: "Cliques and scaling groups are named by DNS subdomains, and no two groups alike.",
  *check(set) {
    for (const name of cliquesOf(set).map((clique) => clique.get("name"))) {
      yield* isBlank(name.value) ? [required(name, "a clique needs a name")] : checkName(name, dns1123SubdomainFault);
    }
    const groupNames = groupsOf(set).map((group) => group.get("name"));
    for (const name of groupNames) {
      yield* name.value ? checkName(name, dns1123SubdomainFault) : [invalid(name, "a scaling group needs a name")];
    }
    yield* unique(groupNames, "group name");
  },
});

const length = defineRule({
  id: "grove/name-length",
  upstream: { function: "validatePodNameConstraints" },
  kind,
  effect: "refused",
  summary: `The names of a set, a group and a clique have ${MAX_JOINED_LENGTH} characters at most together.`,
  *check(set) {
    const setName = set.get("metadata").get("name");
    const grouped = groupedNames(set);
    const standalone = cliquesOf(set).filter((clique) => !grouped.has(partName(clique)));
    const chains = standalone.map((clique) => [setName, clique.get("name")]);
    for (const group of groupsOf(set)) {
      const groupName = group.get("name");
      for (const member of group.get("cliqueNames").items()) chains.push([setName, groupName, member]);
    }

    const blamed = new Set<Field<string>>();
    for (const chain of chains) {
      const names = chain.map(({ value }) => value ?? "");
      const total = names.reduce((sum, name) => sum + name.length, 0);
      if (total <= MAX_JOINED_LENGTH) continue;
      const message = `${listOf(names, "and")} have ${total} characters together, and ${MAX_JOINED_LENGTH} is the most`;
      for (const field of chain.filter((field) => !blamed.has(field))) {
        blamed.add(field);
        yield invalid(field, message, { help: "shorten any of them: they are joined into the names of pods" });
      }
    }
  },
});

const unusable = defineRule({
  id: "grove/name-unusable",
  kind,
  effect: "harms",
  summary: `Names hold no dot, and a set's starts with a letter and has ${MAX_SET_NAME_LENGTH} characters at most.`,
  *check(set) {
    const field = set.get("metadata").get("name");
    const name = field.value ?? "";
    if (dns1035LabelFault(name)) {
      const message = `${quote(`${name}-0`)} cannot be the name of a Service, so the set will get no pods`;
      yield invalid(field, message, { help: "start the name with a letter, and use no dot" });
    } else if (name.length > MAX_SET_NAME_LENGTH) {
      const message = `a name of ${name.length} characters makes a label of Grove's too long, so the set will get no pods`;
      yield invalid(field, message, { help: `use ${MAX_SET_NAME_LENGTH} characters at most` });
    }
    for (const part of partsOf(set)) {
      if (!partName(part).includes(".")) continue;
      const message = `the dot in ${quote(partName(part))} ends up in host names, so its pods will be refused`;
      yield invalid(part.get("name"), message, { help: "use `-` instead" });
    }
  },
});

const suffix = defineRule({
  id: "grove/name-ends-with-earlier",
  kind,
  effect: "harms",
  summary: "A clique whose name ends with an earlier clique's is built from that clique's template.",
  *check(set) {
    const earlier = new Set<string>();
    for (const clique of cliquesOf(set)) {
      const name = partName(clique);
      if (name.length > MAX_JOINED_LENGTH) continue;
      const taken = [...name].map((_, start) => name.slice(start + 1)).find((end) => end !== "" && earlier.has(end));
      earlier.add(name);
      if (taken === undefined) continue;
      const message = `${quote(name)} ends with ${quote(taken)}, so Grove builds it from that earlier clique's template`;
      yield invalid(clique.get("name"), message, { help: `rename one of them, or list ${quote(name)} first` });
    }
  },
});

export const nameRules = [form, length, unusable, suffix];
