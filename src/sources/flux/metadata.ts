import { isObject, type Json } from "../../util/json.ts";
import type { Identity } from "../build/cluster.ts";
import type { Written } from "../build/written.ts";
import type { Manifest } from "../source.ts";

const mapOf = (value: Json | undefined) => (isObject(value) ? value : {});

/** Adds a Kustomization's or a HelmRelease's `commonMetadata`, and the labels by which its controller knows the object. */
export function withMetadata(manifest: Manifest, group: string, owner: Identity, common: Written): Manifest {
  const metadata = manifest.object?.metadata;
  if (!isObject(metadata)) return manifest;
  const isPlain = (name: string) => !name.includes("${");
  const ownerLabels = [owner.name, owner.namespace].every(isPlain)
    ? { [`${group}/name`]: owner.name, [`${group}/namespace`]: owner.namespace }
    : {};
  const added = {
    labels: { ...mapOf(common.get("labels").value), ...ownerLabels },
    annotations: mapOf(common.get("annotations").value),
  };
  for (const [field, pairs] of Object.entries(added)) {
    const own = metadata[field] ?? {};
    if (isObject(own) && Object.keys(pairs).length > 0) metadata[field] = { ...own, ...pairs };
  }
  return {
    ...manifest,
    locate(path, within) {
      const setting = path.length === 3 && path[0] === "metadata" ? common.get(...path.slice(1)) : undefined;
      return setting?.exists ? setting.locate() : manifest.locate(path, within);
    },
  };
}
