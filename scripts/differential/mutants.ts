import { formatPath, type Path, valueAt } from "../../src/field/path.ts";
import { isQuantity, type Schema, valuesOf } from "../../src/schema/schema.ts";
import { clone, isObject, type Json, type JsonObject, own, put, stringify } from "../../src/util/json.ts";
import type { Random } from "./random.ts";
import { walk } from "./seeds.ts";
import { BAD_NAMES, NUMBERS, OTHER_TYPES, QUANTITIES, slotOf, typeOf, type Vocabulary } from "./values.ts";

export interface Mutant {
  readonly object: JsonObject;
  /** Enough to make it again by hand. */
  readonly change: string;
}

export interface Breeder {
  readonly schema: Schema;
  readonly vocabulary: Vocabulary;
  readonly random: Random;
  /** Fields that no mutation touches or adds, as `formatPath` writes them. */
  readonly spared: RegExp;
}

/** The field that is being changed. */
interface Site extends Omit<Breeder, "schema"> {
  readonly root: JsonObject;
  readonly path: Path;
  readonly value: Json;
  readonly schema: Schema | undefined;
}

/** Gives the field's new value; `undefined` if the operator does not apply to it. */
type Operator = (site: Site) => Json | undefined;

const EMPTY: Readonly<Record<string, Json>> = { string: "", number: 0, array: [], object: {} };
const MAX_TRIES = 40;
const MAX_CHANGE_LENGTH = 300;

function addField({ value, schema, path, vocabulary, random, spared }: Site): Json | undefined {
  if (!isObject(value)) return undefined;
  const absent = Object.entries(schema?.properties ?? {}).filter(([key]) => own(value, key) === undefined);
  const [key, child] = random.pick(absent.filter(([name]) => !spared.test(formatPath([...path, name])))) ?? [];
  return key && child ? { ...value, [key]: vocabulary.sample(key, child, random) } : undefined;
}

function renameKey({ value, schema, path, vocabulary, random }: Site): Json | undefined {
  if (!isObject(value) || !schema || !valuesOf(schema)) return undefined;
  const key = random.pick(Object.keys(value));
  const borrowed = Object.keys(vocabulary.borrow(slotOf(path), value, random) ?? {});
  const name = random.pick(random.below(2) === 0 ? BAD_NAMES : [...borrowed, `requests.${key}`, `${key}s`]);
  if (key === undefined || name === undefined) return undefined;
  return Object.fromEntries(Object.entries(value).map(([old, item]) => [old === key ? name : old, item]));
}

function addItem({ value, schema, path, vocabulary, random }: Site): Json | undefined {
  if (!Array.isArray(value) || !schema?.items) return undefined;
  return [...value, vocabulary.sample(slotOf([...path, 0]), schema.items, random)];
}

function swapIn({ root, value, random }: Site): Json | undefined {
  if (typeof value === "object") return undefined;
  return random.pick([...walk(root)].filter((other) => typeOf(other.value) === typeOf(value)))?.value;
}

const onText =
  (change: (text: string, random: Random) => Json | undefined): Operator =>
  ({ value, random }) =>
    typeof value === "string" ? change(value, random) : undefined;

const onList =
  (change: (items: Json[], random: Random) => Json): Operator =>
  ({ value, random }) =>
    Array.isArray(value) && value.length > 0 ? change(value, random) : undefined;

/** One that is listed twice is chosen twice as often. */
const OPERATORS: readonly Operator[] = [
  ({ value }) => EMPTY[typeOf(value)],
  ({ value }) => (typeof value === "boolean" ? !value : undefined),
  ({ value, random }) => (typeOf(value) === "number" ? random.pick(NUMBERS) : undefined),
  ({ value, random }) => (typeof value === "number" ? random.pick([-value, value - 1, value + 1]) : undefined),
  ({ schema, random }) => (schema && isQuantity(schema) ? random.pick(QUANTITIES) : undefined),
  ({ random }) => (random.below(3) === 0 ? random.pick(OTHER_TYPES) : undefined),
  ({ path, value, vocabulary, random }) => vocabulary.borrow(slotOf(path), value, random),
  onText((_, random) => random.pick(BAD_NAMES)),
  onText((_, random) => random.pick(BAD_NAMES)),
  onText((text, random) =>
    random.pick([text.toUpperCase(), text.toLowerCase(), `${text}s`, `${text} `, text.slice(1)]),
  ),
  onList((items, random) => [...items, random.pick(items) ?? null]),
  onList((items, random) => (random.below(4) === 0 ? Array(70).fill(items[0]) : items.toReversed())),
  swapIn,
  addItem,
  renameKey,
  renameKey,
  addField,
  addField,
  addField,
];

function schemaAt(root: Schema | undefined, path: Path): Schema | undefined {
  let schema = root;
  for (const step of path) {
    if (!schema) break;
    schema = typeof step === "number" ? schema.items : (own(schema.properties, step) ?? valuesOf(schema));
  }
  return schema;
}

/** A copy with the field set, or without it. */
export function edited(root: JsonObject, path: Path, value: Json | undefined): JsonObject {
  const step = path.at(-1);
  if (step === undefined) return isObject(value) ? clone(value) : root;
  const copy = clone(root);
  const parent = valueAt(copy, path.slice(0, -1));
  if (Array.isArray(parent)) parent.splice(Number(step), 1, ...(value === undefined ? [] : [clone(value)]));
  else if (isObject(parent) && value === undefined) delete parent[step];
  else if (isObject(parent)) put(parent, String(step), clone(value));
  return copy;
}

/** For an added key, only that key is shown. */
function describe(path: Path, before: Json, after: Json | undefined): string {
  if (after === undefined) return `drop ${formatPath(path)}`;
  if (isObject(before) && isObject(after) && Object.keys(after).length === Object.keys(before).length + 1) {
    const [key, value] = Object.entries(after).find(([name]) => own(before, name) === undefined) ?? [];
    if (key !== undefined && Object.keys(before).every((name) => before[name] === after[name])) {
      return `add ${formatPath([...path, key])}: ${stringify(value)}`;
    }
  }
  return `set ${formatPath(path)}: ${stringify(after)}`;
}

/** Distinct objects, each one field away from the seed. A small seed may have fewer than `count`. */
export function* mutantsOf(root: JsonObject, count: number, breeder: Breeder): Iterable<Mutant> {
  const { random, spared } = breeder;
  const fields = [...walk(root)].filter(({ path }) => !spared.test(formatPath(path)));
  const seen = new Set([stringify(root)]);
  for (let tries = 0; seen.size <= count && tries < count * MAX_TRIES; tries++) {
    const { path, value } = fields[random.below(fields.length + 1)] ?? { path: [], value: root };
    const site = { ...breeder, root, path, value, schema: schemaAt(breeder.schema, path) };
    // The root can only gain a field, and one choice beyond the operators drops the field.
    const operator = path.length === 0 ? addField : OPERATORS[random.below(OPERATORS.length + 1)];
    const after = operator?.(site);
    if (operator && after === undefined) continue;
    const object = edited(root, path, after);
    if (seen.size === seen.add(stringify(object)).size) continue;
    yield { object, change: describe(path, value, after).slice(0, MAX_CHANGE_LENGTH) };
  }
}
