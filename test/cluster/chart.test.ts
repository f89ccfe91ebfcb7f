import { readFileSync } from "node:fs";
import { load } from "js-yaml";
import { expect, it } from "vitest";
import { Engine } from "../../src/admission/engine.ts";
import { embeddingsOf } from "../../src/admission/pack.ts";
import { webhookReadsOf } from "../../src/admission/registry.ts";
import { embeddingOf } from "../../src/cluster/operators.ts";
import { builtInPacks as packs } from "../../src/packs/index.ts";

const read = (file: string) => readFileSync(new URL(`../../deploy/chart/${file}`, import.meta.url), "utf8");

/** What a role of the template grants. Its rules hold no template syntax. */
function grantsOf(kind: string) {
  const role = read("templates/access.yaml")
    .split("---")
    .find((text) => text.includes(`\nkind: ${kind}\n`));
  return load(role.slice(role.indexOf("rules:")))
    .rules.flatMap(({ apiGroups, resources, verbs }) => resources.map((name) => `${verbs} ${apiGroups}/${name}`))
    .sort();
}

it("the chart lets usher list and watch what the rules read, and nothing else", () => {
  const engine = new Engine({ packs });
  const pluralOf = (kind) =>
    engine.catalogue.resolve(kind).definition.plural ?? `${kind.kind.toLowerCase().replace(/s$/, "se")}s`;
  const needed = webhookReadsOf(packs).filter((kind) => !embeddingOf(packs, kind));
  expect(grantsOf("ClusterRole")).toEqual(needed.map((kind) => `list,watch ${kind.group}/${pluralOf(kind)}`).sort());
});

it("the chart lets usher read ConfigMaps and Deployments in the operators' usual namespaces", () => {
  expect(grantsOf("Role")).toEqual(["list,watch /configmaps", "list,watch apps/deployments"]);
  const usual = embeddingsOf(packs).flatMap(({ operator }) => operator.namespaces);
  expect(load(read("values.yaml")).operatorNamespaces).toEqual(usual);
});
