// What a mutation puts in a field's place.

import type { Path } from "../../src/field/path.ts";
import { isQuantity, type Schema, valuesOf } from "../../src/schema/schema.ts";
import { clone, isObject, type Json, type JsonObject } from "../../src/util/json.ts";
import type { Random } from "./random.ts";
import { walk } from "./seeds.ts";

const BOUNDS = [1, 10, 30, 100, 511, 600, 1000, 1800, 3600, 20_000, 65_535, 86_400, 100_000, 1e9, 2 ** 31 - 1, 2 ** 32];
export const NUMBERS: readonly Json[] = [0, -1, 2n ** 63n - 1n, ...BOUNDS.flatMap((bound) => [bound, bound + 1])];

export const QUANTITIES: readonly Json[] = ["0", "-1", "1m", "1.5", "1500m", "3", "1e3", "1Ki", "64Ti", "1GB", 0.5, 2];

export const BAD_NAMES: readonly string[] = [
  ...["Upper", "under_score", "two words", " padded ", "-dash", "dash-", "1st", "8080", "a--b", "é", "50%", "150%"],
  ...["a.b", "a.b.c", "a..b", "dot.", ".", "..", "*", "*.a.b", "a:b", "a=b", "two\nlines"],
  ...["a/b", "example.com/a", "kubernetes.io/a", "a/b/c", "/", "/a", "/a/", "a//b", "../a", "/a/../b"],
  ...["10.0.0.1", "010.0.0.1", "127.0.0.1", "10.0.0.1/8", "fd00::1", "::ffff:10.0.0.1", "https://a.example?b"],
  ...[16, 33, 53, 64, 254].map((length) => "x".repeat(length)),
];

export const OTHER_TYPES: readonly Json[] = [null, true, 7, 1.5, "7", [], ["a"], {}, { a: "b" }];

/** The name under which a value is filed: a list's items share one. */
export const slotOf = (path: Path) =>
  typeof path.at(-1) === "number" ? `${path.findLast((step) => typeof step === "string")}[]` : String(path.at(-1));

/** The seeds' values by the name of their field: the source of words that are right somewhere else. */
export class Vocabulary {
  private readonly bySlot = new Map<string, Json[]>();

  constructor(seeds: readonly JsonObject[]) {
    for (const { path, value } of seeds.flatMap((seed) => [...walk(seed)])) {
      const values = this.bySlot.get(slotOf(path)) ?? [];
      this.bySlot.set(slotOf(path), values);
      values.push(value);
    }
  }

  /** A value that a field of this name has in some seed, and that has the type of `like`. */
  borrow(slot: string, like: Json, random: Random): Json | undefined {
    const fitting = this.bySlot.get(slot)?.filter((value) => typeOf(value) === typeOf(like));
    return clone(random.pick(fitting ?? []));
  }

  /** A value of the schema's type: borrowed if that is possible, and otherwise made up. */
  sample(slot: string, schema: Schema, random: Random, depth = 0): Json {
    const invented = this.invent(slot, schema, random, depth);
    return (random.below(3) > 0 ? this.borrow(slot, invented, random) : undefined) ?? invented;
  }

  private invent(slot: string, schema: Schema, random: Random, depth: number): Json {
    const below = (name: string, child: Schema) => this.sample(name, child, random, depth + 1);
    if (schema.enum) return random.pick(schema.enum) ?? null;
    if (isQuantity(schema)) return random.pick(QUANTITIES) ?? null;
    if (schema["x-kubernetes-int-or-string"]) return random.pick([0, 1, 80, "http", "25%"]) ?? null;
    if (schema.type === "boolean") return random.below(2) === 0;
    if (schema.type === "integer" || schema.type === "number") return random.pick([-1, 0, 1, 2, 60, 3600]) ?? null;
    if (schema.type === "string") return random.pick(["", "word", "word", "/a/b", "Not A Name"]) ?? null;
    if (schema.type === "array") return schema.items && depth < 3 ? [below(`${slot}[]`, schema.items)] : [];
    const entries = valuesOf(schema);
    if (entries) return { [random.pick(["cpu", "storage", "example.com/a"]) ?? ""]: below("", entries) };
    const fields = depth < 3 ? Object.entries(schema.properties ?? {}) : [];
    const chosen = fields.filter(() => random.below(fields.length + 1) < 3);
    return Object.fromEntries(chosen.map(([key, child]) => [key, below(key, child)]));
  }
}

export function typeOf(value: Json): string {
  if (Array.isArray(value)) return "array";
  if (isObject(value)) return "object";
  return value === null ? "null" : typeof value === "bigint" ? "number" : typeof value;
}
