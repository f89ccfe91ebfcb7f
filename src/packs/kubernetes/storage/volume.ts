import { defineMutation, defineRule } from "../../../admission/rule.ts";
import { Field } from "../../../field/field.ts";
import { checkName, dns1123SubdomainFault } from "../../../field/names.ts";
import { forbidden, invalid, notSupported, quote, required } from "../../../field/problem.ts";
import { needed, oneOf, optionalName } from "../checks.ts";
import { isOn, needs, releaseOf } from "../gates.ts";
import { frozen, immutable } from "../immutable.ts";
import { PersistentVolume, PersistentVolumeClaim, type PersistentVolumeSpec } from "../kinds.generated.ts";
import { checkNodeLabelValues, checkNodeSelector } from "../pod/affinity.ts";
import { checkAccessModes, checkVolumeMode } from "../pod/claim-spec.ts";
import { defaultDisks } from "../pod/defaults.ts";
import { checkNodeLabel, REMOVED_DRIVERS } from "../pod/deprecations.ts";
import { drop } from "../pod/gated-fields.ts";
import { checkWholeBytes } from "../pod/warnings.ts";
import { SOURCES } from "./volume-sources.ts";

const CHECKS_LABEL_VALUES_SINCE = 33;
const RECREATE = "create another PersistentVolume; with `persistentVolumeReclaimPolicy: Retain` the data stays";

const termsOf = (spec: Field<PersistentVolumeSpec>) =>
  spec.get("nodeAffinity").get("required").get("nodeSelectorTerms").items();

export const volumeDefaults = defineMutation({
  id: "kubernetes/persistent-volume-defaults",
  kind: PersistentVolume,
  stage: "default",
  summary: "A PersistentVolume is a file system, and is retained when its claim goes.",
  apply({ spec }) {
    if (!spec) return;
    spec.persistentVolumeReclaimPolicy ||= "Retain";
    spec.volumeMode ??= "Filesystem";
    if (spec.hostPath) spec.hostPath.type ??= "";
    defaultDisks(spec);
  },
});

export const attributesClassGate = defineMutation<{ readonly spec?: { readonly volumeAttributesClassName?: string } }>({
  id: "kubernetes/volume-attributes-class-gate",
  kind: [PersistentVolume, PersistentVolumeClaim],
  stage: "prepare",
  effect: "harms",
  summary: "The `volumeAttributesClassName` of a volume or a claim is dropped where its feature gate is off.",
  *apply({ spec }, { old, target, definition }) {
    // 1.30 keeps a volume's, and refuses a change to it.
    if (definition.kind === PersistentVolume.kind && releaseOf(target) <= 30) return;
    if (isOn("VolumeAttributesClass", target) || old?.value?.spec?.volumeAttributesClassName) return;
    yield* drop(new Field({ spec }).get("spec").get("volumeAttributesClassName"), "VolumeAttributesClass", target);
  },
});

export const volumeSpec = defineRule({
  id: "kubernetes/persistent-volume-spec",
  kind: PersistentVolume,
  effect: "refused",
  summary: "A PersistentVolume has access modes and a positive capacity, and its policy, class and affinity are valid.",
  *check(volume, { unchanged, target }) {
    const spec = volume.get("spec");
    yield* checkAccessModes(spec.get("accessModes"));
    yield* checkVolumeMode(spec.get("volumeMode"));
    yield* needed(spec.get("capacity").entry("storage"), "such as `capacity: {storage: 10Gi}`");
    for (const [name, amount] of spec.get("capacity").entries()) {
      if (name !== "storage") yield notSupported(amount, `\`capacity\` takes only \`storage\`, not ${quote(name)}`);
      else if ((amount.quantity()?.sign ?? 1) <= 0) yield invalid(amount, "the capacity must be more than 0");
    }
    yield* oneOf(spec.get("persistentVolumeReclaimPolicy"), ["Retain", "Delete", "Recycle"]);
    yield* optionalName(spec.get("storageClassName"), dns1123SubdomainFault);
    const attributes = spec.get("volumeAttributesClassName");
    if (attributes.present && isOn("VolumeAttributesClass", target)) {
      yield* checkName(attributes, dns1123SubdomainFault);
      if (!spec.value?.csi) yield required(spec.get("csi"), "`volumeAttributesClassName` needs a `csi` volume");
    }
    const affinity = spec.get("nodeAffinity");
    if (affinity.present) yield* needed(affinity.get("required"));
    yield* checkNodeSelector(affinity.get("required"));
    if (releaseOf(target) >= CHECKS_LABEL_VALUES_SINCE && !unchanged(affinity))
      yield* checkNodeLabelValues(termsOf(spec));
  },
});

export const volumeUpdate = defineRule({
  id: "kubernetes/persistent-volume-immutable",
  kind: PersistentVolume,
  effect: "refused",
  operations: ["UPDATE"],
  summary:
    "A PersistentVolume keeps its source, its mode and, once it has them, its node affinity and attributes class.",
  *check(volume, { old, target }) {
    if (!old) return;
    const [spec, stored] = [volume.get("spec"), old.get("spec")];
    // A secret for expansion may be added later.
    const { controllerExpandSecretRef = spec.value?.csi?.controllerExpandSecretRef } = stored.value?.csi ?? {};
    const storedCsi = stored.value?.csi && { ...stored.value.csi, controllerExpandSecretRef };
    for (const key of SOURCES) {
      yield* frozen<unknown>(spec.get(key), key === "csi" ? new Field(storedCsi) : stored.get(key), RECREATE);
    }
    yield* immutable(spec.get("volumeMode"), stored.get("volumeMode"), RECREATE);
    if (stored.get("nodeAffinity").present && !isOn("MutablePVNodeAffinity", target)) {
      yield* immutable(spec.get("nodeAffinity"), stored.get("nodeAffinity"), RECREATE);
    }
    const attributes = spec.get("volumeAttributesClassName");
    if (!isOn("VolumeAttributesClass", target)) {
      yield* frozen(
        attributes,
        stored.get("volumeAttributesClassName"),
        `a change ${needs("VolumeAttributesClass", target)}`,
      );
    } else if (stored.get("volumeAttributesClassName").present && !attributes.present) {
      yield forbidden(attributes, "`volumeAttributesClassName` can be changed, but not removed");
    }
  },
});

export const volumeHazards = defineRule({
  id: "kubernetes/persistent-volume-hazards",
  kind: PersistentVolume,
  effect: "harms",
  summary: "A PersistentVolume has a whole number of bytes, and uses no deprecated policy, driver or node label.",
  *check(volume) {
    const spec = volume.get("spec");
    yield* checkWholeBytes(spec.get("capacity").entry("storage"));
    const policy = spec.get("persistentVolumeReclaimPolicy");
    if (policy.value === "Recycle") {
      yield notSupported(policy, "the policy `Recycle` is deprecated", {
        help: "provision volumes from a StorageClass",
      });
    }
    for (const key of SOURCES.filter((source) => spec.value?.[source] && REMOVED_DRIVERS.includes(source))) {
      yield notSupported(spec.get(key), `current nodes cannot mount a \`${key}\` volume`, { help: "use a CSI driver" });
    }
    for (const requirement of termsOf(spec).flatMap((term) => term.get("matchExpressions").items())) {
      yield* checkNodeLabel(requirement.get("key"), requirement.value?.key);
    }
  },
});
