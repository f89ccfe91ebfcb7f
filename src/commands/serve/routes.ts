import type { Scope, Write } from "../../admission/attributes.ts";
import type { Engine } from "../../admission/engine.ts";
import { groupKind, kindOf } from "../../admission/kind.ts";
import { type Pack, phaseOf, type Webhook } from "../../admission/pack.ts";
import { listRules } from "../../admission/rule-list.ts";
import type { Finding } from "../../field/problem.ts";
import { isError } from "../../field/rule-info.ts";
import { schemaRules } from "../../schema/rules.ts";
import { clone, type JsonObject } from "../../util/json.ts";
import { type PatchOperation, patchFor } from "./patch.ts";

/** The part of the pipeline that a path stands for. */
export interface Route {
  readonly scope: Scope;
  /** Which findings it answers with; all, unless given. */
  reports?(finding: Finding): boolean;
  /** A mutating route's edit. `judged` is the object as the pipeline left it. */
  patch?(write: Write, judged: JsonObject): Iterable<PatchOperation>;
  /** It enforces `rejectKinds`. */
  readonly guards?: boolean;
}

/**
 * The API server has passed the object, so its own rules have nothing to add. The operators' defaults are applied to
 * our copy, in case their webhooks are not installed.
 */
const GUARD: Route = {
  scope: { stages: ["webhook", "rules"], select: (hook, pack) => phaseOf(hook, pack) === "webhook" },
  guards: true,
};

const isOfSchema = ({ rule }: Finding) => schemaRules.some(({ id }) => id === rule);

/** Validating webhooks run in parallel, so only a mutating one can keep an input from an operator's. */
function shield(packs: readonly Pack[]): Route {
  const fatal = new Set(listRules(packs).flatMap(({ id, effect }) => (effect === "crashes" ? [id] : [])));
  const repairs = packs.flatMap((pack) => pack.repairs ?? []);
  return {
    scope: { stages: ["webhook", "rules"], select: (hook) => "stage" in hook || hook.effect === "crashes" },
    // An operator exits on a configuration that it cannot decode, which is the only text that a schema judges here.
    reports: (found) => fatal.has(found.rule) || (found.within !== undefined && isError(found) && isOfSchema(found)),
    patch({ object }) {
      const due = repairs.filter(({ kind }) => groupKind(kind) === groupKind(kindOf(object)));
      const repaired = due.length > 0 ? clone(object) : object;
      for (const repair of due) repair.apply(repaired);
      return patchFor(object, object, repaired);
    },
  };
}

function standIn(engine: Engine, owner: Pack, { type, target }: Webhook): Route {
  if (type === "validating") {
    const select: Scope["select"] = (hook, pack) => pack === owner && !("restatesCrd" in hook && hook.restatesCrd);
    return { scope: { stages: ["rules"], select, target } };
  }
  return {
    scope: { stages: ["webhook"], select: (_, pack) => pack === owner, target },
    patch({ operation, object }, judged) {
      const decoded = engine.admit({ operation, object: clone(object), stages: [], asItIs: true }).object;
      return patchFor(object, decoded, judged);
    },
  };
}

export function routesOf(engine: Engine): ReadonlyMap<string, Route> {
  const standIns = engine.packs.flatMap((pack) =>
    (pack.webhooks ?? []).map((webhook) => [webhook.path, standIn(engine, pack, webhook)] as const),
  );
  return new Map([...standIns, ["/validate", GUARD], ["/mutate", shield(engine.packs)]]);
}
