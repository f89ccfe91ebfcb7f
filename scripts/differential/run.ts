import { Engine } from "../../src/admission/engine.ts";
import { kindOf } from "../../src/admission/kind.ts";
import { isAdmissionChain } from "../../src/admission/registry.ts";
import { valueAt } from "../../src/field/path.ts";
import { isError } from "../../src/field/rule-info.ts";
import { builtInPacks } from "../../src/packs/index.ts";
import { clone, type JsonObject } from "../../src/util/json.ts";
import { edited, mutantsOf } from "./mutants.ts";
import { Random } from "./random.ts";
import type { Tally } from "./report.ts";
import { isCrd, metadataOf, titleOf, walk } from "./seeds.ts";
import { type Destination, itemOf, SENDERS, type Sender } from "./senders.ts";
import { type Server, succeeded } from "./server.ts";
import { Vocabulary } from "./values.ts";

export interface Plan {
  readonly seeds: readonly JsonObject[];
  /** All kinds, unless given. */
  readonly kinds: readonly string[] | undefined;
  readonly seed: number;
  readonly count: number;
  /** `whole`, unless given. */
  readonly way?: keyof typeof SENDERS;
}

/** Once stored, these would send the server's own requests elsewhere. They are only ever dry runs. */
const NEVER_STORED = /^APIService$|WebhookConfiguration$|AdmissionPolicyBinding$/;

/** What picks the request's URL, and what only the server writes. */
const FIXED = String.raw`^(apiVersion|kind|status)\b|^metadata$|^metadata\.(namespace|uid|resourceVersion|generation|managedFields|selfLink|\w+Timestamp|deletionGrace\w+)\b`;
const SPARED = { fixed: new RegExp(FIXED), withName: new RegExp(String.raw`${FIXED}|^metadata\.name$`) };

interface Bench {
  readonly server: Server;
  readonly sender: Sender;
  readonly engine: Engine;
  readonly vocabulary: Vocabulary;
  readonly tally: Tally;
  readonly seed: number;
  readonly signal: AbortSignal;
}

async function tryMutants(bench: Bench, to: Destination, object: JsonObject, count: number): Promise<void> {
  const { server, sender, engine, vocabulary, tally, signal } = bench;
  if (count === 0) return;
  const title = `${to.stored ? "update" : "create"} ${titleOf(object)}`;
  const schema = engine.catalogue.resolve(kindOf(object)).definition?.schema;
  if (!schema) throw new Error(`${title}: usher has no schema for it`);
  const untouched = await sender.send(server, object, to, true);
  // A Pod may not take its own manifest again, where the server has added to it.
  if (!succeeded(untouched) && !to.stored)
    throw new Error(`${title}: the seed itself is refused: ${untouched.body.message}`);

  // An apply has the name in its URL.
  const spared = to.stored || sender !== SENDERS.whole ? SPARED.withName : SPARED.fixed;
  const breeder = { schema, vocabulary, random: new Random(`${bench.seed} ${title}`), spared };
  for (const mutant of mutantsOf(object, count, breeder)) {
    if (signal.aborted) return;
    const answer = await sender.send(server, mutant.object, to, true);
    tally.add(`${title}: ${mutant.change}`, answer, sender.judge(engine, mutant.object, to.stored));
  }
}

/** Stores a seed, and gives its path. */
async function store({ server, sender }: Bench, to: Destination, object: JsonObject): Promise<string> {
  const answer = await sender.send(server, object, to, false);
  if (!succeeded(answer)) throw new Error(`${titleOf(object)} cannot be stored: ${answer.body.message}`);
  const item = itemOf(to.collection, object);
  if (object.status) await server.call("PATCH", `${item}/status`, { status: object.status });
  return item;
}

/** A seed without what its release refuses, such as a newer field; `undefined` if its kind is not served. */
function fitted(seed: JsonObject, { engine, sender }: Pick<Bench, "engine" | "sender">): JsonObject | undefined {
  if (!engine.catalogue.resolve(kindOf(seed)).definition) return undefined;
  const error = sender.judge(engine, clone(seed), undefined).findings.find(isError);
  if (!error) return seed;
  // What is missing takes its holder with it.
  const length = error.path.findLastIndex((_, last) => valueAt(seed, error.path.slice(0, last + 1)) !== undefined);
  return length < 1 ? undefined : fitted(edited(seed, error.path.slice(0, length + 1), undefined), { engine, sender });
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

  const namespace = `differential-${process.pid}-${plan.way ?? "whole"}`;
  const target = { releases: { kubernetes: await server.minorRelease() } };
  // The server runs without some of its plugins. They have a test of their own, in `chain/`.
  const packs = builtInPacks.filter((pack) => !isAdmissionChain(pack));
  const engine = new Engine({ packs, target, namespace });
  engine.load({ crds: seeds.filter(isCrd) });
  const sender = SENDERS[plan.way ?? "whole"];
  const bench = { server, sender, engine, vocabulary: new Vocabulary(seeds), tally, seed, signal };

  const namespaces = { collection: "/api/v1/namespaces", namespace };
  const installed = [await store({ ...bench, sender: SENDERS.whole }, namespaces, { metadata: { name: namespace } })];
  const needsCrds = [...chosen].some((object) => engine.catalogue.resolve(kindOf(object)).definition?.supplied);
  try {
    for (const given of seeds) {
      if (signal.aborted || !(chosen.has(given) || (needsCrds && isCrd(given)))) continue;
      const object = fitted(given, bench);
      const isNamed = metadataOf(given).name !== undefined;
      if (!object || (!isNamed && sender !== SENDERS.whole)) continue;
      if (isCrd(object)) engine.load({ crds: [object] });
      const count = chosen.has(given) ? Math.ceil(mutantsPerWeight * weightOf(given)) : 0;
      const storable = isNamed && !NEVER_STORED.test(String(object.kind));
      const updates = Math.floor(count * sender.updates);
      const to = { collection: await server.collectionOf(object, namespace), namespace };
      await tryMutants(bench, to, object, storable || sender.updates === 1 ? count - updates : count);
      if (!storable) continue;
      const item = await store(bench, to, object);
      installed.push(item);
      // A custom kind is served once its CRD is established, and until then the server still edits the CRD.
      if (isCrd(object)) await server.established(item);
      const stored = (await server.call("GET", item)).body;
      await tryMutants(bench, { ...to, stored }, sender.baseOf(object, stored), updates);
      if (!isCrd(object)) await server.remove(installed.pop() ?? item);
    }
  } finally {
    for (const item of installed.reverse()) await server.remove(item);
  }
}
