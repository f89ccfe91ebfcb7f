import { definePack } from "../../admission/pack.ts";
import { defaultIngressClass, defaultStorageClass, storageProtection } from "./defaults.ts";
import { claimWithinLimits, limitDefaults, podWithinLimits } from "./limit-ranger/index.ts";
import { immortalNamespace, namespaceExists } from "./namespace-lifecycle.ts";
import { podSecurity, podSecurityWarning, tightenedNamespace } from "./pod-security/index.ts";
import { oneDefaultPriorityClass, podPriority, priorityClassExists, writtenPriority } from "./priority.ts";
import { statedResources, withinQuota } from "./quota/index.ts";
import { runtimeClassFits, runtimeSettings } from "./runtime-class.ts";
import { accountExists, mirrorPod, mountableSecrets } from "./service-account/rules.ts";
import { accountSettings } from "./service-account/token.ts";

/** The admission plugins that kube-apiserver runs by default, in its order. */
export const admissionPlugins = definePack({
  name: "admission-plugins",
  phase: "plugin",
  upstream: { project: "kubernetes/kubernetes", release: "v1.34.3" },
  mutations: [
    ...[limitDefaults, accountSettings, podPriority],
    ...[defaultStorageClass, storageProtection, runtimeSettings, defaultIngressClass],
  ],
  rules: [
    ...[namespaceExists, immortalNamespace, podWithinLimits, claimWithinLimits],
    ...[accountExists, mountableSecrets, mirrorPod],
    ...[podSecurity, podSecurityWarning, tightenedNamespace],
    ...[priorityClassExists, writtenPriority, oneDefaultPriorityClass, runtimeClassFits],
    ...[statedResources, withinQuota],
  ],
});
