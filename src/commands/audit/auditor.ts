import type { Outcome } from "../../admission/decision.ts";
import { kindOf } from "../../admission/kind.ts";
import { AUDIT } from "../../config/audit-rules.ts";
import type { Finding } from "../../field/problem.ts";
import { isObject, type JsonObject } from "../../util/json.ts";
import { Tallies } from "./changes.ts";
import { checkReplacement, checkServable } from "./crds.ts";
import { isCrd } from "./raw-crd.ts";
import { readAgain } from "./reading.ts";
import { type LevelOf, Trial } from "./trial.ts";
import type { Upgrade } from "./upgrade.ts";
import { restated, Writes } from "./writes.ts";

interface Audited {
  readonly outcome: Outcome;
  readonly findings: readonly Finding[];
}

/** No rule reads them, and they are half of a dump's bulk. */
function withoutManagedFields(object: JsonObject): JsonObject {
  if (!isObject(object.metadata) || object.metadata.managedFields === undefined) return object;
  const { managedFields: _, ...metadata } = object.metadata;
  return { ...object, metadata };
}

function stranded(unserved: Finding): Finding {
  const advice = "move manifests and clients to a served version before the upgrade";
  return restated(AUDIT.stranded, "the target would refuse every request in this version", unserved, advice);
}

/** Says what an upgrade does to stored objects, one at a time. It keeps only counts. */
export class Auditor {
  private readonly upgrade: Upgrade;
  private readonly tallies: Tallies;

  constructor(upgrade: Upgrade) {
    this.upgrade = upgrade;
    this.tallies = new Tallies(upgrade);
  }

  /** CRDs must come last, since their changes are reported with the number of objects that they hit. */
  audit(object: JsonObject, levelOf: LevelOf): Audited {
    const trial = new Trial(this.upgrade.engine, levelOf);
    const writesTo = (stored: JsonObject) => new Writes(stored, trial);
    const stored = withoutManagedFields(object);
    const { outcome, findings } = isCrd(stored)
      ? this.auditCrd(stored, trial, writesTo(stored))
      : this.auditObject(stored, writesTo);
    return { outcome: { ...outcome, operation: "UPDATE", crashes: trial.crashes }, findings };
  }

  private auditObject(object: JsonObject, writesTo: (stored: JsonObject) => Writes): Audited {
    const id = kindOf(object);
    const [route, tally] = [this.upgrade.routeOf(id), this.tallies.of(id)];
    const reading = route.after && readAgain(object, route, route.after, tally.changes);
    const writes = writesTo(reading?.next ?? object);
    const { outcome, findings, faults } = writes.judge();
    tally.objects++;
    if (reading) tally.count({ ...reading, faults });
    const aboutVersion = route.unserved ? [stranded(route.unserved)] : route.deprecations;
    return { outcome, findings: [...aboutVersion, ...(reading?.findings ?? []), ...findings, ...writes.stuck()] };
  }

  private auditCrd(crd: JsonObject, trial: Trial, writes: Writes): Audited {
    const faults = checkServable(crd, this.upgrade, trial);
    const successor = this.upgrade.successorOf(crd);
    const { outcome, findings } = successor ? checkReplacement(crd, successor, trial, this.tallies) : writes.judge();
    // An update of a CRD that does not compile would only repeat why.
    const rest = faults.length > 0 && !successor ? [] : findings;
    return { outcome, findings: [...faults, ...rest, ...writes.stuck()] };
  }
}
