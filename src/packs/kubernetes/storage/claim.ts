import type { Cluster } from "../../../admission/cluster.ts";
import { defineMutation, defineRule } from "../../../admission/rule.ts";
import { Field } from "../../../field/field.ts";
import { forbidden, type Problem, quote } from "../../../field/problem.ts";
import { isOn } from "../gates.ts";
import { frozen, immutable } from "../immutable.ts";
import { PersistentVolumeClaim, StorageClass, type TypedLocalObjectReference } from "../kinds.generated.ts";
import { checkClaimSpec, defaultClaimSpec } from "../pod/claim-spec.ts";
import { drop } from "../pod/gated-fields.ts";
import { checkWholeBytes } from "../pod/warnings.ts";

export const STORAGE_CLASS_ANNOTATION = "volume.beta.kubernetes.io/storage-class";

const RECREATE = "create another claim, and copy the data over";

const requestOf = (claim: Field<PersistentVolumeClaim>) =>
  claim.get("spec").get("resources").get("requests").entry("storage");

const classAnnotationOf = (claim: Field<PersistentVolumeClaim>) =>
  claim.get("metadata").get("annotations").entry(STORAGE_CLASS_ANNOTATION);

/** The old annotation wins over the field. */
export function storageClassOf(claim: Field<PersistentVolumeClaim>): Field<string> {
  const annotation = classAnnotationOf(claim);
  return annotation.present ? annotation : claim.get("spec").get("storageClassName");
}

const isClaimOrSnapshot = ({ apiGroup = "", kind }: TypedLocalObjectReference) =>
  (kind === "PersistentVolumeClaim" && apiGroup === "") ||
  (kind === "VolumeSnapshot" && apiGroup === "snapshot.storage.k8s.io");

export const claimDefaults = defineMutation({
  id: "kubernetes/claim-defaults",
  kind: PersistentVolumeClaim,
  stage: "default",
  summary: "A claim's volume is a file system.",
  apply({ spec }) {
    if (spec) defaultClaimSpec(spec);
  },
});

export const claimDataSource = defineMutation({
  id: "kubernetes/claim-data-source",
  kind: PersistentVolumeClaim,
  stage: "prepare",
  effect: "harms",
  summary: "A claim's `dataSource` and `dataSourceRef` are copied to each other, or dropped if they cannot be used.",
  *apply({ spec }, { old, target }) {
    if (!spec) return;
    const field = new Field({ spec }).get("spec");
    const stored = old?.value?.spec;
    if (spec.dataSourceRef?.namespace && !stored?.dataSourceRef && !isOn("CrossNamespaceVolumeDataSource", target)) {
      yield* drop(field.get("dataSourceRef"), "CrossNamespaceVolumeDataSource", target);
    }
    const { dataSource, dataSourceRef } = spec;
    if (dataSource && !dataSourceRef && !stored?.dataSource && !isClaimOrSnapshot(dataSource)) {
      delete spec.dataSource;
      yield forbidden(field.get("dataSource"), "the API server drops this `dataSource`, and the volume starts empty", {
        help: "a VolumeSnapshot needs `apiGroup: snapshot.storage.k8s.io`; other kinds go in `dataSourceRef`",
      });
    } else if (dataSource) spec.dataSourceRef ??= { ...dataSource };
    else if (dataSourceRef && !dataSourceRef.namespace) {
      const { namespace: _namespace, ...local } = dataSourceRef;
      spec.dataSource = local;
    }
  },
});

export const claimSpec = defineRule({
  id: "kubernetes/claim-spec",
  upstream: { function: "ValidatePersistentVolumeClaimSpec" },
  kind: PersistentVolumeClaim,
  effect: "refused",
  summary: "A claim has access modes and a positive size, and its class and data source are valid.",
  check: (claim) => checkClaimSpec(claim.get("spec")),
});

function* checkClassKept(claim: Field<PersistentVolumeClaim>, old: Field<PersistentVolumeClaim>): Iterable<Problem> {
  const [name, storedName] = [claim.get("spec").get("storageClassName"), old.get("spec").get("storageClassName")];
  const [annotation, storedAnnotation] = [classAnnotationOf(claim), classAnnotationOf(old)];
  const firstNamed = !storedName.present && name.present && name.value === (storedAnnotation.value ?? name.value);
  if (!firstNamed) yield* frozen(name, storedName, RECREATE);
  // The class may move from the annotation to the field.
  if (!firstNamed || annotation.present) yield* immutable(annotation, storedAnnotation, RECREATE);
}

