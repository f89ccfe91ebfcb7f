import { expect, test } from "vitest";
import { Field } from "../../src/field/field.ts";
import { formatPath } from "../../src/field/path.ts";
import { listOf, quote } from "../../src/field/problem.ts";
import { parseBoolean } from "../../src/field/strconv.ts";
import { nearest } from "../../src/field/suggest.ts";
import { clone, equal, fingerprint, own, put, stringify } from "../../src/util/json.ts";

test("`__proto__` and `constructor` are ordinary keys", () => {
  const map = {};
  put(map, "__proto__", { polluted: true });
  expect(Object.keys(clone(map))).toEqual(["__proto__"]);
  expect(Object.getPrototypeOf(clone(map))).toBe(Object.prototype);
  expect(own({}, "constructor")).toBeUndefined();
  expect(new Field({}).entry("constructor").present).toBe(false);
  expect(equal({ constructor: 1 }, { other: 1 })).toBe(false);
});

test("large integers are written exactly", () => {
  expect(stringify({ a: [9223372036854775807n, "1"], b: -9007199254740993n })).toBe(
    '{"a":[9223372036854775807,"1"],"b":-9007199254740993}',
  );
});

test("a fingerprint ignores the order of keys, and tells types apart", () => {
  expect(fingerprint({ a: 1, b: [2] })).toBe(fingerprint({ b: [2], a: 1 }));
  expect(fingerprint(["1"])).not.toBe(fingerprint([1]));
});

test("a field keeps its path through what is absent", () => {
  const field = new Field({ spec: null }).get("spec").get("groups").item(0).get("labels").entry("a.b/c");
  expect([field.value, formatPath(field.path)]).toEqual([undefined, "spec.groups[0].labels[a.b/c]"]);
});

test("values in messages are short, and on one line", () => {
  expect(quote("a\nb")).toBe("`a\\nb`");
  expect(quote("x".repeat(500))).toHaveLength(83);
  expect(listOf([1, "b", ""])).toBe('`1`, `b` or `""`');
});

test.each([
  ["replcias", "replicas"],
  ["IMAGE", "image"],
  ["kaikai-scheduler", "kai-scheduler"],
  ["volumes", undefined],
])("the nearest to %s is %s", (word, meant) => {
  expect(nearest(word, ["image", "replicas", "kai-scheduler", "default-scheduler"])).toBe(meant);
});

test.each([
  [true, ["1", "t", "T", "true", "True", "TRUE"]],
  [false, ["0", "f", "F", "false", "False", "FALSE"]],
  [undefined, [undefined, "", "yes", "tRue", " true"]],
])("Go reads the boolean %s", (value, words) => {
  for (const word of words) expect(parseBoolean(word)).toBe(value);
});
