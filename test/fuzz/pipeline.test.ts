import fc from "fast-check";
import jsonPatch from "fast-json-patch";
import { expect } from "vitest";
import { Engine } from "../../src/admission/engine.ts";
import { Judge } from "../../src/commands/serve/judge.ts";
import { responseTo } from "../../src/commands/serve/response.ts";
import { parseReview, Refusal } from "../../src/commands/serve/review.ts";
import { check } from "../../src/index.ts";
import { builtInPacks } from "../../src/packs/index.ts";
import { never } from "../../src/util/deadline.ts";
import { clone, stringify } from "../../src/util/json.ts";
import { clusterQueue, group, localQueue } from "../packs/kueue/builders.ts";
import { objectsIn, readCases } from "../support/cases.ts";
import { fuzz } from "../support/fuzz.ts";
import { review } from "../support/reviews.ts";
import * as make from "../support/workloads.ts";

const MAX_CASE_LENGTH = 6000;
/** The recorded cases of every pack, as a stock of realistic objects. */
const scenes = readCases()
  .filter(({ input, existing }) => input.length + existing.length < MAX_CASE_LENGTH)
  .map(({ input, existing }) => ({ text: input, inputs: objectsIn(input), existing: objectsIn(existing) }))
  .filter(({ inputs }) => inputs.length > 0);
const anyOf = (list) => fc.noBias(fc.nat(list.length - 1)).map((index) => list[index]);

/** Every place in the objects, as its holder and its key. */
const placesIn = (value) =>
  typeof value === "object" && value !== null
    ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
    : [];

const DROP = Symbol("drop");
const VALUES = [
  DROP,
  null,
  "",
  "x",
  "constructor",
  "1e999",
  -1,
  0,
  0.5,
  2n ** 63n - 1n,
  1e300,
  true,
  [],
  [null],
  [[]],
  [{}],
  {},
  { toString: 1 },
];
const damages = fc.array(fc.tuple(fc.noBias(fc.nat()), anyOf(VALUES)), { minLength: 1, maxLength: 3 });

/** Drops, nulls or retypes fields anywhere in the objects. */
function damage(objects, edits) {
  for (const [where, value] of edits) {
    const places = objects.flatMap(placesIn);
    if (places.length === 0) return;
    const [holder, key] = places[where % places.length];
    if (value !== DROP) holder[key] = clone(value);
    else if (Array.isArray(holder)) holder.splice(Number(key), 1);
    else delete holder[key];
  }
}

/** No recorded case has an operator's job in a queue, nor one of Kubeflow's. */
const queued = { labels: { "kueue.x-k8s.io/queue-name": "team" } };
const queuedJobs = [
  ...[make.jobSet, make.rayJob, make.rayService, make.trainJob].map((build) => build({}, queued)),
  ...[make.leaderWorkerSet, make.mpiJob].map((build) => build({}, {}, queued)),
  make.rayCluster({ enableInTreeAutoscaling: true, workerGroupSpecs: [make.rayWorkers()] }, queued),
  make.pyTorchJob(undefined, {}, queued),
  make.appWrapper([{ template: make.jobSet(), podSets: [{ path: "template.spec.replicatedJobs[0]" }] }], queued),
];
const queue = [clusterQueue({ resourceGroups: [group()] }, "pool"), localQueue({ clusterQueue: "pool" }, "team")];
const queuedScenes = queuedJobs.map((job) => ({ inputs: [job], existing: [make.runtime(), ...queue] }));
const anyScene = fc.oneof({ arbitrary: anyOf(scenes), weight: 5 }, { arbitrary: anyOf(queuedScenes), weight: 1 });

/** Half of the time the input is stored too, with a uid, so that nothing has defaulted the old object. */
const damagedScene = fc.tuple(anyScene, fc.boolean(), damages).map(([scene, stored, edits]) => {
  const { inputs, existing } = clone(scene);
  if (stored) existing.push({ ...clone(inputs[0]), metadata: { ...clone(inputs[0].metadata), uid: "1" } });
  damage([...inputs, ...existing], edits);
  return { inputs, existing };
});

fuzz(
  "no rule of any pack throws when fields of the new or the old objects are dropped, null or of another type",
  fc.property(damagedScene, ({ inputs, existing }) => {
    const engine = new Engine({ packs: builtInPacks });
    engine.load({ existing, inputs });
    const outcomes = inputs.flatMap((input) => [engine.apply(clone(input)), engine.delete(clone(input))]);
    expect(outcomes.flatMap(({ crashes }) => crashes)).toEqual([]);
  }),
  3000,
);

const undispatched = builtInPacks.map((pack) => ({
  ...pack,
  rules: pack.rules.map((rule) => ({ ...rule, when: undefined })),
}));

function reportedBy(packs, { inputs, existing }) {
  const engine = new Engine({ packs });
  engine.load({ existing, inputs });
  return inputs.map((input) => engine.apply(clone(input)).reported.flat());
}

fuzz(
  "a rule finds nothing in an object that lacks the fields of its `when`",
  fc.property(fc.oneof(anyScene, damagedScene), (scene) => {
    expect(reportedBy(builtInPacks, scene)).toEqual(reportedBy(undispatched, scene));
  }),
  2000,
);

const SCRAPS = [
  "",
  "\n",
  " ",
  "\t",
  "- ",
  ": ",
  "#",
  '"',
  "'",
  "{",
  "}",
  "[",
  "]",
  "&a ",
  "*a",
  "|",
  "\n---\n",
  "!!int ",
  "\r",
  "\0",
  "😀",
  "%",
];
const typo = fc.tuple(fc.noBias(fc.nat()), fc.nat(12), anyOf(SCRAPS));

fuzz(
  "check places every finding of a damaged file, and has no internal fault",
  fc.property(anyOf(scenes), fc.array(typo, { minLength: 1, maxLength: 3 }), (scene, typos) => {
    let { text } = scene;
    for (const [where, length, scrap] of typos) {
      const at = where % (text.length + 1);
      text = text.slice(0, at) + scrap + text.slice(at + length);
    }
    const lines = text.split(/\r\n?|\n/);
    const existing = scene.existing.filter(({ apiVersion, kind }) => apiVersion && kind);
    for (const { reason, message, line, column } of check(text, { existing, showObject: true }).flatMap(
      ({ findings }) => findings,
    )) {
      expect(reason === "InternalError" ? message : "").not.toMatch(/internal fault/);
      expect(column).toBeLessThanOrEqual(lines[line - 1].length + 2);
    }
  }),
  1000,
);

const judge = new Judge(new Engine({ packs: builtInPacks }));

fuzz(
  "serve refuses a damaged review or answers it on every route, and its patches apply",
  fc.property(anyOf(scenes), fc.boolean(), damages, ({ inputs: [object] }, update, edits) => {
    const sent = review(clone(object), update ? clone(object) : null);
    damage([sent], edits);
    const body = stringify(sent);
    try {
      parseReview(body);
    } catch (error) {
      return void expect(error).toBeInstanceOf(Refusal);
    }
    for (const route of judge.routes.values()) {
      const parsed = parseReview(body);
      if (!parsed.write) return;
      const decision = judge.decide(route, parsed.write, never);
      expect(decision.crashes).toEqual([]);
      const { patch } = JSON.parse(responseTo(parsed, decision)).response;
      if (patch)
        jsonPatch.applyPatch(
          JSON.parse(body).request.object,
          JSON.parse(Buffer.from(patch, "base64").toString()),
          true,
        );
    }
  }),
);
