import type { Mutation, Rule } from "../../../admission/rule.ts";
import {
  claimDataSource,
  claimDefaults,
  claimExpansion,
  claimFractionalBytes,
  claimSpec,
  claimUpdate,
} from "./claim.ts";
import {
  storageClass,
  storageClassDefaults,
  storageClassNodeLabels,
  storageClassTopologies,
  volumeAttributesClass,
} from "./classes.ts";
import { csiDriver, csiDriverDefaults, csiDriverGatedFields } from "./csi-driver.ts";
import { attributesClassGate, volumeDefaults, volumeHazards, volumeSpec, volumeUpdate } from "./volume.ts";
import { volumeSource } from "./volume-sources.ts";

export const rules: readonly Rule[] = [
  claimSpec,
  claimUpdate,
  claimExpansion,
  claimFractionalBytes,
  storageClass,
  storageClassTopologies,
  storageClassNodeLabels,
  volumeAttributesClass,
  csiDriver,
  volumeSource,
  volumeSpec,
  volumeUpdate,
  volumeHazards,
];

export const mutations: readonly Mutation[] = [
  claimDefaults,
  claimDataSource,
  storageClassDefaults,
  csiDriverDefaults,
  csiDriverGatedFields,
  volumeDefaults,
  attributesClassGate,
];
