// An operator's webhook decodes an object into Go structures, and may patch it to match their encoding.
// Both steps can change the verdict. A CRD's schema tells enough about those structures to follow them.
import { formatDuration, parseDuration } from "../field/duration.ts";
import type { Path, Step } from "../field/path.ts";
import { invalid, type Problem, quote, typeInvalid } from "../field/problem.ts";
import { Quantity } from "../field/quantity.ts";
import { fitsIn } from "../field/strconv.ts";
import { clone, isObject, type Json, type JsonObject, own, put } from "../util/json.ts";
import { notQuantity } from "./mistyped.ts";
import { isInteger, isNumber, type Node, nodeOf } from "./node.ts";
import { isQuantity, type Schema, valuesOf } from "./schema.ts";
import { Walk } from "./walk.ts";

/** What the schema does not say. A field's `owner` is the key of the object, or list of objects, that holds it. */
export interface GoTypes {
  /** Whether this string is a duration. */
  readonly isDuration?: (key: string, owner: string) => boolean;
  /** Whether this optional field is left out while it holds its zero value. None is, unless given. */
  readonly omitsZero?: (key: string, owner: string, zero: Json) => boolean;
  /** By owner and key: what is written for an absent field, required or not. `undefined` writes nothing. */
  readonly whenAbsent?: Readonly<Record<string, Readonly<Record<string, Json | undefined>>>>;
}

const DURATION_HELP = "write numbers with the units `h`, `m`, `s`, `ms`, `us` or `ns`, such as `48h` or `1h30m`";

const isScalar = (value: unknown): value is string | number | bigint => typeof value === "string" || isNumber(value);

function widthOf({ type, format }: Node): 32 | 64 | undefined {
  if (format === "int32" || type === "int-or-string") return 32;
  return type === "integer" ? 64 : undefined;
}

function checkWidth(walk: Walk, value: number | bigint, bits: 32 | 64 | undefined): Problem | undefined {
  if (!bits || !isInteger(value) || fitsIn(bits, value)) return undefined;
  const limit = 2n ** BigInt(bits - 1);
  return invalid(walk, `${value} does not fit in ${bits} bits`, {
    help: `use a number from ${-limit} to ${limit - 1n}`,
  });
}

/** The values that have the right JSON type, and still do not fit their Go type. */
export function checkDecoding(root: unknown, schema: Schema, types: GoTypes = {}): Problem[] {
  const problems: Problem[] = [];
  const walk = new Walk();

  function checkScalar(value: string | number | bigint, node: Node, key: string, owner: string): Problem | undefined {
    if (node.isQuantity) return Quantity.parse(value) ? undefined : notQuantity(walk, value);
    if (typeof value !== "string") return checkWidth(walk, value, widthOf(node));
    if (!types.isDuration?.(key, owner) || parseDuration(value) !== undefined) return undefined;
    return invalid(walk, `${quote(value)} is not a duration`, { help: DURATION_HELP });
  }

  function visit(value: unknown, node: Node, key: string, owner: string): void {
    if (isScalar(value)) {
      const problem = checkScalar(value, node, key, owner);
      if (problem) problems.push(problem);
    } else if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) descend(index, value[index], node.items, key, owner);
    } else if (isObject(value)) {
      for (const name in value) descend(name, value[name], node.child(name), node.values ? "" : name, key);
    }
  }

  function descend(step: Step, value: unknown, node: Node | undefined, key: string, owner: string): void {
    if (!node) return;
    walk.steps.push(step);
    visit(value, node, key, owner);
    walk.steps.pop();
  }

  visit(root, nodeOf(schema), "", "");
  return problems;
}

/** A list has none: Go writes `null`, which the schema refuses just as it does an absent required list. */
const zeroOf = (node: Node) => (node.type === "array" ? undefined : (node.zero() ?? undefined));

