import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import yaml from "js-yaml";
import { digestOf } from "../../src/cluster/crd-digest.ts";
import type { ScalePaths } from "../../src/schema/definition.ts";
import type { Schema } from "../../src/schema/schema.ts";
import type { TableFile, TableKind } from "../../src/schema/table.ts";
import type { JsonObject } from "../../src/util/json.ts";
import { mapValues, Nodes } from "./nodes.ts";

export interface Crd {
  readonly spec: {
    readonly group: string;
    readonly scope: string;
    readonly names: { readonly kind: string; readonly plural: string };
    readonly versions: readonly {
      readonly name: string;
      readonly served: boolean;
      readonly storage: boolean;
      readonly deprecated?: boolean;
      readonly subresources?: { readonly status?: object; readonly scale?: ScalePaths };
      readonly schema: { readonly openAPIV3Schema: Schema };
    }[];
  };
}

/** A CRD's `spec`, and the digest of the CRD if it is a released one. */
export interface Source extends Crd {
  readonly crdDigest?: string;
}

export function readCrds(folder: string): Source[] {
  return readdirSync(folder)
    .sort()
    .map(
      (file) => yaml.load(readFileSync(join(folder, file), "utf8"), { schema: yaml.CORE_SCHEMA }) as Crd & JsonObject,
    )
    .map((crd) => ({ spec: crd.spec, crdDigest: digestOf(crd) }));
}

/** Keeps the facts of an operator's CRDs. Descriptions and CEL are the operator's own text, and stay behind. */
export function tableFromCrds(crds: readonly Source[]): TableFile {
  const nodes = new Nodes();

  function indexOf(schema: Schema & { readonly description?: string }): number {
    const { description: _prose, "x-kubernetes-validations": _cel, ...facts } = schema;
    const values = schema.additionalProperties;
    return nodes.add({
      ...facts,
      anyOf: schema["x-kubernetes-int-or-string"] ? undefined : schema.anyOf,
      properties: schema.properties && mapValues(schema.properties, indexOf),
      items: schema.items && indexOf(schema.items),
      additionalProperties: typeof values === "object" ? indexOf(values) : values,
    });
  }

  const kinds = crds.flatMap(({ spec, crdDigest }) =>
    spec.versions
      .filter(({ served }) => served)
      .map(
        (version): TableKind => ({
          group: spec.group,
          version: version.name,
          kind: spec.names.kind,
          plural: spec.names.plural,
          namespaced: spec.scope === "Namespaced",
          storage: version.storage,
          deprecated: version.deprecated,
          statusSubresource: version.subresources?.status !== undefined,
          scale: version.subresources?.scale,
          crdDigest,
          node: indexOf(version.schema.openAPIV3Schema),
        }),
      ),
  );
  return { kinds, nodes: nodes.list };
}
