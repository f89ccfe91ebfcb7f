import { inspect } from "node:util";
import { expect, test } from "vitest";
import { compare } from "../../scripts/differential/compare.ts";
import { mutantsOf } from "../../scripts/differential/mutants.ts";
import { Random } from "../../scripts/differential/random.ts";
import { readSeeds } from "../../scripts/differential/seeds.ts";
import { Server } from "../../scripts/differential/server.ts";
import { Vocabulary } from "../../scripts/differential/values.ts";
import { Engine } from "../../src/admission/engine.ts";
import { builtInPacks } from "../../src/packs/index.ts";
import { checkText, folderWith } from "../support/usher.ts";

const seeds = readSeeds("scripts/differential/seeds");
const service = (port: number) => ({
  apiVersion: "v1",
  kind: "Service",
  metadata: { name: "a" },
  spec: { ports: [{ port }] },
});
const judged = (port: number) =>
  new Engine({ packs: builtInPacks }).admit({ operation: "CREATE", object: service(port) });

test("every seed is allowed", async () => {
  // The server is sent each alone, so a quota or a LimitRange among them binds no other.
  const crds = seeds.filter(({ kind }) => kind === "CustomResourceDefinition");
  const others = seeds.filter((seed) => !crds.includes(seed));
  expect((await checkText(crds)).summary).toMatchObject({ allowed: crds.length });
  for (const seed of others)
    expect((await checkText([seed], { existing: crds })).results).toMatchObject([{ verdict: "allowed" }]);
});

test("a seed number gives the same distinct mutants again", () => {
  const breeder = { schema: judged(80).definition?.schema ?? {}, vocabulary: new Vocabulary(seeds), spared: /^kind$/ };
  const breed = (seed: string) =>
    [...mutantsOf(service(80), 50, { ...breeder, random: new Random(seed) })].map(({ object }) => object);
  expect(new Set(breed("1").map((object) => inspect(object, { depth: null }))).size).toBe(50);
  expect(breed("1").filter(({ kind }) => kind !== "Service")).toEqual([]);
  expect(breed("1")).toEqual(breed("1"));
  expect(breed("1")).not.toEqual(breed("2"));
});

const refusal = (field: string) => ({ status: 422, body: { details: { causes: [{ field }] } }, warnings: [] });
const admission = (body = {}, warnings: string[] = []) => ({ status: 201, body, warnings });

test.each([
  [[], refusal("spec.ports[0].port"), 0],
  [[], admission(service(80)), 80],
  [["false error"], admission(), 0],
  [["missed denial"], refusal("spec.type"), 80],
  [["other place"], refusal("spec.type"), 0],
  [["missed warning"], admission({}, ["spec.type: odd"]), 80],
  [["other value"], admission({ spec: { type: "NodePort" } }), 80],
])("the disagreements %j are told apart", (faults, answer, port) => {
  expect(compare(answer, judged(port)).map(({ fault }) => fault)).toEqual(faults);
});

test("a kubeconfig for another machine is refused before any request", () => {
  const config = {
    "current-context": "a",
    contexts: [{ name: "a", context: { cluster: "a", user: "a" } }],
    clusters: [{ name: "a", cluster: { server: "https://127.0.0.1.invalid" } }],
    users: [{ name: "a", user: {} }],
  };
  expect(() => new Server(`${folderWith({ config: JSON.stringify(config) })}/config`)).toThrow("not on loopback");
});
