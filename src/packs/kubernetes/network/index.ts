import type { Mutation, Rule } from "../../../admission/rule.ts";
import {
  endpointSliceContents,
  endpointSliceDefaults,
  endpointsAmbiguousAddress,
  endpointsDefaults,
  endpointsSubsets,
} from "./endpoints.ts";
import { ingressBackend, ingressClassName, ingressRules, ingressTls } from "./ingress.ts";
import { ingressClass, ingressClassDefaults } from "./ingress-class.ts";
import {
  networkPolicyAmbiguousRange,
  networkPolicyDefaults,
  networkPolicyPeers,
  networkPolicyPorts,
  networkPolicyScope,
} from "./network-policy.ts";
import { serviceLoadBalancer, servicePorts, serviceSelector, serviceTraffic, serviceType } from "./service.ts";
import { serviceAddresses, serviceUpdate } from "./service-addresses.ts";
import { serviceAddressLists, serviceAllocations, serviceDefaults, serviceGatedFields } from "./service-defaults.ts";
import {
  serviceAmbiguousAddress,
  serviceDeprecatedField,
  serviceIgnoredField,
  serviceNodePortRange,
} from "./service-warnings.ts";
import { strictAddresses } from "./strict-addresses.ts";

export const rules: readonly Rule[] = [
  endpointsSubsets,
  endpointSliceContents,
  endpointsAmbiguousAddress,
  ingressClass,
  ingressRules,
  ingressBackend,
  ingressTls,
  ingressClassName,
  networkPolicyScope,
  networkPolicyPorts,
  networkPolicyPeers,
  networkPolicyAmbiguousRange,
  serviceAddresses,
  serviceUpdate,
  serviceIgnoredField,
  serviceNodePortRange,
  serviceAmbiguousAddress,
  serviceType,
  serviceSelector,
  servicePorts,
  serviceTraffic,
  serviceLoadBalancer,
  serviceDeprecatedField,
  strictAddresses,
];

export const mutations: readonly Mutation[] = [
  endpointsDefaults,
  endpointSliceDefaults,
  ingressClassDefaults,
  networkPolicyDefaults,
  serviceDefaults,
  serviceGatedFields,
  serviceAllocations,
  serviceAddressLists,
];
