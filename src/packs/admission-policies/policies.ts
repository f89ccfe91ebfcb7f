// The policies of a cluster, each with its bindings.
import type { Cluster } from "../../admission/cluster.ts";
import { defineKind, type Kind } from "../../admission/kind.ts";
import type { Sought } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { quote } from "../../field/problem.ts";
import { groupBy } from "../../util/collections.ts";
import { lazy, memoize } from "../../util/lazy.ts";
import { type CompiledPolicy, compilePolicy } from "../kubernetes/expressions/policy.ts";
import {
  MutatingAdmissionPolicy,
  MutatingAdmissionPolicyBinding,
  Namespace,
  ValidatingAdmissionPolicy,
  ValidatingAdmissionPolicyBinding,
} from "../kubernetes/kinds.generated.ts";
import type { AdmissionPolicy, PolicyBinding } from "../kubernetes/webhooks/policy-kinds.ts";
import { Allowance } from "./allowance.ts";
import type { Param } from "./params.ts";

export interface Policy {
  /** Names it in a message, with its file. */
  readonly title: string;
  readonly spec: NonNullable<AdmissionPolicy["spec"]>;
  readonly paramKind: Kind<Param> | undefined;
  readonly bindings: readonly PolicyBinding[];
  /** Whether an expression that fails, or a fault in the set-up, counts against the request. */
  readonly failsClosed: boolean;
  /** A policy that never matches is never compiled. */
  compiled(): CompiledPolicy;
}

export interface PolicySet {
  readonly policies: readonly Policy[];
  readonly allowance: Allowance;
}

/** Once for each object, however often the cluster changes around it. */
const compilationOf = memoize((policy: Field<AdmissionPolicy>) => lazy(() => compilePolicy(policy)));

function describe(policy: Field<AdmissionPolicy>, bindings: readonly PolicyBinding[], cluster: Cluster): Policy {
  const { metadata, spec = {} } = policy.value ?? {};
  const file = cluster.fileOf(policy);
  return {
    title: `the policy ${quote(metadata?.name)}${file ? ` (${file})` : ""}`,
    spec,
    paramKind: spec.paramKind && defineKind(spec.paramKind.apiVersion ?? "", spec.paramKind.kind ?? ""),
    bindings,
    failsClosed: spec.failurePolicy !== "Ignore",
    compiled: compilationOf(policy),
  };
}

const parametersSought = ({ paramKind, bindings }: Policy): Sought[] =>
  bindings.flatMap(({ spec }) =>
    paramKind && spec?.paramRef ? { ...paramKind, namespace: spec.paramRef.namespace } : [],
  );

/** One sort of policy: the way to find them, and what a hook that runs them must declare. */
function sortOf(policyKind: Kind<AdmissionPolicy>, bindingKind: Kind<PolicyBinding>) {
  function gather(cluster: Cluster): PolicySet {
    const all = cluster.list(bindingKind).flatMap(({ value }) => value ?? []);
    const bindings = groupBy(all, ({ spec }) => spec?.policyName);
    const policies = cluster.list(policyKind).flatMap((policy) => {
      const own = bindings.get(policy.value?.metadata?.name);
      return own && policy.value?.spec?.matchConstraints?.resourceRules?.length ? [describe(policy, own, cluster)] : [];
    });
    return { policies, allowance: new Allowance() };
  }
  const setIn = (cluster: Cluster) => cluster.derive(gather);
  return {
    setIn,
    needs: {
      reads: [policyKind, bindingKind, Namespace],
      whenKnown: [bindingKind],
      alsoReads: (cluster: Cluster) => setIn(cluster).policies.flatMap(parametersSought),
    },
  };
}

export const VALIDATING = sortOf(ValidatingAdmissionPolicy, ValidatingAdmissionPolicyBinding);
export const MUTATING = sortOf(MutatingAdmissionPolicy, MutatingAdmissionPolicyBinding);
