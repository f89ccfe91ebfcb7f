import type { RuleInfo } from "../../field/rule-info.ts";

export const tooLargeToApply: RuleInfo = {
  id: "crd/too-large-to-apply",
  isAboutWrite: true,
  effect: "harms",
  summary: "A CRD over 256 KiB needs server-side apply, since `kubectl apply` copies it into an annotation.",
};
