// The differential test of the admission chain. The server must run its default plugins, and no controllers.
import { setTimeout as sleep } from "node:timers/promises";
import { Engine } from "../../../src/admission/engine.ts";
import { kindOf } from "../../../src/admission/kind.ts";
import { builtInPacks } from "../../../src/packs/index.ts";
import { clone, isObject, type JsonObject, stringify } from "../../../src/util/json.ts";
import { mutantsOf } from "../mutants.ts";
import { generatePolicy } from "../policies.ts";
import { Random } from "../random.ts";
import type { Tally } from "../report.ts";
import { titleOf } from "../seeds.ts";
import { itemOf } from "../senders.ts";
import { type Answer, type Server, succeeded } from "../server.ts";
import { Vocabulary } from "../values.ts";
import { Choices } from "./choices.ts";
import { CLASSES, namespaceOf, settingsOf } from "./settings.ts";
import { subjectOf } from "./subjects.ts";

const PER_SCENARIO = 100;
const DRY_RUN = "?dryRun=All&fieldValidation=Strict";
const SPARED = /^(apiVersion|kind|status)\b|^metadata$|^metadata\.(?!labels|annotations)/;

/** The plugins read from caches, which take a moment to show what has just been stored. */
const CATCHING_UP = { tries: 8, milliseconds: 400 };

interface Run {
  readonly server: Server;
  readonly tally: Tally;
  readonly signal: AbortSignal;
  readonly kubernetes: number;
  /** The paths of all that is stored, oldest first. */
  readonly installed: string[];
}

async function install({ server, installed }: Run, objects: readonly JsonObject[], namespace: string) {
  const stored: JsonObject[] = [];
  for (const object of objects) {
    const collection = await server.collectionOf(object, namespace);
    const answer = await server.call("POST", collection, object);
    if (!succeeded(answer)) throw new Error(`${titleOf(object)} cannot be stored: ${answer.body.message}`);
    const item = itemOf(collection, object);
    installed.push(item);
    if (object.status) await server.call("PATCH", `${item}/status`, { status: object.status });
    stored.push((await server.call("GET", item)).body);
  }
  return stored;
}

/** For this namespace only, so that a policy which outlives its scenario touches no other. */
function policyIn(namespace: string, draw: Choices): JsonObject[] {
  const matchResources = { namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": namespace } } };
  return generatePolicy(namespace, subjectOf(draw), draw.random).map((object) =>
    isObject(object.spec) && object.spec.policyName ? { ...object, spec: { ...object.spec, matchResources } } : object,
  );
}

/** Here a plugin's refusal counts as any other, and the token's volume has the name that stands for it. */
const comparable = ({ status, body, warnings }: Answer): Answer => ({
  status: status === 403 ? 422 : status,
  body: JSON.parse(stringify(body).replace(/(?<=kube-api-access-)\w{5}/g, "xxxxx")),
  warnings,
});

/** Half of them with one more field changed at random. */
function subjectsOf(count: number, draw: Choices, engine: Engine): JsonObject[] {
  const subjects = Array.from({ length: count }, () => subjectOf(draw));
  const vocabulary = new Vocabulary(subjects);
  return subjects.map((subject) => {
    const schema = draw.oneIn(2) && engine.catalogue.resolve(kindOf(subject)).definition?.schema;
    const [mutant] = schema ? mutantsOf(subject, 1, { schema, vocabulary, random: draw.random, spared: SPARED }) : [];
    return mutant?.object ?? subject;
  });
}

async function tryScenario(run: Run, title: string, count: number, classes: readonly JsonObject[]): Promise<void> {
  const { server, tally, signal, kubernetes } = run;
  const namespace = `chain-${process.pid}-${title}`;
  const draw = new Choices(new Random(title));
  const settings = [
    namespaceOf(namespace, draw),
    ...settingsOf(draw),
    ...(draw.oneIn(3) ? policyIn(namespace, draw) : []),
  ];
  const engine = new Engine({ packs: builtInPacks, target: { releases: { kubernetes } }, namespace });
  engine.load({ existing: [...classes, ...(await install(run, settings, namespace))] });
  engine.cover({ group: "", version: "v1", kind: "LimitRange" }, "complete");

  const urls = new Map<unknown, string>();
  let tries = CATCHING_UP.tries;
  for (const subject of subjectsOf(count, draw, engine)) {
    if (signal.aborted) return;
    const outcome = engine.admit({ operation: "CREATE", object: clone(subject) });
    const url = urls.get(subject.kind) ?? (await server.collectionOf(subject, namespace)) + DRY_RUN;
    urls.set(subject.kind, url);
    let answer = await server.call("POST", url, subject);
    for (; tries > 0 && succeeded(answer) === (outcome.verdict === "denied"); tries--) {
      await sleep(CATCHING_UP.milliseconds);
      answer = await server.call("POST", url, subject);
    }
    tally.add(`scenario ${title}: ${stringify(subject)}`, comparable(answer), outcome);
  }
}

/** Leaves the server as it found it, also after a failure or an interruption. */
export async function runChainTrials(
  server: Server,
  plan: { seed: number; count: number },
  tally: Tally,
  signal: AbortSignal,
) {
  const run = { server, tally, signal, kubernetes: await server.minorRelease(), installed: [] };
  try {
    const classes = await install(run, CLASSES, "");
    for (let done = 0; done < plan.count && !signal.aborted; done += PER_SCENARIO) {
      await tryScenario(run, `${plan.seed}-${done / PER_SCENARIO}`, Math.min(PER_SCENARIO, plan.count - done), classes);
    }
  } finally {
    for (const item of run.installed.reverse()) await server.remove(item);
  }
}
