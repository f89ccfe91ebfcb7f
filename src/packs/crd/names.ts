import type { Cluster } from "../../admission/cluster.ts";
import { defineRule, type Rule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { isUri } from "../../field/formats/network.ts";
import { checkName, dns1035LabelFault, dns1123SubdomainFault, type NameValidator } from "../../field/names.ts";
import { duplicate, invalid, type Problem, quote, required } from "../../field/problem.ts";
import { neededName, neededOneOf } from "../kubernetes/checks.ts";
import type { CustomResourceDefinitionNames } from "../kubernetes/kinds.generated.ts";
import { Crd } from "./kind.ts";

const APPROVAL = "api-approved.kubernetes.io";

const groupNameFault: NameValidator = (text) =>
  dns1123SubdomainFault(text) ??
  (text.includes(".") ? undefined : "must be a domain with a dot, such as `example.com`");

const kindNameFault: NameValidator = (text) => {
  const fault = dns1035LabelFault(text.toLowerCase());
  return fault?.replace("lower-case letters", "letters");
};

const names = defineRule({
  id: "crd/names",
  upstream: { function: "ValidateCustomResourceDefinitionNames" },
  kind: Crd,
  effect: "refused",
  summary: "A CRD is called `plural.group`, its group is a domain, and the names of its kind are DNS labels.",
  *check(crd) {
    const spec = crd.get("spec");
    const names = spec.get("names");
    const { plural, kind, listKind } = names.value ?? {};
    const name = crd.get("metadata").get("name");
    const expected = `${plural ?? ""}.${spec.value?.group ?? ""}`;
    if (name.value && name.value !== expected) {
      const isKnown = plural && spec.value?.group;
      const help = isKnown ? `call it ${quote(expected)}` : undefined;
      yield invalid(name, "the name of a CRD must be its plural, a dot and its group", { help });
    }
    const prefix = crd.get("metadata").get("generateName");
    if (prefix.value && prefix.value !== expected) {
      yield invalid(prefix, "the name of a CRD cannot be generated", { help: "remove `generateName`" });
    }
    yield* neededName(spec.get("group"), groupNameFault);
    for (const key of ["plural", "singular"] as const) yield* neededName(names.get(key), dns1035LabelFault);
    for (const key of ["kind", "listKind"] as const) yield* neededName(names.get(key), kindNameFault);
    if (kind && kind === listKind) yield invalid(names.get("listKind"), "`listKind` must differ from `kind`");
    for (const key of ["shortNames", "categories"] as const) {
      for (const item of names.get(key).items()) yield* checkName(item, dns1035LabelFault);
    }
  },
});

export const checkScope = (crd: Field<Crd>) => neededOneOf(crd.get("spec").get("scope"), ["Namespaced", "Cluster"]);

export const scope = defineRule({
  id: "crd/scope",
  upstream: { function: "validateCustomResourceDefinitionSpec" },
  kind: Crd,
  effect: "refused",
  summary: "The scope is `Namespaced` or `Cluster`.",
  check: checkScope,
});

function approvalOf(crd: Field<Crd>): "missing" | "invalid" | "given" {
  const text = crd.get("metadata").get("annotations").entry(APPROVAL).value;
  if (!text) return "missing";
  return text.startsWith("unapproved") || (isUri(text) && /^[^:/]+:\/\/[^/?]/.test(text)) ? "given" : "invalid";
}

const approval = defineRule({
  id: "crd/protected-group",
  upstream: { function: "validateAPIApproval" },
  kind: Crd,
  effect: "refused",
  summary: "A CRD in a group under `k8s.io` or `kubernetes.io` needs the annotation `api-approved.kubernetes.io`.",
  *check(crd, { old }) {
    const group = crd.value?.spec?.group ?? "";
    if (![".k8s.io", ".kubernetes.io"].some((domain) => `.${group}`.endsWith(domain))) return;
    const state = approvalOf(crd);
    if (state === "given" || (old && approvalOf(old) === state)) return;
    const annotation = crd.get("metadata").get("annotations").entry(APPROVAL);
    const help = "give the URL of the API review, or text that starts with `unapproved`; or use a domain of your own";
    yield state === "missing"
      ? required(annotation, `the group ${quote(group)} is protected, and needs the annotation \`${APPROVAL}\``, {
          help,
        })
      : invalid(annotation, `${quote(annotation.value)} is no approval`, { help });
  },
});

/** Resource names and kinds are claimed apart from each other. */
function claimsOf(names: Field<CustomResourceDefinitionNames>): [claim: string, name: Field<string>][] {
  const resources = [names.get("plural"), names.get("singular"), ...names.get("shortNames").items()];
  const kinds = [names.get("kind"), names.get("listKind")];
  const claims = (space: string, fields: Field<string>[]) =>
    fields.filter(({ value }) => value).map((name): [string, Field<string>] => [`${space} ${name.value}`, name]);
  return [...claims("name", resources), ...claims("kind", kinds)];
}

/** The CRDs that make each claim, by group. A CRD is read only if its group is asked for and has another. */
function claimIndex(cluster: Cluster): (group: string) => ReadonlyMap<string, readonly string[]> {
  const members = new Map<string, string[]>();
  const add = (map: Map<string, string[]>, key: string, name: string) =>
    map.get(key)?.push(name) ?? map.set(key, [name]);
  for (const name of cluster.names(Crd)) add(members, name.slice(name.indexOf(".") + 1), name);
  const indexes = new Map<string, Map<string, string[]>>();
  return (group) => {
    const known = indexes.get(group);
    if (known) return known;
    const index = new Map<string, string[]>();
    for (const name of members.get(group) ?? []) {
      const other = cluster.find(Crd, name).object;
      const accepted = other?.get("status").get("acceptedNames");
      const held = accepted?.value?.plural ? accepted : other?.get("spec").get("names");
      for (const [claim] of held ? claimsOf(held) : []) add(index, claim, name);
    }
    indexes.set(group, index);
    return index;
  };
}

const clashes = defineRule({
  id: "crd/name-clash",
  kind: Crd,
  effect: "harms",
  reads: [Crd],
  summary: "A CRD that takes a name or kind of another CRD in its group is admitted, and never established.",
  *check(crd, { cluster }): Iterable<Problem> {
    const index = cluster.derive(claimIndex)(crd.value?.spec?.group ?? "");
    const reported = new Set([crd.value?.metadata?.name]);
    for (const [claim, name] of claimsOf(crd.get("spec").get("names"))) {
      const other = index.get(claim)?.find((holder) => !reported.has(holder));
      if (other === undefined) continue;
      reported.add(other);
      yield duplicate(name, `${quote(other)} has ${quote(name.value)} too, so the later CRD will never be established`);
    }
  },
});

export const nameRules: readonly Rule[] = [names, scope, approval, clashes];
