// From a manifest to what is found about it.
import type { Outcome } from "../admission/decision.ts";
import { kindOf } from "../admission/kind.ts";
import type { Pack } from "../admission/pack.ts";
import { type Reported, settle, withRemark } from "../admission/settle.ts";
import { builtInDefinition } from "../catalogue/built-in/index.ts";
import type { PublishedSchemas } from "../catalogue/index.ts";
import type { Policy } from "../config/policy.ts";
import type { BuiltInCrds } from "../config/schema.ts";
import type { Caveat } from "../field/caveat.ts";
import type { Finding } from "../field/problem.ts";
import type { KindDefinition } from "../schema/definition.ts";
import { restsOnSchema } from "../schema/rules.ts";
import { isJudgeable } from "../sources/documents.ts";
import type { Manifest, Source } from "../sources/source.ts";
import type { JsonObject } from "../util/json.ts";
import { memoize } from "../util/lazy.ts";
import type { Base } from "./base/index.ts";
import type { ClusterModel } from "./cluster-model.ts";
import type { Judgeable } from "./indexing.ts";
import { identify, type Judgement } from "./results.ts";
import { silencerOf } from "./silence.ts";

export interface JudgeOptions {
  readonly policy: Policy;
  readonly deleting?: boolean | undefined;
  readonly serverSide?: boolean | undefined;
  readonly builtInCrds?: BuiltInCrds | undefined;
  readonly base?: Base | undefined;
  readonly schemas?: PublishedSchemas | undefined;
  /** Whether the cluster withheld an object's CRD or its stored state, without which no error is certain. */
  readonly isUnread?: ((object: JsonObject) => boolean) | undefined;
}

/** A manifest, and where it is going. */
export interface Subject<M extends Manifest = Manifest> {
  readonly cluster: ClusterModel;
  readonly source: Source;
  readonly manifest: M;
}

const UNREAD: Caveat = { because: "the cluster withheld this object's CRD or its stored state", applies: () => true };

const deployedAsGiven = memoize((packs: readonly Pack[]): Caveat => {
  const advice = new Set(packs.flatMap(({ rules }) => rules.flatMap((rule) => (rule.isForDesigner ? rule.id : []))));
  return { because: "another project has designed it", dismisses: true, applies: ({ rule }) => advice.has(rule) };
});

function outcomeOf(subject: Subject<Judgeable>, options: JudgeOptions): Outcome {
  const { deleting, serverSide, base, schemas, builtInCrds } = options;
  const { cluster, source, manifest } = subject;
  const { engine } = cluster;
  if (deleting) return engine.delete(manifest.object);
  function apply(published?: KindDefinition): Outcome {
    const { definition } = engine.catalogue.resolve(kindOf(manifest.object));
    const fallback = definition ? undefined : (published ?? builtInDefinition(manifest.object, builtInCrds));
    const scope = { fallback, serverSide: serverSide || manifest.applying?.serverSide };
    return base ? base.apply(subject, scope) : engine.apply(manifest.object, scope);
  }
  return schemas ? schemas.judge(engine, { source, manifest }, apply) : apply();
}

/** A reader who doubts a finding must be able to find the CRD that it rests on. */
function namingCrd(reported: Reported, { cluster, manifest }: Subject<Judgeable>): Reported {
  const { file, findings = [] } = cluster.engine.catalogue.resolve(kindOf(manifest.object));
  if (file === undefined || file === manifest.start().file.name) return reported;
  const name = (finding: Finding) =>
    restsOnSchema(finding) || findings.includes(finding) ? withRemark(finding, `by the CRD in ${file}`) : finding;
  return reported.map((stage) => stage.map(name));
}

/** The engine edits the manifest's object. */
export function judge(subject: Subject, options: JudgeOptions): Judgement {
  const { cluster, source, manifest } = subject;
  const { policy } = options;
  const identity = identify(manifest.object);
  const byTeam = {
    levelOf: policy.levelsIn(() => manifest.start().file.name),
    isSilenced: silencerOf(manifest, !source.input),
  };
  if (!isJudgeable(manifest)) return { identity, ...settle([manifest.findings], { ...byTeam, isIncomplete: true }) };
  const kind = kindOf(manifest.object);
  if (policy.skips(kind)) return { identity, ...settle([], { isIncomplete: true }) };

  cluster.lookFrom(source);
  const unread = options.isUnread?.(manifest.object) ?? false;
  const outcome = outcomeOf({ cluster, source, manifest }, options);
  const { definition, crashes } = outcome;
  const isIncomplete = unread || !definition || crashes.length > 0;
  // These have nothing to do with the cluster, so they stand apart from its stages and its caveats.
  const own = [...(options.deleting ? [] : policy.rejection(kind)), ...manifest.findings];
  if (own.length === 0 && outcome.reported.every((stage) => stage.length === 0)) {
    return { identity, outcome, unread, ...settle([], { isIncomplete }) };
  }
  const caveats = [
    ...(manifest.caveats ?? []),
    ...outcome.caveats,
    ...(unread ? [UNREAD] : []),
    ...(cluster.unit.name === undefined ? [] : [deployedAsGiven(cluster.engine.packs)]),
    ...(source.input?.named ? [] : cluster.webhooks.caveatsFor(definition, cluster.engine.packs)),
  ].map((caveat) => ({ ...caveat, applies: (found: Finding) => !own.includes(found) && caveat.applies(found) }));
  const helped = (finding: Finding) => {
    const help = manifest.helpFor?.(finding);
    return help === undefined ? finding : { ...finding, help };
  };
  const reported = manifest.helpFor ? outcome.reported.map((stage) => stage.map(helped)) : outcome.reported;
  const [first = [], ...later] = namingCrd(reported, { cluster, source, manifest });
  return { identity, outcome, unread, ...settle([[...own, ...first], ...later], { ...byTeam, caveats, isIncomplete }) };
}
