import type { Outcome } from "../../admission/decision.ts";
import type { Engine, Request } from "../../admission/engine.ts";
import type { Crash } from "../../admission/ledger.ts";
import type { Pack } from "../../admission/pack.ts";
import { isAdmissionChain, runsOn } from "../../admission/registry.ts";
import type { Mutation, Rule } from "../../admission/rule.ts";
import { listRules } from "../../admission/rule-list.ts";
import { type Settling, settle } from "../../admission/settle.ts";
import type { Finding } from "../../field/problem.ts";
import type { RuleInfo } from "../../field/rule-info.ts";
import { clone, type JsonObject } from "../../util/json.ts";
import { memoize } from "../../util/lazy.ts";

/** Reading prunes without a word, and what storage does changes no verdict. */
const UPDATE_STAGES = ["webhook", "prepare", "schema", "rules"] as const;

const rulesOf = memoize((packs: readonly Pack[]) => new Map(listRules(packs).map((rule) => [rule.id, rule])));

/** Those of the packs that have the API server's own kinds, and those of its stages. */
const apiServerRulesOf = memoize((packs: readonly Pack[]) =>
  rulesOf(packs.filter(({ phase, definer }) => phase === "validation" || definer)),
);

/** What an update excuses, and the hazards that only a create is warned of. */
const unseenByUpdates = (hook: Rule | Mutation) =>
  ("restatesCrd" in hook && hook.restatesCrd === true) || (hook.effect === "harms" && !runsOn(hook, "UPDATE"));

export const identityOf = ({ rule, reason, path, within, subject }: Finding) =>
  JSON.stringify([rule, reason, path, within?.offset, subject]);

export type LevelOf = NonNullable<Settling["levelOf"]>;

/** Puts requests about one stored object to the target. It edits nothing that it is given. */
export class Trial {
  private readonly engine: Engine;
  private readonly levelOf: LevelOf;
  private readonly crashed = new Map<string, Crash>();

  constructor(engine: Engine, levelOf: LevelOf) {
    this.engine = engine;
    this.levelOf = levelOf;
  }

  ruleOf({ rule }: Finding): RuleInfo | undefined {
    return rulesOf(this.engine.packs).get(rule);
  }

  isOfApiServer({ rule }: Finding): boolean {
    return apiServerRulesOf(this.engine.packs).has(rule);
  }

  /** Whether the settings leave this fault an error. */
  holds(fault: Finding): boolean {
    return settle([[fault]], { levelOf: this.levelOf }).verdict === "denied";
  }

  /** One for each rule that failed in any request. */
  get crashes(): Crash[] {
    return [...this.crashed.values()];
  }

  update(object: JsonObject, old: JsonObject, select?: Request["select"]): Outcome {
    return this.admit({ operation: "UPDATE", object, old, stages: UPDATE_STAGES, select });
  }

  /** Judges the object, status and all, with no old one to excuse its faults. */
  create(object: JsonObject, select: Request["select"] = unseenByUpdates): Outcome {
    return this.admit({ operation: "CREATE", object, stages: ["schema", "rules"], select });
  }

  private admit(request: Request): Outcome {
    // What the cluster's own admission says of a stored object is no matter of an upgrade.
    const select: Request["select"] = (hook, pack) => !isAdmissionChain(pack) && (request.select?.(hook, pack) ?? true);
    const outcome = this.engine.admit({ ...request, select, object: clone(request.object) });
    for (const crash of outcome.crashes) this.crashed.set(crash.rule, crash);
    const reported = outcome.reported.map((stage) => stage.filter((found) => !this.ruleOf(found)?.isAboutWrite));
    // A finding whose level is lowered hides no other. It is passed on as it is, for the report to settle and count.
    const isLowered = (finding: Finding) => (this.levelOf(finding) ?? "error") !== "error";
    const { findings } = settle(reported, { caveats: outcome.caveats, isSilenced: isLowered });
    return { ...outcome, findings: [...findings, ...reported.flat().filter(isLowered)] };
  }
}