/** A structure is never zero in this sense, and nor is a quantity: only a map is, while it is empty. */
function isZero(value: Json, node: Node): boolean {
  if (Array.isArray(value)) return value.length === 0;
  if (isObject(value)) return node.values !== undefined && Object.keys(value).length === 0;
  return !value && node.schema.type !== undefined && value === node.zero();
}

function canonical(value: Json, node: Node, isDuration: boolean | undefined): Json {
  if (isScalar(value) && node.isQuantity) return Quantity.parse(value)?.toString() ?? value;
  const nanos = isDuration && typeof value === "string" ? parseDuration(value) : undefined;
  return nanos === undefined ? value : formatDuration(nanos);
}

function refusedNull(path: Path, node: Node): Problem {
  const message = `the operator's webhook fills in an absent ${quote(path.at(-1))} as null, which its own schema refuses`;
  return typeInvalid({ path }, message, { help: `write it out, if only as ${quote(node.zero())}` });
}

/**
 * Edits an object in place, as decoding and encoding it would: quantities and durations become canonical, and
 * an absent required field or a null list item gets its zero value. What does not decode is left as it is.
 * A `null` of `whenAbsent` is not written, but returned as the refusal that it leads to.
 */
export function reencode(root: unknown, schema: Schema, types: GoTypes = {}): Problem[] {
  const problems: Problem[] = [];
  const path: Step[] = [];

  function fillAbsent(object: JsonObject, node: Node, owner: string): void {
    const exceptions = own(types.whenAbsent, owner);
    for (const key of exceptions ? [...node.required, ...Object.keys(exceptions)] : node.required) {
      const declared = node.property(key);
      if (!declared || (own(object, key) ?? null) !== null) continue;
      const written = exceptions && Object.hasOwn(exceptions, key) ? clone(exceptions[key]) : zeroOf(declared);
      if (written === null) problems.push(refusedNull([...path, key], declared));
      else if (written !== undefined) put(object, key, written);
    }
  }

  function encodeFields(object: JsonObject, node: Node, owner: string): void {
    fillAbsent(object, node, owner);
    for (const key in object) {
      const value = object[key] ?? null;
      const child = node.child(key);
      if (!child) continue;
      const encoded = encode(key, value, child, node.values ? "" : key, owner);
      const isOptionalZero = isZero(encoded, child) && !node.values && !node.required.includes(key);
      if (isOptionalZero && types.omitsZero?.(key, owner, encoded)) delete object[key];
      else if (encoded !== value) put(object, key, encoded);
    }
  }

  function encode(step: Step, value: Json, node: Node, key: string, owner: string): Json {
    if (typeof value !== "object") return canonical(value, node, types.isDuration?.(key, owner));
    const { items } = node;
    path.push(step);
    if (isObject(value)) encodeFields(value, node, key);
    else if (value && items) {
      for (let i = 0; i < value.length; i++) value[i] = encode(i, value[i] ?? zeroOf(items) ?? null, items, key, owner);
    }
    path.pop();
    return value;
  }

  if (isObject(root)) encodeFields(root, nodeOf(schema), "");
  return problems;
}

/** The outermost places at which two re-encoded values differ. Quantities are compared by their amount. */
export function* differences(left: unknown, right: unknown, schema: Schema = {}, path: Path = []): Iterable<Path> {
  if (left === right) return;
  if (isObject(left) && isObject(right)) {
    for (const key of Object.keys({ ...left, ...right })) {
      const child = own(schema.properties, key) ?? valuesOf(schema);
      yield* differences(own(left, key), own(right, key), child, [...path, key]);
    }
  } else if (Array.isArray(left) && Array.isArray(right) && left.length === right.length) {
    for (const [index, item] of left.entries()) yield* differences(item, right[index], schema.items, [...path, index]);
  } else {
    const [ours, theirs] = [left, right].map((value) => (isScalar(value) ? Quantity.parse(value) : undefined));
    if (!(isQuantity(schema) && ours && ours.nanos === theirs?.nanos)) yield path;
  }
}
