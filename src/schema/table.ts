import { readTable } from "../tables.ts";
import { lazy } from "../util/lazy.ts";
import type { KindDefinition, KindId, ScalePaths } from "./definition.ts";
import type { Schema } from "./schema.ts";

/** A schema whose children are indexes into its table, so that equal subtrees are stored once. */
export interface TableNode extends Omit<Schema, "properties" | "items" | "additionalProperties"> {
  readonly properties?: Readonly<Record<string, number>>;
  readonly items?: number;
  readonly additionalProperties?: number | boolean;
}

/** One version of one kind. */
export interface TableKind extends KindId {
  readonly node: number;
  /** Built-in kinds: the first and last minor release whose OpenAPI has it, if not all do. */
  readonly since?: number;
  readonly until?: number;
  /** Operators' kinds: what their CRD says. */
  readonly plural?: string;
  readonly namespaced?: boolean;
  readonly storage?: boolean;
  readonly deprecated?: boolean;
  readonly statusSubresource?: boolean;
  readonly scale?: ScalePaths;
  readonly crdDigest?: string;
}

export interface TableFile {
  readonly kinds: readonly TableKind[];
  readonly nodes: readonly TableNode[];
}

export interface Table {
  kinds(): readonly TableKind[];
  nodes(): readonly TableNode[];
  schemaOf(kind: TableKind): Schema;
  /** For a table that was made from CRDs. */
  definitionOf(kind: TableKind): KindDefinition;
}

/** Between them they list the kinds of every pack. */
export const openedTables = new Set<Table>();

/** Opens `tables/NAME.json`, which `npm run tables` writes. Nothing is read until it is asked for. */
export function openTable(name: string): Table {
  const file = lazy(() => readTable<TableFile>(name));
  const linked = new Map<number, Schema>();

  function link(index: number): Schema {
    const known = linked.get(index);
    if (known) return known;
    const { properties, items, additionalProperties, ...facts } = file().nodes[index] ?? {};
    const schema: { -readonly [K in keyof Schema]: Schema[K] } = facts;
    linked.set(index, schema);
    if (properties) {
      schema.properties = Object.fromEntries(Object.entries(properties).map(([key, child]) => [key, link(child)]));
    }
    if (items !== undefined) schema.items = link(items);
    if (typeof additionalProperties === "number") schema.additionalProperties = link(additionalProperties);
    else if (additionalProperties !== undefined) schema.additionalProperties = additionalProperties;
    return schema;
  }

  const table: Table = {
    kinds: () => file().kinds,
    nodes: () => file().nodes,
    schemaOf: (kind) => link(kind.node),
    definitionOf({ group, version, kind, node, plural, namespaced = false, statusSubresource, scale, crdDigest }) {
      const schema = link(node);
      return { group, version, kind, style: "custom", schema, plural, namespaced, statusSubresource, scale, crdDigest };
    },
  };
  openedTables.add(table);
  return table;
}
