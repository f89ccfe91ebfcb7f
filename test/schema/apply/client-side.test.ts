import { expect, test } from "vitest";
import { mergeClientSide } from "../../../src/schema/apply/client-side.ts";
import { clone } from "../../../src/util/json.ts";
import { arrayOf, kindWith, objectOf, string } from "../../support/schemas.ts";

const strategy = (name: string, key?: string) => ({
  "x-kubernetes-patch-strategy": name,
  "x-kubernetes-patch-merge-key": key,
});
const keyed = arrayOf(objectOf({}), strategy("merge", "k"));
const items = (...keys: string[]) => keys.map((k) => ({ k }));

function merge(definition, last, stored, next) {
  const sides = { last: last && { spec: last }, stored: { spec: stored }, next: { spec: next } };
  const before = clone(sides);
  const { spec } = mergeClientSide(sides, definition).object;
  expect(sides).toEqual(before);
  return spec;
}

test.each([
  ["keeps what others set", {}, { a: 1 }, { a: 1, b: 2 }, { a: 3 }, { a: 3, b: 2 }],
  ["removes what it set before, or sets to null", {}, { a: 1 }, { a: 1, b: 2, c: 3 }, { b: null }, { c: 3 }],
  ["removes nothing without a last manifest", {}, undefined, { a: { b: 1 } }, { a: {} }, { a: { b: 1 } }],
  ["replaces a plain list", arrayOf(string), ["a"], ["a", "b"], ["c"], ["c"]],
  ["merges items by key", keyed, [{ k: "a", x: 1 }], [{ k: "a", x: 1, y: 2 }], items("a"), [{ k: "a", y: 2 }]],
  [
    "keeps the place of others' items",
    keyed,
    items("a", "b"),
    items("x", "a", "y", "b"),
    items("b", "c"),
    items("x", "y", "b", "c"),
  ],
  [
    "pairs repeated keys by rank",
    keyed,
    undefined,
    [
      { k: 1, x: 1 },
      { k: 1, x: 2 },
    ],
    [{ k: 1 }, { k: 1 }],
    [
      { k: 1, x: 1 },
      { k: 1, x: 2 },
    ],
  ],
  ["merges scalars as a set", arrayOf(string, strategy("merge")), ["a"], ["a", "b"], ["c", "c"], ["c", "b"]],
  ["retains only the named keys", strategy("retainKeys"), { a: 1 }, { a: 1, b: 2 }, { a: 2 }, { a: 2 }],
  ["retains all if none is named", strategy("retainKeys"), {}, { a: 1 }, {}, { a: 1 }],
  [
    "retains keys in each item",
    { ...keyed, ...strategy("merge,retainKeys", "k") },
    [],
    [{ k: "a", x: 1 }],
    items("a"),
    items("a"),
  ],
  ["replaces a map that says so", strategy("replace"), {}, { a: 1 }, { b: 1 }, { b: 1 }],
])("applying a built-in kind %s", (_, schema, last, stored, next, expected) => {
  expect(merge(kindWith(schema, { style: "built-in" }), last, stored, next)).toEqual(expected);
});

test("applying a custom kind replaces every list", () => {
  expect(merge(kindWith(keyed), items("a"), items("a", "b"), items("c"))).toEqual(items("c"));
});

test("the result shares nothing with what is stored", () => {
  const stored = { a: { b: 1 } };
  expect(merge(kindWith({}), {}, stored, {}).a).not.toBe(stored.a);
});
