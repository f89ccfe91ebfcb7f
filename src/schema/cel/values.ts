import { fail } from "../../cel/faults.ts";
import { parseTimestamp } from "../../cel/library/calendar.ts";
import type { Meter } from "../../cel/meter.ts";
import { Boxed, Duration, equals, List, Mapping, show, type Value } from "../../cel/values.ts";
import { isBase64, parseLenientDuration } from "../../field/formats.ts";
import { quote } from "../../field/problem.ts";
import { equal, fingerprint, isObject, type Json, type JsonObject, own } from "../../util/json.ts";
import { memoize } from "../../util/lazy.ts";
import { isInteger, isNumber } from "../node.ts";
import { type Schema, valuesOf } from "../schema.ts";
import { escapeName, unescapeName } from "./names.ts";
import { asSeen } from "./types.ts";

/** Remembers each child that was read: a loop may read it a million times. */
function remembering<K>(read: (key: K) => Value): (key: K) => Value {
  let known: Map<K, Value> | undefined;
  return (key) => {
    known ??= new Map();
    const value = known.get(key) ?? read(key);
    known.set(key, value);
    return value;
  };
}

const weightOf = memoize((value: object) => fingerprint(value).length / 16);

/** An object, or a map. */
class Entries extends Mapping {
  readonly data: JsonObject;
  private readonly schema: Schema;
  private readonly read: (key: string) => Value;
  private names: string[] | undefined;

  constructor(data: JsonObject, schema: Schema) {
    super();
    this.data = data;
    this.schema = schema;
    this.read = remembering((key) => wrap(own(data, key) ?? null, this.schemaOf(key) ?? {}));
  }

  private schemaOf(key: string): Schema | undefined {
    return own(this.schema.properties, key) ?? valuesOf(this.schema);
  }

  keys(): readonly string[] {
    this.names ??= Object.keys(this.data);
    return this.names;
  }

  /** The key in the data, if it is there. A null property counts as absent; a null map value does not. */
  private locate(field: Value): string | undefined {
    if (typeof field !== "string") return undefined;
    if (valuesOf(this.schema)) return Object.hasOwn(this.data, field) ? field : undefined;
    const key = unescapeName(field);
    return this.schemaOf(key) && (own(this.data, key) ?? null) !== null ? key : undefined;
  }

  override get isZero(): boolean {
    return false;
  }

  override has(field: Value): boolean {
    return this.locate(field) !== undefined;
  }

  find(field: Value): Value | undefined {
    const key = this.locate(field);
    return key === undefined ? undefined : this.read(key);
  }

  override equals(other: Value, meter: Meter): boolean {
    if (!(other instanceof Entries)) return super.equals(other, meter);
    const same = (key: string) => {
      const schema = this.schemaOf(key);
      // The API server compares a preserved field only if both sides have it.
      if (!Object.hasOwn(other.data, key)) return schema === undefined;
      if (schema?.type ?? schema?.["x-kubernetes-int-or-string"]) return equals(this.read(key), other.read(key), meter);
      // Preserved fields have no type to say how they compare.
      const value = own(this.data, key) ?? null;
      meter.work(typeof value === "object" && value !== null ? weightOf(value) : 1);
      return equal(value, own(other.data, key));
    };
    return this.size === other.size && this.keys().every(same);
  }
}

/** A list of the object. Like its maps, it is never a zero value, not even when it is empty. */
class Items extends List {
  override get isZero(): boolean {
    return false;
  }

  override plus(other: List, meter: Meter): List {
    const { size, at } = super.plus(other, meter);
    return new Items(size, at);
  }
}

/** The API server looks for a converted item among the items as they are written, so it misses these. */
const isLostInSet = (item: Value) => item instanceof Boxed || (typeof item === "number" && Number.isInteger(item));

/** A `set` or a `map` list: its order does not count, and `+` merges by key. */
class KeyedList extends Items {
  private readonly schema: Schema;
  private lost = 0;

