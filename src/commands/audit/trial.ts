import type { Engine, Outcome, Request } from "../../admission/engine.ts";
import type { Crash } from "../../admission/ledger.ts";
import { runsOn } from "../../admission/registry.ts";
import type { Mutation, Rule } from "../../admission/rule.ts";
import type { Finding } from "../../field/problem.ts";
import { clone, type JsonObject } from "../../util/json.ts";

/** Reading prunes without a word, and what storage does changes no verdict. */
const UPDATE_STAGES = ["webhook", "prepare", "schema", "rules"] as const;

/** They are about who writes an object, or how, and would be said of every stored one. */
const ABOUT_WRITERS = ["grove/managed-object", "schema/too-large-to-apply", "crd/too-large-to-apply"];

/** What an update excuses, and the hazards that only a create is warned of. */
const unseenByUpdates = (hook: Rule | Mutation) =>
  ("restatesCrd" in hook && hook.restatesCrd === true) || (hook.effect === "harms" && !runsOn(hook, "UPDATE"));

export const identityOf = ({ rule, path, message }: Finding) => `${rule} ${JSON.stringify(path)} ${message}`;

/** Puts requests about one stored object to the target. It edits nothing that it is given. */
export class Trial {
  private readonly engine: Engine;
  private readonly crashed = new Map<string, Crash>();

  constructor(engine: Engine) {
    this.engine = engine;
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
    const outcome = this.engine.admit({ ...request, object: clone(request.object) });
    for (const crash of outcome.crashes) this.crashed.set(crash.rule, crash);
    return { ...outcome, findings: outcome.findings.filter(({ rule }) => !ABOUT_WRITERS.includes(rule)) };
  }
}
