import {
  BOOL,
  BYTES,
  DOUBLE,
  DURATION,
  DYN,
  INT,
  listType,
  mapType,
  objectType,
  STRING,
  TIMESTAMP,
  type Type,
} from "../../cel/types.ts";
import { own } from "../../util/json.ts";
import { lazy, memoize } from "../../util/lazy.ts";
import { type Schema, valuesOf } from "../schema.ts";
import { escapeName } from "./names.ts";

/** What has no bound is taken to fill a whole request. */
const MAX_REQUEST = 3 * 1024 * 1024;
const MAX_VALUE = MAX_REQUEST - 2;

/** The formats that change a string's type: with the most characters that it counts for, and the fewest bytes. */
const TIME_FORMATS = new Map<string | undefined, readonly [Type, size: number, least: number]>([
  ["duration", [DURATION, 32, 3]],
  ["date", [TIMESTAMP, 12, 12]],
  ["date-time", [TIMESTAMP, 32, 21]],
]);
const SCALARS = new Map<string | undefined, Type>([
  ["boolean", BOOL],
  ["integer", INT],
  ["number", DOUBLE],
]);

export const boundOf = (bound: number | bigint | undefined) =>
  bound === undefined ? undefined : Math.max(0, Number(bound));

const declaresString = (schema: Schema | undefined, key: string) => own(schema?.properties, key)?.type === "string";

/** A resource's schema as rules see it: with its type and name, and no other metadata unless it declares all that. */
export const asResource = memoize((schema: Schema): Schema => {
  const metadata = own(schema.properties, "metadata");
  const declaresType = declaresString(schema, "apiVersion") && declaresString(schema, "kind");
  if (declaresType && declaresString(metadata, "name") && declaresString(metadata, "generateName")) return schema;
  const text = { type: "string" };
  const names = { type: "object", properties: { name: text, generateName: text } };
  return { ...schema, properties: { ...schema.properties, apiVersion: text, kind: text, metadata: names } };
});

export const asSeen = (schema: Schema) => (schema["x-kubernetes-embedded-resource"] ? asResource(schema) : schema);

/** The fewest bytes that a value takes in JSON. */
const leastSize = memoize((given: Schema): number => {
  const schema = asSeen(given);
  if (schema["x-kubernetes-int-or-string"] || schema.type === "integer" || schema.type === "number") return 1;
  if (schema.type === "boolean") return 4;
  if (schema.type === "string") return TIME_FORMATS.get(schema.format)?.[2] ?? 2;
  let size = 2;
  for (const key of new Set(schema.required)) {
    const property = own(schema.properties, key);
    if (property && (property.default ?? null) === null && typeOf(property, key)) {
      size += Buffer.byteLength(key) + leastSize(property) + 4;
    }
  }
  return size;
});

/** How many values of a schema one request can hold. */
export const mostInRequest = (schema: Schema) => Math.floor(MAX_REQUEST / (leastSize(schema) + 1));

function textSize({ maxLength, enum: entries = [] }: Schema): number {
  const most = boundOf(maxLength);
  if (most !== undefined) return 4 * most;
  if (entries.length === 0) return MAX_VALUE;
  return entries.reduce<number>(
    (size, entry) => Math.max(size, typeof entry === "string" ? Buffer.byteLength(entry) : 0),
    0,
  );
}

function stringType(schema: Schema): Type {
  if (schema.format === "byte") return { ...BYTES, size: boundOf(schema.maxLength) ?? MAX_VALUE };
  const [type, size] = TIME_FORMATS.get(schema.format) ?? [STRING, textSize(schema)];
  return { ...type, size };
}

function fieldsOf({ properties = {} }: Schema, name: string): Map<string, Type> {
  const fields = new Map<string, Type>();
  for (const [key, property] of Object.entries(properties)) {
    const field = escapeName(key);
    const type = field === undefined ? undefined : typeOf(property, `${name}.${field}`);
    if (field && type) fields.set(field, type);
  }
  return fields;
}

/**
 * The type of a schema's values, with their sizes; `undefined` if rules cannot see them. Each call makes new
 * object types, since two of the same shape are different. `name` is what messages call it.
 */
export function typeOf(given: Schema, name: string): Type | undefined {
  const schema = asSeen(given);
  if (schema["x-kubernetes-int-or-string"]) return { ...DYN, size: textSize({ ...schema, enum: [] }) };
  if (schema.type === "string") return stringType(schema);
  if (schema.type !== "array" && schema.type !== "object") return SCALARS.get(schema.type);
  const inner = schema.type === "array" ? schema.items : valuesOf(schema);
  if (schema.type === "object" && !inner)
    return objectType(
      name,
      lazy(() => fieldsOf(schema, name)),
    );
  const element = inner && typeOf(inner, `${name}[*]`);
  if (!inner || !element) return undefined;
  const fitting = (overhead: number) => Math.floor(MAX_VALUE / (leastSize(inner) + overhead));
  if (schema.type === "array") return { ...listType(element), size: boundOf(schema.maxItems) ?? fitting(1) };
  return { ...mapType(STRING, element), size: boundOf(schema.maxProperties) ?? fitting(6) };
}