  constructor({ size, at }: List, schema: Schema) {
    super(size, at);
    this.schema = schema;
  }

  private get isSet(): boolean {
    return this.schema["x-kubernetes-list-type"] === "set";
  }

  /** With the faults of the API server: a set finds only some scalars, and a key that needs escaping is ignored. */
  private keyOf(item: Value, meter: Meter): string {
    let key: string;
    if (!this.isSet) {
      if (!(item instanceof Entries)) return fail(`${show(item)} cannot be an item of a list with keys`);
      const names = this.schema["x-kubernetes-list-map-keys"] ?? [];
      key = fingerprint(names.map((name) => own(item.data, escapeName(name) ?? "")));
    } else if (item instanceof List || item instanceof Mapping || item instanceof Uint8Array) {
      return fail("the API server cannot compare or join sets of objects, lists or bytes");
    } else key = isLostInSet(item) ? `lost ${this.lost++}` : `${typeof item} ${item}`;
    meter.work(10 + key.length / 16);
    return key;
  }

  private byKey(meter: Meter): Map<string, Value> {
    return new Map(Array.from(this.items(meter), (item) => [this.keyOf(item, meter), item]));
  }

  override equals(other: Value, meter: Meter): boolean {
    if (!(other instanceof List) || other.size !== this.size) return false;
    const held = this.byKey(meter);
    for (const item of other.items(meter)) {
      const match = held.get(this.keyOf(item, meter));
      if (match === undefined || !equals(match, item, meter)) return false;
    }
    return true;
  }

  override plus(other: List, meter: Meter): List {
    meter.allocate(this.size + other.size);
    const items = [...this.items(meter)];
    const places = new Map(items.map((item, index) => [this.keyOf(item, meter), index]));
    for (const item of other.items(meter)) {
      const key = this.keyOf(item, meter);
      const place = places.get(key) ?? items.length;
      items[place] = item;
      if (this.isSet) places.set(key, place);
    }
    return new KeyedList(List.of(items), this.schema);
  }
}

function wrapList(items: readonly Json[], schema: Schema): List {
  const list = new Items(
    items.length,
    remembering((index) => wrap(items[index] ?? null, schema.items ?? {})),
  );
  const type = schema["x-kubernetes-list-type"];
  return type === "set" || type === "map" ? new KeyedList(list, schema) : list;
}

function decodeBytes(text: string): Uint8Array {
  if (!/[+/]/.test(text) && isBase64(text.replace(/[-_]/g, "A"))) return Buffer.from(text, "base64url");
  return fail("the API server reads a `byte` field with base64's URL alphabet, which has no `+` or `/`");
}

function wrapString(text: string, { format }: Schema): Value {
  if (format === "byte") return decodeBytes(text);
  if (format === "date") return parseTimestamp(`${text}T00:00:00Z`);
  if (format === "date-time") return parseTimestamp(text);
  return format === "duration"
    ? new Duration(parseLenientDuration(text) ?? fail(`${quote(text)} is not a duration`))
    : text;
}

/** A value as rules see it. Its parts are converted when they are read, and a failure is an evaluation error. */
export function wrap(value: Json, schema: Schema): Value {
  const { type, "x-kubernetes-int-or-string": intOrString } = schema;
  if (value === null) return null;
  if (typeof value === "string" && intOrString) return value;
  if (typeof value === "string" && type === "string") return wrapString(value, schema);
  if (isInteger(value) && (type === "integer" || intOrString)) return BigInt(value);
  if (isNumber(value) && type === "number") return Number(value);
  if (typeof value === "boolean" && type === "boolean") return value;
  if (Array.isArray(value) && type === "array") return wrapList(value, schema);
  if (isObject(value) && type === "object") return new Entries(value, asSeen(schema));
  return fail(`${quote(value)} is not of the type that its field declares`);
}
