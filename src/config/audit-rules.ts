// They are declared here, below the audit, because `usher.yaml` may name them.
import type { Effect, RuleInfo } from "../field/rule-info.ts";

const rule = (subject: string, effect: Effect, summary: string): RuleInfo => ({
  id: `audit/${subject}`,
  effect,
  summary,
});

/** What only `usher audit` reports, the gravest first. */
export const AUDIT = {
  notAudited: rule("not-audited", "refused", "An audit must be able to read every kind that the cluster stores."),
  unservable: rule("unservable", "crashes", "The API server must be able to compile a stored CRD."),
  restart: rule("restart", "crashes", "A component must be able to read what is stored when it next starts."),
  crdRefused: rule("crd-refused", "refused", "The target's CRD must be a valid update of the stored one."),
  stranded: rule("stranded", "refused", "The target must keep each stored version, and serve each one in use."),
  beyondRepair: rule("frozen-beyond-repair", "refused", "A stored object must not break a rule in an immutable field."),
  frozen: rule("frozen", "refused", "An update that changes nothing must be admitted."),
  stuck: rule("stuck", "refused", "It must be possible to remove the finalizers of a terminating object."),
  losesData: rule("loses-data", "refused", "The target's schema must keep every stored field."),
  nextPod: rule(
    "next-pod",
    "refused",
    "A new policy, quota or limit must admit the next pod of each running workload.",
  ),
  nextUpdate: rule("next-update", "harms", "A new policy or limit should admit an update of each stored object."),
  excused: rule("excused", "harms", "A stored value that the target refuses is excused only until it changes."),
  notDefaulted: rule("not-defaulted", "harms", "Defaults inside a new field do not reach objects that lack the field."),
  newDefault: rule("new-default", "harms", "A new default changes what stored objects say, with no write."),
  crdChange: rule("crd-change", "harms", "A change of a CRD hits stored objects."),
  idleCrdChange: rule("idle-crd-change", "harms", "A change of a CRD that hits no stored object may hit manifests."),
} satisfies Record<string, RuleInfo>;

export const auditRules: readonly RuleInfo[] = Object.values(AUDIT);
