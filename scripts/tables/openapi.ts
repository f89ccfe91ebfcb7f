import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { KindId } from "../../src/schema/definition.ts";
import type { TableFile, TableKind, TableNode } from "../../src/schema/table.ts";
import { NEXT_RELEASE, nextRelease } from "./next-release.ts";
import { mapValues, Nodes } from "./nodes.ts";

export interface OpenApiNode {
  readonly $ref?: string;
  readonly type?: string;
  readonly format?: string;
  readonly properties?: Readonly<Record<string, OpenApiNode>>;
  readonly items?: OpenApiNode;
  readonly additionalProperties?: OpenApiNode;
  readonly "x-kubernetes-patch-merge-key"?: string;
  readonly "x-kubernetes-patch-strategy"?: string;
  readonly "x-kubernetes-list-type"?: string;
  readonly "x-kubernetes-list-map-keys"?: readonly string[];
  readonly "x-kubernetes-map-type"?: string;
  readonly default?: string;
  readonly "x-kubernetes-group-version-kind"?: readonly KindId[];
  readonly since?: number | undefined;
  readonly until?: number | undefined;
}

export type Definitions = Readonly<Record<string, OpenApiNode>>;

const ANYTHING: TableNode = { "x-kubernetes-preserve-unknown-fields": true };

/** Go types that decode themselves, which OpenAPI cannot describe. */
export const SELF_DECODING: Readonly<Record<string, TableNode>> = {
  Quantity: { "x-usher-quantity": true },
  IntOrString: { "x-kubernetes-int-or-string": true },
  Time: { type: "string", format: "date-time" },
  MicroTime: { type: "string", format: "date-time" },
  RawExtension: ANYTHING,
  FieldsV1: ANYTHING,
  JSON: ANYTHING,
  JSONSchemaPropsOrArray: ANYTHING,
  JSONSchemaPropsOrBool: ANYTHING,
  JSONSchemaPropsOrStringArray: ANYTHING,
};

export const referent = (ref: string) => ref.replace("#/definitions/", "");
export const shortName = (name: string) => name.slice(name.lastIndexOf(".") + 1);

type Releases<T> = readonly (readonly [minor: number, value: T])[];

/** Each name's newest entry, marked with the releases that have it if not all do. */
function union(releases: Releases<Definitions>, merge: (entries: Releases<OpenApiNode>) => OpenApiNode): Definitions {
  const names = [...new Set(releases.flatMap(([, map]) => Object.keys(map)))].sort();
  const merged = names.map((name) => {
    const entries = releases.flatMap(([minor, map]) => (map[name] ? [[minor, map[name]] as const] : []));
    const [first, last] = [entries[0]?.[0], entries.at(-1)?.[0]];
    const since = first === releases[0]?.[0] ? undefined : first;
    return [name, { ...merge(entries), since, until: last === releases.at(-1)?.[0] ? undefined : last }];
  });
  return Object.fromEntries(merged);
}

/** Reads every `definitions-1.NN.json` of a folder into one set of definitions. */
export function readDefinitions(folder: string): Definitions {
  const releases = readdirSync(folder)
    .flatMap((file) => /^definitions-1\.(\d+)\.json$/.exec(file)?.[1] ?? [])
    .map(Number)
    .sort((a, b) => a - b)
    .map((minor): [number, Definitions] => {
      return [minor, JSON.parse(readFileSync(join(folder, `definitions-1.${minor}.json`), "utf8")).definitions];
    });
  const [last, definitions] = releases.at(-1) ?? [];
  if (definitions && last === NEXT_RELEASE - 1) releases.push([NEXT_RELEASE, nextRelease(definitions)]);
  const newest = (entries: Releases<OpenApiNode>) => entries.at(-1)?.[1] ?? {};
  return union(releases, (entries) => ({
    ...newest(entries),
    properties: union(
      entries.map(([minor, { properties = {} }]) => [minor, properties]),
      newest,
    ),
  }));
}

/** The definitions that are whole objects, by name. */
export function kindsIn(definitions: Definitions): [name: string, id: KindId][] {
  return Object.entries(definitions).flatMap(([name, definition]): [string, KindId][] => {
    const [id, other] = definition["x-kubernetes-group-version-kind"] ?? [];
    const hasMetadata = definition.properties?.metadata?.$ref?.endsWith(".ObjectMeta");
    return id && !other && hasMetadata ? [[name, { group: id.group, version: id.version, kind: id.kind }]] : [];
  });
}

/** A list is atomic unless it says otherwise. */
const listTypeOf = ({ "x-kubernetes-list-type": type }: OpenApiNode) => (type === "atomic" ? undefined : type);

/** Server-side apply counts this default in a port's key. OpenAPI v2 leaves defaults out. */
function withProtocol(name: string, node: OpenApiNode): OpenApiNode {
  if (!/^(Container|Service)Port$/.test(shortName(name))) return node;
  return { ...node, properties: { ...node.properties, protocol: { ...node.properties?.protocol, default: "TCP" } } };
}

export function tableFromOpenApi(definitions: Definitions): TableFile {
  const nodes = new Nodes();
  const open = new Set<string>();
  const recursive = new Map<string, number>();

  function factsOf(node: OpenApiNode): TableNode {
    if (node.$ref === undefined) {
      return {
        type: node.type,
        format: node.format,
        properties: node.properties && mapValues(node.properties, indexOf),
        items: node.items && indexOf(node.items),
        additionalProperties: node.additionalProperties && indexOf(node.additionalProperties),
        "x-kubernetes-map-type": node["x-kubernetes-map-type"],
      };
    }
    const name = referent(node.$ref);
    open.add(name);
    const facts = SELF_DECODING[shortName(name)] ?? factsOf(withProtocol(name, definitions[name] ?? {}));
    open.delete(name);
    const reserved = recursive.get(name);
    if (reserved !== undefined) nodes.list[reserved] = facts;
    return facts;
  }

  function indexOf(node: OpenApiNode): number {
    const name = referent(node.$ref ?? "");
    if (open.has(name) && !recursive.has(name)) recursive.set(name, nodes.reserve());
    return (
      recursive.get(name) ??
      nodes.add({
        ...factsOf(node),
        "x-kubernetes-patch-merge-key": node["x-kubernetes-patch-merge-key"],
        "x-kubernetes-patch-strategy": node["x-kubernetes-patch-strategy"],
        ...(node["x-kubernetes-map-type"] && { "x-kubernetes-map-type": node["x-kubernetes-map-type"] }),
        "x-kubernetes-list-type": listTypeOf(node),
        "x-kubernetes-list-map-keys": node["x-kubernetes-list-map-keys"],
        default: node.default,
        "x-usher-since": node.since,
        "x-usher-until": node.until,
      })
    );
  }

  const kinds = kindsIn(definitions).map(([name, id]): TableKind => {
    const { since, until } = definitions[name] ?? {};
    return { ...id, since, until, node: indexOf({ $ref: name }) };
  });
  return { kinds, nodes: nodes.list };
}
