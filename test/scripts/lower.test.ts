import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { lower } from "../../scripts/build/lower.ts";
import { addAll, flatMap } from "../../scripts/build/lower-helpers.ts";
import { check } from "../../src/index.ts";
import { objectsIn, readCases } from "../support/cases.ts";

const IN_PACK = "src/packs/example.ts";

/** What a module's `result` holds. */
function resultOf(source) {
  const { code } = transformSync(source.replace(/^import [^;]*;/, ""), { loader: "ts" });
  return new Function("$addAll", "$flatMap", `${code}; return result;`)(addAll, flatMap);
}

test.each([
  ["yields", "function* f() { yield 1; yield* [2, 3]; yield* []; yield* new Set([4]); }"],
  ["a list as one item", "function* f() { yield [1, 2]; }"],
  ["an early return", "function* f() { yield 1; if (true) return; yield 2; }"],
  ["a returned yield", "function* f() { if (true) return yield 1; yield 2; }"],
  ["a returned delegation", "function* f() { for (const n of [1, 2]) return yield* [n, n]; }"],
  ["a choice of lists", "function* f() { yield* false ? [1] : [2]; }"],
  ["a method", "const { f } = { a: 2 * 3, *f() { yield 1; } };"],
  ["a class's method", "const { f } = new (class { *f() { yield 2 * 3; } })();"],
  ["an inner function's return", "function* f() { yield* [1].map((n) => { return n + 1; }); }"],
  ["an inner generator", "function* f() { yield 0; yield* (function* () { yield 1; })(); }"],
  ["text outside ASCII", 'const é = "…😀"; function* f() { yield é; }'],
  ["a chain", "const f = () => [1, 2].flatMap((n) => [n, [n]]).flatMap((n, i) => (i ? n : []));"],
  ["a chain over lines", "const f = () => [1]\n  .map(String)\n  .flatMap<string>((n) => n);"],
  ["a delegated chain", "function* f() { return yield* [1].flatMap((n) => [n, n]); }"],
])("%s: the rewritten function gives the same items, as a list", (_, definition) => {
  const source = `${definition} const result = f();`;
  const lowered = lower(IN_PACK, source);
  expect(lowered).not.toMatch(/yield|\.flatMap/);
  expect(resultOf(lowered)).toStrictEqual([...resultOf(source)]);
});

test.each([
  ["a generator of something else", IN_PACK, "function* f(): Iterable<Site> { yield 1; return; }"],
  ["one without a type, outside the packs", "src/check/example.ts", "function* f() { yield 1; }"],
  ["an asynchronous one", IN_PACK, "async function* f() { yield 1; }"],
  ["an optional chain", IN_PACK, "const all = a?.b.flatMap(f);"],
])("%s is left alone", (_, path, source) => {
  expect(lower(path, source)).toBe(source);
});

test("a generator of problems is rewritten wherever it is", () => {
  const source = "function* f(): Iterable<Problem> { yield 1; } const result = f();";
  expect(resultOf(lower("src/field/example.ts", source))).toStrictEqual([1]);
});

test("the built library gives the source's results on every recorded case", async () => {
  const built = await import("../../dist/index.js");
  for (const { id, input, existing } of readCases()) {
    const options = { existing: objectsIn(existing), showObject: true };
    expect(built.check(input, options), id).toEqual(check(input, options));
  }
}, 180_000);
