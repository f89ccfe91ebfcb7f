// What is found about a stored CRD: whether it can be served, whether it can be upgraded, and what that changes.
import type { Outcome } from "../../admission/decision.ts";
import { kindOf } from "../../admission/kind.ts";
import type { Mutation, Rule } from "../../admission/rule.ts";
import { AUDIT } from "../../config/audit-rules.ts";
import { asWarning, type Finding, invalid } from "../../field/problem.ts";
import { isError, reportedBy } from "../../field/rule-info.ts";
import { changeRules, describeChange, versionChanges } from "../../packs/crd/changes.ts";
import { Crd } from "../../packs/crd/kind.ts";
import { legacyVersion } from "../../packs/crd/legacy.ts";
import { STRUCTURE_RULES } from "../../packs/crd/schema/versions.ts";
import { storedVersions } from "../../packs/crd/update.ts";
import { plural } from "../../report/terminal.ts";
import type { JsonObject } from "../../util/json.ts";
import type { Tallies } from "./changes.ts";
import { kindDefinedBy, versionsOf } from "./raw-crd.ts";
import type { Trial } from "./trial.ts";
import type { Upgrade } from "./upgrade.ts";
import { restated } from "./writes.ts";

const SAFE_REMOVAL =
  "do not delete the CRD as it is, since that makes the API server compile it: first replace the schema " +
  "(`type: object` with `x-kubernetes-preserve-unknown-fields: true` will do), then delete its objects, and the CRD last";

const unservable = (fault: Finding) =>
  restated(AUDIT.unservable, "the API server cannot serve this CRD", { ...fault, help: undefined }, SAFE_REMOVAL);

/** A schema that is only not structural is still served, if an old API server stored it. */
function uncompiled(fault: Finding): Finding {
  if (!STRUCTURE_RULES.some(({ id }) => id === fault.rule)) return unservable(fault);
  const lead = "the CRD's schema is not structural, so its objects cannot be judged by it";
  return asWarning(restated(AUDIT.unservable, lead, fault, "a new schema must be structural"));
}

export function checkServable(crd: JsonObject, upgrade: Upgrade, trial: Trial): Finding[] {
  if (kindOf(crd).version === Crd.version) return upgrade.engine.catalogue.faultsOf(crd).map(uncompiled);
  return trial
    .create(crd, () => true)
    .findings.filter(isError)
    .map((fault) =>
      fault.rule === legacyVersion.id
        ? restated(AUDIT.stranded, "the target does not serve this version", fault, "then apply it again")
        : unservable(fault),
    );
}

function changeFinding(place: Pick<Finding, "path">, message: string, hits: number, help?: string): Finding {
  const idle = "no stored object needs work; `usher check` finds the manifests that do";
  return hits > 0
    ? reportedBy(AUDIT.crdChange, invalid(place, message, { help }))
    : reportedBy(AUDIT.idleCrdChange, invalid(place, message, { help: idle }));
}

function* schemaChanges(crd: JsonObject, tallies: Tallies): Iterable<Finding> {
  const kind = kindDefinedBy(crd);
  if (!kind) return;
  for (const [index, { name: version = "" }] of versionsOf(crd).entries()) {
    const { rows, objects } = tallies.of({ ...kind, version });
    for (const { change, hits } of rows) {
      const { what, effect } = describeChange(change);
      const count = `hits ${hits} of ${plural(objects, "stored object")} read as \`${version}\``;
      const path = ["spec", "versions", index, "schema", "openAPIV3Schema", ...change.schemaPath];
      const help = "the findings on those objects say what to do with each";
      yield changeFinding({ path }, `${what}: ${effect}; it ${count}`, hits, help);
    }
  }
}

/** The schemas' changes are counted here, so the pack's own warnings of them are left out. */
const isUncounted = ({ id }: Rule | Mutation) =>
  id === versionChanges.id || !changeRules.some((rule) => rule.id === id);
const isAboutVersions = ({ id }: Rule | Mutation) => id === versionChanges.id || id === storedVersions.id;

/** Applies the target's CRD over the stored one. To be called once all objects are counted. */
export function checkReplacement(
  crd: JsonObject,
  successor: NonNullable<ReturnType<Upgrade["successorOf"]>>,
  trial: Trial,
  tallies: Tallies,
): { outcome: Outcome; findings: Finding[] } {
  const kind = kindDefinedBy(crd);
  const objects = kind ? tallies.objectsOf(kind) : 0;
  const outcome = trial.update(successor.crd, crd, successor.isBuiltIn ? isAboutVersions : isUncounted);
  const findings = outcome.findings.map((finding) => {
    const counted = `${finding.message}; the kind has ${plural(objects, "stored object")}`;
    if (finding.rule === versionChanges.id) {
      return changeFinding(finding, counted, objects, finding.help ?? "adapt manifests and clients before the upgrade");
    }
    if (finding.rule === storedVersions.id) {
      const help =
        "first upgrade to a release that has both versions, rewrite every object, and take the old version out of `status.storedVersions`";
      const message = `the target drops a stored version, and would be refused: ${counted}`;
      return reportedBy(AUDIT.stranded, invalid(finding, message, { help }));
    }
    if (!isError(finding)) return finding;
    return restated(AUDIT.crdRefused, "the target's CRD would be refused", finding, "the upgrade stops at this CRD");
  });
  return { outcome, findings: [...findings, ...schemaChanges(crd, tallies)] };
}
