import { definePack } from "../../admission/pack.ts";
import { policyMutations } from "./mutating.ts";
import { policyByUser, policyDenial, policyNotRun, policyWarning } from "./validating.ts";

/** Runs the cluster's own ValidatingAdmissionPolicies and MutatingAdmissionPolicies. */
export const admissionPolicies = definePack({
  name: "admission-policies",
  phase: "policy",
  upstream: { project: "kubernetes/apiserver", release: "v0.34.3" },
  rules: [policyDenial, policyWarning, policyByUser, policyNotRun],
  mutations: [policyMutations],
});
