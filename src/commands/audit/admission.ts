// What new policies, quotas, LimitRanges and Pod Security labels would refuse among the things that run today.

import type { Scope, Write } from "../../admission/attributes.ts";
import { flatten, PARENT_KINDS } from "../../admission/children.ts";
import type { Engine } from "../../admission/engine.ts";
import { groupKind, kindOf } from "../../admission/kind.ts";
import type { Crash } from "../../admission/ledger.ts";
import { metadataText } from "../../admission/metadata.ts";
import type { Pack } from "../../admission/pack.ts";
import { declaredReadsOf, isAdmissionChain, Registry } from "../../admission/registry.ts";
import { settle } from "../../admission/settle.ts";
import { AUDIT } from "../../config/audit-rules.ts";
import { listAt, type Path, textAt, valueAt } from "../../field/path.ts";
import { asWarning, type Finding } from "../../field/problem.ts";
import { isError, type RuleInfo } from "../../field/rule-info.ts";
import { Pod } from "../../packs/kubernetes/kinds.generated.ts";
import { clone, type JsonObject } from "../../util/json.ts";
import { identityOf, type LevelOf } from "./trial.ts";
import { restated } from "./writes.ts";

const JUDGING: Scope = {
  stages: ["plugins", "policies", "webhook", "prepare", "schema", "rules"],
  select: (hook) => hook.effect !== "harms",
};

const ADVICE = "correct it before the policy is turned on";

/** Makes an engine keep every workload, so that an owner can be told from one that is not in sight. */
export const KEEPING_WORKLOADS: Pack = {
  name: "audit",
  rules: [{ ...AUDIT.nextPod, kind: [], alsoKeeps: () => [PARENT_KINDS], check: () => [] }],
};

/** Whether the API server's own admission goes by any of these objects. */
export function changesAdmission(objects: readonly JsonObject[], packs: readonly Pack[]): boolean {
  const kinds = new Set(declaredReadsOf(packs.filter(isAdmissionChain)).map(groupKind));
  return objects.some((object) => kinds.has(groupKind(kindOf(object))));
}

const isPod = (object: JsonObject) => groupKind(kindOf(object)) === groupKind(Pod);

const hasEnded = (object: JsonObject) =>
  textAt(object, "metadata", "deletionTimestamp") !== "" ||
  (isPod(object) && ["Succeeded", "Failed"].includes(textAt(object, "status", "phase")));

const keyOf = (namespace: string, object: JsonObject, name: string) =>
  `${groupKind(kindOf(object))}/${namespace}/${name}`;

/** Puts the same requests to the cluster of today and to the next one, and tells what only the next refuses. */
export class AdmissionAudit {
  private readonly today: Engine;
  private readonly next: Engine;
  private readonly workloads: ReadonlySet<string>;

  constructor(today: Engine, next: Engine, kept: readonly JsonObject[]) {
    const registry = new Registry(next.packs);
    const parents = kept.filter((object) => registry.hooksOf(kindOf(object)).steps.CREATE.controllers.length > 0);
    this.today = today;
    this.next = next;
    this.workloads = new Set(
      parents.map((one) => keyOf(metadataText(one, "namespace"), one, metadataText(one, "name"))),
    );
  }

  audit(stored: JsonObject, levelOf: LevelOf): { findings: Finding[]; crashes: Crash[] } {
    const crashes: Crash[] = [];
    if (hasEnded(stored) || this.isOwnedByWorkload(stored)) return { findings: [], crashes };
    const refusals = (rule: RuleInfo, subject: string, write: Write, pathIn = (path: Path) => path) =>
      settle([this.newFaults(write, crashes)], { levelOf }).findings.map((fault) => {
        const lead = `${subject} ${isError(fault) ? "would be refused" : "may be refused, or warned of"}`;
        const finding = restated(rule, lead, { ...fault, path: pathIn(fault.path) }, ADVICE);
        return isError(fault) ? finding : asWarning(finding);
      });
    const creating = (object: JsonObject) => ({ operation: "CREATE", object, old: undefined }) as const;
    const ofPods = isPod(stored)
      ? refusals(AUDIT.nextPod, "a pod like it", creating(stored))
      : this.podsOf(stored).flatMap(({ object, pathIn }) =>
          isPod(object)
            ? refusals(AUDIT.nextPod, "its next pod", creating(object), pathIn)
            : // Its warnings would be those of its pods again.
              refusals(AUDIT.nextPod, `its next ${object.kind}`, creating(object), pathIn).filter(isError),
        );
    if (ofPods.length > 0) return { findings: ofPods, crashes };
    const update = { operation: "UPDATE", object: stored, old: stored } as const;
    return { findings: refusals(AUDIT.nextUpdate, "its next update", update), crashes };
  }

  /** Its owner is reported, at the line of the template. */
  private isOwnedByWorkload(object: JsonObject): boolean {
    const namespace = metadataText(object, "namespace");
    return listAt(object, "metadata", "ownerReferences").some((owner) => {
      const id = { apiVersion: textAt(owner, "apiVersion"), kind: textAt(owner, "kind") };
      return valueAt(owner, ["controller"]) === true && this.workloads.has(keyOf(namespace, id, textAt(owner, "name")));
    });
  }

  /** One of each sort, and what stands between the workload and them, as the controllers send them. */
  private podsOf(workload: JsonObject) {
    const { children } = this.next.admit({
      operation: "UPDATE",
      object: clone(workload),
      old: workload,
      stages: ["prepare"],
    });
    return flatten(children()).filter((child) =>
      flatten([child]).some(({ object, count }) => count > 0 && isPod(object)),
    );
  }

  private newFaults(write: Write, crashes: Crash[]): Finding[] {
    const faultsIn = (engine: Engine) => {
      const outcome = engine.admit({ ...write, ...JUDGING, object: clone(write.object) });
      crashes.push(...outcome.crashes);
      return outcome.findings;
    };
    const faults = faultsIn(this.next);
    const known = new Set(faults.length > 0 ? faultsIn(this.today).map((one) => identityOf(one) + one.severity) : []);
    return faults.filter((fault) => !known.has(identityOf(fault) + fault.severity));
  }
}
