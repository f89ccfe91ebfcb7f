import type { Mutation, Rule } from "../../../admission/rule.ts";
import { apiServiceBackend, apiServiceDefaults, apiServiceIdentity } from "./api-service.ts";
import { webhookClient, webhookDefaults, webhookMatching, webhookSettings } from "./configurations.ts";
import { mutatingPolicy, mutatingPolicyBinding } from "./mutating-policies.ts";
import { admissionPolicy, admissionPolicyBinding, policyBindingDefaults, policyDefaults } from "./policies.ts";

export const rules: readonly Rule[] = [
  apiServiceIdentity,
  apiServiceBackend,
  webhookSettings,
  webhookClient,
  webhookMatching,
  admissionPolicy,
  admissionPolicyBinding,
  mutatingPolicy,
  mutatingPolicyBinding,
];

export const mutations: readonly Mutation[] = [
  apiServiceDefaults,
  webhookDefaults,
  policyDefaults,
  policyBindingDefaults,
];
