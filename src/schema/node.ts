import { formatCheck } from "../field/formats.ts";
import type { Step } from "../field/path.ts";
import { fingerprint, isObject, type Json, own } from "../util/json.ts";
import { memoize } from "../util/lazy.ts";
import { isQuantity, type Schema, valuesOf } from "./schema.ts";

type Type = "object" | "array" | "string" | "integer" | "number" | "boolean" | "int-or-string" | "quantity" | "any";

const JSON_TYPES: readonly Type[] = ["object", "array", "string", "integer", "number", "boolean"];

function typeOf(schema: Schema): Type {
  if (schema["x-usher-quantity"]) return "quantity";
  if (schema["x-kubernetes-int-or-string"]) return "int-or-string";
  return JSON_TYPES.find((type) => type === schema.type) ?? "any";
}

export const isInteger = (value: unknown): value is number | bigint =>
  typeof value === "bigint" || Number.isSafeInteger(value);

export const isNumber = (value: unknown): value is number | bigint =>
  typeof value === "number" || typeof value === "bigint";

export const isInt32 = (value: number | bigint) => value >= -(2 ** 31) && value < 2 ** 31;

/**
 * A schema as the walks read it. Schemas come in hundreds of shapes, which makes every read of one slow; nodes
 * all have one shape. A child is compiled when a value first reaches it.
 */
export class Node {
  readonly schema: Schema;
  readonly type: Type;
  readonly format: string | undefined;
  readonly hasFormat: ((text: string) => boolean) | undefined;
  readonly nullable: boolean;
  readonly default: Json | undefined;
  /** The properties that have a default. */
  readonly defaulted: readonly string[];
  readonly required: readonly string[];
  /** Whether `additionalProperties` is given, be it as a boolean. */
  readonly isMap: boolean;
  readonly isQuantity: boolean;
  readonly preservesUnknown: boolean;
  readonly isResource: boolean;
  readonly listType: string | undefined;
  readonly since: number;
  readonly until: number;
  /** Whether a keyword limits the value itself: an enum, a pattern, a bound or a length. */
  readonly isLimited: boolean;
  readonly hasBranches: boolean;

  private readonly properties = new Map<string, Node>();
  private itemNode: Node | null | undefined = null;
  private valueNode: Node | null | undefined = null;

  constructor(schema: Schema, checkOf = formatCheck) {
    const properties = schema.properties ?? {};
    this.schema = schema;
    this.type = typeOf(schema);
    this.format = schema.format;
    this.hasFormat = schema.format === undefined ? undefined : checkOf(schema.format);
    this.nullable = schema.nullable === true;
    this.default = schema.default ?? undefined;
    this.defaulted = Object.keys(properties).filter((key) => (properties[key]?.default ?? null) !== null);
    this.required = schema.required ?? [];
    this.isMap = schema.additionalProperties !== undefined;
    this.isQuantity = isQuantity(schema);
    this.preservesUnknown = schema["x-kubernetes-preserve-unknown-fields"] === true;
    this.isResource = schema["x-kubernetes-embedded-resource"] === true;
    this.listType = schema["x-kubernetes-list-type"];
    this.since = schema["x-usher-since"] ?? 0;
    this.until = schema["x-usher-until"] ?? 9999;
    this.isLimited =
      schema.additionalProperties === false ||
      Object.keys(schema).some((keyword) => /^(?:enum|pattern|min|max|multipleOf)/.test(keyword));
    this.hasBranches = (schema.allOf ?? schema.anyOf ?? schema.oneOf ?? schema.not) !== undefined;
  }

  property(key: string): Node | undefined {
    let node = this.properties.get(key);
    if (node === undefined) {
      node = optionalNode(own(this.schema.properties, key));
      if (node !== undefined) this.properties.set(key, node);
    }
    return node;
  }

  get items(): Node | undefined {
    if (this.itemNode === null) this.itemNode = optionalNode(this.schema.items);
    return this.itemNode;
  }

  get values(): Node | undefined {
    if (this.valueNode === null) this.valueNode = optionalNode(valuesOf(this.schema));
    return this.valueNode;
  }

  /** The node of an item, a declared property or a map's entry. */
  child(step: Step): Node | undefined {
    return typeof step === "number" ? this.items : (this.property(step) ?? this.values);
  }

  /** Whether a value that is not null has the declared type. */
  accepts(value: Json): boolean {
    switch (this.type) {
      case "string":
        return typeof value === "string";
      case "object":
        return isObject(value);
      case "array":
        return Array.isArray(value);
      case "integer":
        return isInteger(value);
      case "number":
        return isNumber(value);
      case "boolean":
        return typeof value === "boolean";
      case "int-or-string":
        return typeof value === "string" || isInteger(value);
      case "quantity":
        return typeof value === "string" || isNumber(value);
      case "any":
        return true;
    }
  }

  /** What Go leaves in a list's place when it has nothing to put there. */
  zero(): Json {
    if (this.isQuantity) return "0";
    if (this.type === "object") return {};
    if (this.type === "array") return [];
    if (this.type === "string") return "";
    if (this.type === "boolean") return false;
    return this.type === "any" ? null : 0;
  }

  /** What tells an item of this set or map list from the others. An absent key is a value of its own. */
  identify(item: Json): string {
    if (this.listType !== "map" || !isObject(item)) return fingerprint(item);
    return fingerprint(this.schema["x-kubernetes-list-map-keys"]?.map((key) => own(item, key)));
  }
}

export const nodeOf: (schema: Schema) => Node = memoize((schema) => new Node(schema));

const optionalNode = (schema: Schema | undefined) => schema && nodeOf(schema);
