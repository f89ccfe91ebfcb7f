// What the API server adds to a Pod, and to no template.
import { type Draft, defineMutation } from "../../../admission/rule.ts";
import type { Labels } from "../../../field/labels.ts";
import { equal, own } from "../../../util/json.ts";
import { isOn } from "../gates.ts";
import { Pod, type PodAffinityTerm } from "../kinds.generated.ts";
import { PREFERRED, REQUIRED } from "../pod/affinity.ts";
import { APP_ARMOR, profileOf } from "../pod/annotations.ts";
import { containersOf, itemsOf } from "../pod/defaults.ts";
import { appArmorNameFault } from "../pod/security.ts";

const NODE_TROUBLES = ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"];

export const defaultTolerations = defineMutation({
  id: "kubernetes/default-tolerations",
  kind: Pod,
  stage: "plugin",
  summary: "A Pod tolerates a node that is not ready, or unreachable, for five minutes.",
  apply({ spec }) {
    if (!spec) return;
    const evicting = itemsOf(spec.tolerations).filter(({ effect }) => !effect || effect === "NoExecute");
    for (const trouble of NODE_TROUBLES) {
      if (evicting.some(({ key }) => !key || key === trouble)) continue;
      spec.tolerations ??= [];
      spec.tolerations.push({ key: trouble, operator: "Exists", effect: "NoExecute", tolerationSeconds: 300 });
    }
  },
});

export const appArmorFields = defineMutation({
  id: "kubernetes/apparmor-from-annotation",
  kind: Pod,
  stage: "prepare",
  operations: ["CREATE"],
  summary: "A container of a new Pod gets the AppArmor profile that its annotation names.",
  apply({ metadata, spec }) {
    if (!spec || !metadata?.annotations || spec.os?.name === "windows") return;
    for (const container of containersOf(spec)) {
      const profile = profileOf(own(metadata.annotations, APP_ARMOR + container.name));
      if (!profile || equal(profile, spec.securityContext?.appArmorProfile)) continue;
      if (profile.localhostProfile !== undefined && appArmorNameFault(profile.localhostProfile)) continue;
      container.securityContext ??= {};
      container.securityContext.appArmorProfile ??= profile;
    }
  },
});

function mergeLabelKeys(term: Draft<PodAffinityTerm> | undefined, labels: Labels): void {
  if (!term?.labelSelector) return;
  const expressions = itemsOf(term.labelSelector.matchExpressions);
  const said = new Set(expressions.map(({ key, operator, values }) => `${key} ${operator} ${values}`));
  for (const [keys, operator] of [
    [term.matchLabelKeys, "In"],
    [term.mismatchLabelKeys, "NotIn"],
  ] as const) {
    for (const key of itemsOf(keys)) {
      const value = own(labels, key);
      if (value === undefined || said.has(`${key} ${operator} ${value}`)) continue;
      expressions.push({ key, operator, values: [value] });
      term.labelSelector.matchExpressions = expressions;
    }
  }
}

export const labelKeysInSelectors = defineMutation({
  id: "kubernetes/label-keys-in-selectors",
  kind: Pod,
  stage: "store",
  operations: ["CREATE"],
  summary: "The `matchLabelKeys` and `mismatchLabelKeys` of a new Pod are merged into its selectors.",
  apply({ metadata, spec }, { target }) {
    const labels = metadata?.labels;
    if (!labels) return;
    for (const affinity of [spec?.affinity?.podAffinity, spec?.affinity?.podAntiAffinity]) {
      for (const term of itemsOf(affinity?.[REQUIRED])) mergeLabelKeys(term, labels);
      for (const { podAffinityTerm } of itemsOf(affinity?.[PREFERRED])) mergeLabelKeys(podAffinityTerm, labels);
    }
    if (!isOn("MatchLabelKeysInPodTopologySpreadSelectorMerge", target)) return;
    for (const constraint of itemsOf(spec?.topologySpreadConstraints)) mergeLabelKeys(constraint, labels);
  },
});
