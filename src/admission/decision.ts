// From an object to its outcome: resolves the kind, runs the pipeline within a budget, and settles.
import type { Caveat } from "../field/caveat.ts";
import type { Finding } from "../field/problem.ts";
import type { KindDefinition } from "../schema/definition.ts";
import { PAST_BUDGET } from "../schema/rules.ts";
import { withinBudget } from "../util/budget.ts";
import { isObject, type JsonObject } from "../util/json.ts";
import type { Applied } from "./apply.ts";
import type { Environment, Scope, Write } from "./attributes.ts";
import type { Descendant } from "./children.ts";
import { embeddedIn } from "./embedded.ts";
import { ANY_KIND, kindOf } from "./kind.ts";
import { type Crash, Ledger } from "./ledger.ts";
import { Pipeline } from "./pipeline.ts";
import type { Registered } from "./registry.ts";
import type { Operation } from "./rule.ts";
import { type Reported, settle, type Verdict } from "./settle.ts";
import { schemaless } from "./storage.ts";

export interface Outcome {
  readonly operation: Operation;
  /** `skipped` where there is no schema, the object is encrypted, or a rule crashed, and nothing denies it. */
  readonly verdict: Verdict;
  /** Settled with the definition's caveats alone. */
  readonly findings: readonly Finding[];
  /** For a front that knows more, and settles them itself. */
  readonly reported: Reported;
  readonly caveats: readonly Caveat[];
  readonly crashes: readonly Crash[];
  /** As it would be stored, in the version in which it was sent. */
  readonly object: JsonObject;
  /** What it replaces, in the same version. */
  readonly old: JsonObject | undefined;
  readonly definition: KindDefinition | undefined;
  /** What controllers will make of it, as that will be stored. */
  children(): readonly Descendant[];
}

export const isEncrypted = ({ sops }: JsonObject) => isObject(sops) && typeof sops.mac === "string";

/** `route` gives the write that reaches the pipeline, once the kind is known. */
export function decide(
  environment: Environment,
  sent: JsonObject,
  asked: Operation,
  scope: Scope,
  route: (kind: KindDefinition) => Write,
): Outcome {
  const ledger = new Ledger();
  let taken: Applied = { operation: asked, object: sent, old: undefined };
  let definition: KindDefinition | undefined;
  let caveats: readonly Caveat[] = [];
  let pipeline: Pipeline | undefined;
  const judge = () => {
    if (!scope.asItIs && isEncrypted(sent)) return;
    const id = kindOf(sent);
    const resolution = environment.catalogue.resolve(id);
    definition = resolution.definition ?? (resolution.findings?.length ? undefined : scope.fallback);
    if (scope.stages?.includes("decode") ?? true) ledger.addAll(resolution.findings ?? []);
    const { steps, embeddings } = environment.registry.hooksOf(id);
    const hasRules = () => steps[asked].rules.some((stage) => stage.some((rule) => concerns(environment, rule)));
    // A delete reads nothing of the object unless a rule asks for it: what is stored can always be removed.
    if (asked === "DELETE" && !hasRules()) return;
    if (!definition && (!hasRules() || resolution.findings?.length)) return;
    const inForce = definition ?? schemaless(id, sent);
    taken = route(inForce);
    const { operation, object, old, findings = [] } = taken;
    if (scope.stages?.includes("decode") ?? true) ledger.addAll(findings);
    const narrowed = asked === "DELETE" ? { ...scope, stages: ["rules" as const] } : scope;
    pipeline = new Pipeline(environment, { operation, object, old, definition: inForce, scope: narrowed }, ledger);
    pipeline.run();
    const judgesEmbedded = embeddings.length > 0 && asked !== "DELETE" && (scope.stages?.includes("rules") ?? true);
    if (judgesEmbedded) judgeEmbedded(environment, object, scope, ledger);
    caveats = [...ledger.caveats, ...(taken.caveats ?? []), ...(inForce.caveats?.(ledger.reported.flat()) ?? [])];
  };
  if (!withinBudget(scope.deadline, () => ledger.contain("pipeline", judge))) ledger.add(PAST_BUDGET);
  const { reported, crashes } = ledger;
  if (definition?.isStandIn) definition = undefined;
  const isIncomplete = !definition || crashes.length > 0;
  const { verdict, findings } = settle(reported, { caveats, isIncomplete });
  const { operation, object, old } = taken;
  const children = () => pipeline?.children() ?? [];
  return { operation, verdict, findings, reported, caveats, crashes, object, old, definition, children };
}

/** A rule for any kind is no reason to read an object, while the cluster holds nothing for it to apply. */
function concerns({ state }: Environment, { kind, whenKnown = [] }: Registered<unknown>): boolean {
  return kind !== ANY_KIND || state.holdsAnyOf(whenKnown);
}

function judgeEmbedded(
  environment: Environment,
  host: JsonObject,
  { select, deadline, asItIs }: Scope,
  ledger: Ledger,
): void {
  for (const { object, readingFindings, inHost } of embeddedIn(environment, host)) {
    const outcome =
      object &&
      decide(environment, object, "CREATE", { select, deadline, asItIs }, () => ({
        operation: "CREATE",
        object,
        old: undefined,
      }));
    ledger.addAll(readingFindings.map(inHost));
    for (const stage of outcome?.reported ?? []) {
      ledger.addAll(stage.map(inHost));
      ledger.endStage();
    }
    ledger.crashes.push(...(outcome?.crashes ?? []));
  }
}
