import type { Kind } from "../../../admission/kind.ts";
import {
  MutatingAdmissionPolicy,
  MutatingAdmissionPolicyBinding,
  ValidatingAdmissionPolicy,
  ValidatingAdmissionPolicyBinding,
} from "../kinds.generated.ts";

/** A policy of either sort. */
export interface AdmissionPolicy extends Omit<ValidatingAdmissionPolicy, "spec"> {
  readonly spec?: NonNullable<ValidatingAdmissionPolicy["spec"]> & NonNullable<MutatingAdmissionPolicy["spec"]>;
}

/** A mutating policy's binding is this, without `validationActions`. */
export type PolicyBinding = ValidatingAdmissionPolicyBinding;

/** They have one shape, and are stable only from 1.36. */
const inEveryVersion = <T>(kind: Kind<T>): Kind<T>[] =>
  [kind.version, "v1beta1", "v1alpha1"].map((version) => ({ ...kind, version }));

export const MUTATING_POLICIES = inEveryVersion(MutatingAdmissionPolicy);
export const MUTATING_BINDINGS = inEveryVersion(MutatingAdmissionPolicyBinding);
export const POLICIES: readonly Kind<AdmissionPolicy>[] = [ValidatingAdmissionPolicy, ...MUTATING_POLICIES];
export const BINDINGS: readonly Kind<PolicyBinding>[] = [ValidatingAdmissionPolicyBinding, ...MUTATING_BINDINGS];
