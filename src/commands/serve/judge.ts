import type { Write } from "../../admission/attributes.ts";
import type { Engine } from "../../admission/engine.ts";
import { kindOf } from "../../admission/kind.ts";
import type { Crash } from "../../admission/ledger.ts";
import { settle } from "../../admission/settle.ts";
import { Policy } from "../../config/policy.ts";
import type { Finding } from "../../field/problem.ts";
import { isError } from "../../field/rule-info.ts";
import type { Deadline } from "../../util/deadline.ts";
import { clone } from "../../util/json.ts";
import { FINALIZER_REMOVAL, oldFaults, removesFinalizer, WARN_MODE } from "./leniency.ts";
import type { PatchOperation } from "./patch.ts";
import { type Route, routesOf } from "./routes.ts";

/** `warn` denies nothing, for a first roll-out. */
export type Mode = "enforce" | "warn";

export interface Decision {
  /** `failed` is our own fault, which is left to the cluster's `failurePolicy`. */
  readonly verdict: "allowed" | "denied" | "failed";
  readonly findings: readonly Finding[];
  readonly crashes: readonly Crash[];
  readonly patch: readonly PatchOperation[];
}

export const NOTHING_TO_SAY: Decision = { verdict: "allowed", findings: [], crashes: [], patch: [] };

/** An engine and its settings, as one value that a reload replaces. */
export class Judge {
  readonly routes: ReadonlyMap<string, Route>;
  private readonly engine: Engine;
  private readonly policy: Policy;
  private readonly mode: Mode;

  constructor(
    engine: Engine,
    { policy = new Policy(), mode = "enforce" }: { policy?: Policy; mode?: Mode | undefined } = {},
  ) {
    this.engine = engine;
    this.policy = policy;
    this.mode = mode;
    this.routes = routesOf(engine);
  }

  /** Takes no suppression from the object: whoever writes it is who is being judged. */
  decide(route: Route, write: Write, deadline: Deadline): Decision {
    const { operation, old } = write;
    if (this.policy.skips(kindOf(write.object))) return NOTHING_TO_SAY;
    const first = this.examine(route, write, deadline);
    const { object, crashes } = first;
    const mustPass = this.mode === "warn" || (operation === "UPDATE" && old && removesFinalizer(write.object, old));
    const caveats = mustPass ? [this.mode === "warn" ? WARN_MODE : FINALIZER_REMOVAL] : [];
    if (!mustPass && operation === "UPDATE" && old && first.findings.some(isError)) {
      const stored = this.examine(route, { operation, object: old, old }, deadline);
      // If the old faults are not all known, nobody can say which ones are new.
      if (stored.crashes.length > 0 && crashes.length === 0)
        return { ...NOTHING_TO_SAY, verdict: "failed", crashes: stored.crashes };
      caveats.push(oldFaults(first, stored));
    }
    // Settled once more, since no level that the team has set may undo this leniency.
    const { verdict, findings } = settle([first.findings], { caveats });
    if (verdict === "denied") return { verdict, findings, crashes, patch: [] };
    if (crashes.length > 0) return { verdict: mustPass ? "allowed" : "failed", findings, crashes, patch: [] };
    // A mutation that has refused the object has only half made its edit.
    const edits = operation !== "DELETE" && !(route.reports === undefined && first.findings.some(isError));
    return { verdict: "allowed", findings, crashes, patch: edits ? [...(route.patch?.(write, object) ?? [])] : [] };
  }

  private examine(route: Route, { operation, object, old }: Write, deadline: Deadline) {
    // The pipeline edits what it judges, and a patch or an update needs the object as it came.
    const copy = operation === "CREATE" && !route.patch ? object : clone(object);
    const { stages, select, target } = route.scope;
    const outcome = this.engine.admit({ operation, object: copy, old, deadline, stages, select, target, asItIs: true });
    const rejection = route.guards && operation === "CREATE" ? this.policy.rejection(kindOf(object)) : [];
    const reported = outcome.reported.map((stage) => stage.filter((finding) => route.reports?.(finding) ?? true));
    return {
      object: outcome.object,
      crashes: outcome.crashes,
      findings: settle([...reported, rejection], { caveats: outcome.caveats, levelOf: this.policy.levelsIn() })
        .findings,
    };
  }
}
