import type { Draft } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { checkSelector } from "../../../field/labels.ts";
import { dns1123LabelFault, dns1123SubdomainFault } from "../../../field/names.ts";
import { forbidden, invalid, notOneOf, type Problem, required } from "../../../field/problem.ts";
import { needed, oneOfIfPresent, optionalName } from "../checks.ts";
import type { PersistentVolumeClaimSpec, TypedObjectReference } from "../kinds.generated.ts";

const ACCESS_MODES = ["ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany", "ReadWriteOncePod"];

export function defaultClaimSpec(spec: Draft<PersistentVolumeClaimSpec>): void {
  spec.volumeMode ??= "Filesystem";
}

export function* checkAccessModes(modes: Field<readonly string[]>): Iterable<Problem> {
  yield* needed(modes, "most volumes take `[ReadWriteOnce]`");
  const known = new Set<string>();
  for (const mode of modes.items()) {
    const { value = "" } = mode;
    if (ACCESS_MODES.includes(value)) known.add(value);
    else yield notOneOf(mode, value, ACCESS_MODES);
  }
  if (known.has("ReadWriteOncePod") && known.size > 1) {
    yield forbidden(modes, "`ReadWriteOncePod` cannot be combined with another access mode");
  }
}

export const checkVolumeMode = (mode: Field<string>) => oneOfIfPresent(mode, ["Filesystem", "Block"]);

function* checkDataSource(source: Field<TypedObjectReference>): Iterable<Problem> {
  if (!source.value) return;
  const { apiGroup, kind } = source.value;
  yield* needed(source.get("name"));
  yield* needed(source.get("kind"));
  yield* optionalName(source.get("apiGroup"), dns1123SubdomainFault);
  yield* optionalName(source.get("namespace"), dns1123LabelFault);
  if (kind && !apiGroup && kind !== "PersistentVolumeClaim") {
    yield invalid(source, "a source with no `apiGroup` must be a PersistentVolumeClaim", {
      help: "a VolumeSnapshot needs `apiGroup: snapshot.storage.k8s.io`",
    });
  }
}

function* checkDataSources(spec: Field<PersistentVolumeClaimSpec>): Iterable<Problem> {
  yield* checkDataSource(spec.get("dataSource"));
  yield* checkDataSource(spec.get("dataSourceRef"));
  const { dataSource, dataSourceRef } = spec.value ?? {};
  if (!dataSource || !dataSourceRef) return;
  const help = "keep only `dataSourceRef`";
  if (dataSourceRef.namespace) {
    yield invalid(spec.get("dataSource"), "`dataSource` cannot be set when `dataSourceRef` has a namespace", { help });
  } else if ((["apiGroup", "kind", "name"] as const).some((key) => dataSource[key] !== dataSourceRef[key])) {
    yield invalid(spec.get("dataSource"), "`dataSource` and `dataSourceRef` name different objects", { help });
  }
}

export function* checkClaimSpec(spec: Field<PersistentVolumeClaimSpec>): Iterable<Problem> {
  yield* checkAccessModes(spec.get("accessModes"));
  yield* checkSelector(spec.get("selector"));
  const storage = spec.get("resources").get("requests").entry("storage");
  if (!storage.present) yield required(storage, "a claim must request `storage`", { help: "such as `storage: 10Gi`" });
  else if ((storage.quantity()?.sign ?? 1) <= 0)
    yield invalid(storage, "a claim must request more than 0 of `storage`");
  yield* optionalName(spec.get("storageClassName"), dns1123SubdomainFault);
  yield* optionalName(spec.get("volumeAttributesClassName"), dns1123SubdomainFault);
  yield* checkVolumeMode(spec.get("volumeMode"));
  yield* checkDataSources(spec);
}
