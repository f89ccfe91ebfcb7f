import { apiVersionOf, type KindId } from "../../src/schema/definition.ts";
import { QUANTITY_PATTERN } from "../../src/schema/schema.ts";
import type { TableFile, TableKind, TableNode } from "../../src/schema/table.ts";
import { type Definitions, kindsIn, type OpenApiNode, referent, SELF_DECODING, shortName } from "./openapi.ts";

const HEADER = `// Written by \`npm run tables\`. Do not edit.
import { defineKind } from "../../admission/kind.ts";
`;

const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

function scalarType(node: Omit<TableNode, "properties" | "items" | "additionalProperties">): string {
  if (node["x-usher-quantity"] || node.pattern === QUANTITY_PATTERN) return "string | number | bigint";
  if (node["x-kubernetes-int-or-string"]) return "string | number";
  if (node.type === "string" || node.type === "boolean") return node.type;
  if (node.type === "integer" && node.format === "int32") return "number";
  return node.type === "integer" || node.type === "number" ? "number | bigint" : "unknown";
}

const listType = (item: string) => (/^\w+$/.test(item) ? `readonly ${item}[]` : `readonly (${item})[]`);
const mapType = (value: string) => `Readonly<Record<string, ${value}>>`;

/** Every field is optional: a stored object may lack any. */
function members(fields: readonly (readonly [key: string, type: string])[]): string {
  const lines = fields.map(([key, type]) => `  readonly ${/^[\w$]+$/.test(key) ? key : `"${key}"`}?: ${type};\n`);
  return `{\n${lines.join("")}}`;
}

const kindConstant = (name: string, id: KindId) =>
  `export const ${name} = /* @__PURE__ */ defineKind<${name}>("${apiVersionOf(id)}", "${id.kind}");\n`;

/** Types for the stable built-in kinds, under Kubernetes' own names. */
export function typesFromOpenApi(definitions: Definitions): string {
  const names = new Map<string, string>();
  const blocks: string[] = [];

  function nameOf(definition: string): string {
    const known = names.get(definition);
    if (known) return known;
    const [group = "", version = "", short = ""] = definition.split(".").slice(-3);
    const taken = new Set(names.values());
    const name = [short, short + capitalised(version), capitalised(group) + short]
      .filter((_, i) => i !== 1 || group === "autoscaling")
      .find((candidate) => !taken.has(candidate));
    if (name === undefined) throw new Error(`no free type name for ${definition}`);
    names.set(definition, name);
    const fields = Object.entries(definitions[definition]?.properties ?? {});
    blocks.push(`export interface ${name} ${members(fields.map(([key, node]) => [key, typeOf(node)]))}\n`);
    return name;
  }

  function typeOf(node: OpenApiNode): string {
    if (node.$ref !== undefined) {
      const special = SELF_DECODING[shortName(node.$ref)];
      return special ? scalarType(special) : nameOf(referent(node.$ref));
    }
    if (node.items) return listType(typeOf(node.items));
    return node.additionalProperties ? mapType(typeOf(node.additionalProperties)) : scalarType(node);
  }

  // The core group and the newest version come first, and so get the plain names.
  const rank = ({ group, version }: KindId) => (group === "" ? -100 : -Number(version.slice(1)));
  const stable = kindsIn(definitions).filter(([, { version }]) => /^v\d+$/.test(version));
  for (const [definition, id] of stable.sort(([, a], [, b]) => rank(a) - rank(b))) {
    blocks.push(kindConstant(nameOf(definition), id));
  }
  return [HEADER, ...blocks].join("\n");
}

const nameOfKind = ({ kind, version, storage }: TableKind) => (storage ? kind : kind + capitalised(version));

/** Kubernetes' own types, each with the fields by which it is known in a CRD. */
export type Shapes = Readonly<Record<string, readonly string[]>>;

const POD_SPEC: Shapes = { PodSpec: ["containers", "schedulerName"] };

/** Types for an operator's kinds. The storage version gets the plain name; equal shapes are one type. */
export function typesFromTable({ kinds, nodes }: TableFile, shapes = POD_SPEC): string {
  const namesByBody = new Map<string, string>();
  const taken = new Set(["ObjectMeta", ...Object.keys(shapes), ...kinds.map(nameOfKind)]);
  const used = new Set(["ObjectMeta"]);
  const blocks: string[] = [];

  const has = (node: TableNode, field: string) =>
    field.split(".").reduce<TableNode | undefined>((at, key) => nodes[at?.properties?.[key] ?? -1], node) !== undefined;

  const fieldsOf = (node: TableNode, trail: readonly string[]) =>
    Object.entries(node.properties ?? {}).map(([key, index]) => [key, typeOf(index, [...trail, key])] as const);

  function typeOf(index: number, trail: readonly string[]): string {
    const node = nodes[index] ?? {};
    if (trail.length === 2 && trail[1] === "metadata") return "ObjectMeta";
    const [shape] = Object.entries(shapes).find(([, fields]) => fields.every((field) => has(node, field))) ?? [];
    if (shape !== undefined) {
      used.add(shape);
      return shape;
    }
    if (node.items !== undefined) return listType(typeOf(node.items, trail));
    if (typeof node.additionalProperties === "number") return mapType(typeOf(node.additionalProperties, trail));
    if (!node.properties) return scalarType(node);
    const body = members(fieldsOf(node, trail));
    const known = namesByBody.get(body);
    if (known) return known;
    const [root = "", ...steps] = trail.map((step) => capitalised(step.replace(/\W/g, "")));
    const name = steps
      .map((_, i) => root + steps.slice(-1 - i).join(""))
      // These two are kept for the kind's own fields, which are named after all that they hold.
      .find(
        (candidate) =>
          !taken.has(candidate) && (steps.length === 1 || ![`${root}Spec`, `${root}Status`].includes(candidate)),
      );
    if (name === undefined) throw new Error(`no free type name for ${trail.join(".")}`);
    taken.add(name);
    namesByBody.set(body, name);
    blocks.push(`export interface ${name} ${body}\n`);
    return name;
  }

  for (const kind of kinds.toSorted((a, b) => Number(b.storage) - Number(a.storage))) {
    const name = nameOfKind(kind);
    blocks.push(`export interface ${name} ${members(fieldsOf(nodes[kind.node] ?? {}, [name]))}\n`);
    blocks.push(kindConstant(name, kind));
  }
  const imports = `import type { ${[...used].join(", ")} } from "../kubernetes/kinds.generated.ts";\n`;
  return [HEADER + imports, ...blocks].join("\n");
}
