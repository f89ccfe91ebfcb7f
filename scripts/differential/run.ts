import { Engine } from "../../src/admission/engine.ts";
import { kindOf } from "../../src/admission/kind.ts";
import { builtInPacks } from "../../src/packs/index.ts";
import { clone, isObject, type JsonObject } from "../../src/util/json.ts";
import { mutantsOf } from "./mutants.ts";
import { Random } from "./random.ts";
import type { Tally } from "./report.ts";
import { isCrd, metadataOf, titleOf, walk } from "./seeds.ts";
import { type Server, succeeded } from "./server.ts";
import { Vocabulary } from "./values.ts";

export interface Plan {
  readonly seeds: readonly JsonObject[];
  /** All kinds, unless given. */
  readonly kinds: readonly string[] | undefined;
  readonly seed: number;
  readonly count: number;
}

const DRY_RUN = "?dryRun=All&fieldValidation=Strict";
const SHARE_OF_UPDATES = 0.3;

/** Once stored, these would send the server's own requests elsewhere. They are only ever dry runs. */
const NEVER_STORED = /^APIService$|WebhookConfiguration$|AdmissionPolicyBinding$/;

/** What picks the request's URL, and what only the server writes. */
const FIXED = String.raw`^(apiVersion|kind|status)\b|^metadata$|^metadata\.(namespace|uid|resourceVersion|generation|managedFields|selfLink|\w+Timestamp|deletionGrace\w+)\b`;
const SPARED = { CREATE: new RegExp(FIXED), UPDATE: new RegExp(String.raw`${FIXED}|^metadata\.name$`) };

interface Bench {
  readonly server: Server;
  readonly engine: Engine;
  readonly vocabulary: Vocabulary;
  readonly tally: Tally;
  readonly seed: number;
  readonly signal: AbortSignal;
}

/** Posts mutants of `object` to `url` or, given the stored object, puts them there. */
async function tryMutants(bench: Bench, url: string, object: JsonObject, count: number, old?: JsonObject) {
  const { server, engine, vocabulary, tally, signal } = bench;
  const [operation, method] = old ? (["UPDATE", "PUT"] as const) : (["CREATE", "POST"] as const);
  const title = `${old ? "update" : "create"} ${titleOf(object)}`;
  const schema = engine.catalogue.resolve(kindOf(object)).definition?.schema;
  if (!schema) throw new Error(`${title}: usher has no schema for it`);
  const untouched = await server.call(method, url + DRY_RUN, object);
  if (!succeeded(untouched)) throw new Error(`${title}: the seed itself is refused: ${untouched.body.message}`);

  const breeder = { schema, vocabulary, random: new Random(`${bench.seed} ${title}`), spared: SPARED[operation] };
  for (const mutant of mutantsOf(object, count, breeder)) {
    if (signal.aborted) return;
    const answer = await server.call(method, url + DRY_RUN, mutant.object);
    tally.add(`${title}: ${mutant.change}`, answer, engine.admit({ operation, object: mutant.object, old }));
  }
}

async function tryUpdates(bench: Bench, item: string, count: number): Promise<void> {
  const stored = (await bench.server.call("GET", item)).body;
  const object = clone(stored);
  if (isObject(object.metadata)) delete object.metadata.managedFields;
  await tryMutants(bench, item, object, count, stored);
}

/** A seed gets a share of the mutants that grows with its size, but a small one is not starved. */
const weightOf = (seed: JsonObject) => [...walk(seed)].length + 10;

/** Leaves the server as it found it, also after a failure or an interruption. */
export async function runTrials(server: Server, plan: Plan, tally: Tally, signal: AbortSignal): Promise<void> {
  const { seeds, kinds, seed } = plan;
  const unknown = kinds?.find((kind) => !seeds.some((object) => object.kind === kind));
  if (unknown !== undefined) throw new Error(`there is no seed of the kind ${unknown}`);
  const chosen = new Set(seeds.filter(({ kind }) => kinds?.includes(String(kind)) ?? true));
  const mutantsPerWeight = plan.count / [...chosen].reduce((sum, object) => sum + weightOf(object), 0);

  const namespace = `differential-${process.pid}`;
  const target = { releases: { kubernetes: await server.minorRelease() } };
  const engine = new Engine({ packs: builtInPacks, target, namespace });
  engine.load({ crds: seeds.filter(isCrd) });
  const bench = { server, engine, vocabulary: new Vocabulary(seeds), tally, seed, signal };

  const installed = [await server.store("/api/v1/namespaces", { metadata: { name: namespace } })];
  const needsCrds = [...chosen].some((object) => engine.catalogue.resolve(kindOf(object)).definition?.supplied);
  try {
    for (const object of seeds) {
      if (signal.aborted || !(chosen.has(object) || (needsCrds && isCrd(object)))) continue;
      const count = chosen.has(object) ? Math.ceil(mutantsPerWeight * weightOf(object)) : 0;
      const storable = metadataOf(object).name !== undefined && !NEVER_STORED.test(String(object.kind));
      const updates = storable ? Math.floor(count * SHARE_OF_UPDATES) : 0;
      const collection = await server.collectionOf(object, namespace);
      await tryMutants(bench, collection, object, count - updates);
      if (!storable) continue;
      const item = await server.store(collection, object);
      installed.push(item);
      // A custom kind is served once its CRD is established, and until then the server still edits the CRD.
      if (isCrd(object)) await server.established(item);
      await tryUpdates(bench, item, updates);
      if (!isCrd(object)) await server.remove(installed.pop() ?? item);
    }
  } finally {
    for (const item of installed.reverse()) await server.remove(item);
  }
}