export const claimUpdate = defineRule({
  id: "kubernetes/claim-immutable",
  upstream: { function: "ValidatePersistentVolumeClaimUpdate" },
  kind: PersistentVolumeClaim,
  effect: "refused",
  operations: ["UPDATE"],
  summary: "A claim's spec is fixed, except that its volume and class may be set once, and a bound one may grow.",
  *check(claim, { old, target }) {
    if (!old) return;
    const [spec, stored] = [claim.get("spec"), old.get("spec")];
    for (const key of ["accessModes", "selector", "volumeMode", "dataSource"] as const) {
      yield* frozen<unknown>(spec.get(key), stored.get(key), RECREATE);
    }
    // A claim from before `dataSourceRef` gains it as a copy of `dataSource`.
    if (stored.value?.dataSourceRef) yield* frozen(spec.get("dataSourceRef"), stored.get("dataSourceRef"), RECREATE);
    if (stored.value?.volumeName) yield* frozen(spec.get("volumeName"), stored.get("volumeName"), RECREATE);
    yield* checkClassKept(claim, old);
    if (old.value?.status?.phase !== "Bound") {
      const help = "only a bound claim can be resized or tuned, and the existing one lacks `status.phase: Bound`";
      yield* frozen(spec.get("resources"), stored.get("resources"), help);
      yield* frozen(spec.get("volumeAttributesClassName"), stored.get("volumeAttributesClassName"), help);
      return;
    }
    const [size, before] = [requestOf(claim).quantity(), requestOf(old).quantity()];
    const { requests, limits } = stored.value?.resources ?? {};
    const resized = new Field({ limits, requests: { ...requests, storage: requestOf(claim).value } });
    yield* frozen<unknown>(spec.get("resources"), resized, RECREATE);
    if (!size || !before || size.compare(before) >= 0) return;
    // A growth that failed may be taken back, to anything above what the volume has.
    const recovers = isOn("RecoverVolumeExpansionFailure", target);
    const floor = recovers ? old.get("status").get("capacity").entry("storage").quantity() : before;
    if (floor && size.compare(floor) <= 0) {
      yield forbidden(requestOf(claim), `a claim cannot shrink from ${before} to ${size}`, { help: RECREATE });
    }
  },
});

/** Why the class does not let a claim grow; nothing if it does, or is not in sight. */
function expansionFault(name: string | undefined, cluster: Cluster): string | undefined {
  if (!name) return "a claim with no StorageClass cannot grow";
  const lookup = cluster.find(StorageClass, name);
  if (lookup.state === "absent" && lookup.certain) return `there is no StorageClass ${quote(name)} to grow the volume`;
  const forbids = lookup.object && !lookup.object.value?.allowVolumeExpansion;
  return forbids ? `the StorageClass ${quote(name)} does not let its volumes grow` : undefined;
}

export const claimExpansion = defineRule({
  id: "kubernetes/claim-expansion",
  kind: PersistentVolumeClaim,
  effect: "refused",
  phase: "plugin",
  operations: ["UPDATE"],
  reads: [StorageClass],
  summary: "A claim can grow only if its StorageClass exists and allows it.",
  *check(claim, { old, cluster }) {
    const [size, before] = [requestOf(claim).quantity(), old && requestOf(old).quantity()];
    if (!size || !before || size.compare(before) <= 0) return;
    const name = storageClassOf(claim).value;
    // A manifest that stands for the stored claim does not show the default class that it was given.
    const fault = name === undefined && !old?.value?.metadata?.uid ? undefined : expansionFault(name, cluster);
    const help = "it needs a class with `allowVolumeExpansion: true`, and a driver that can do that";
    if (fault) yield forbidden(requestOf(claim), fault, { help });
  },
});

export const claimFractionalBytes = defineRule({
  id: "kubernetes/claim-fractional-bytes",
  kind: PersistentVolumeClaim,
  effect: "harms",
  summary: "A claim's size is a whole number of bytes: `500m` is half of one.",
  *check(claim) {
    yield* checkWholeBytes(requestOf(claim));
    yield* checkWholeBytes(claim.get("spec").get("resources").get("limits").entry("storage"));
  },
});
