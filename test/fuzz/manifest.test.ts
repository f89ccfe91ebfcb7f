import fc from "fast-check";
import { dump } from "js-yaml";
import { expect } from "vitest";
import { valueAt } from "../../src/field/path.ts";
import { parseJson } from "../../src/manifest/json.ts";
import { readQuickly } from "../../src/manifest/quick/reader.ts";
import { readDocuments } from "../../src/manifest/read.ts";
import { endOf, textOf } from "../../src/manifest/text.ts";
import { parseTree, ReadError } from "../../src/manifest/tree.ts";
import { toValue } from "../../src/manifest/values.ts";
import { fingerprint, isObject, stringify } from "../../src/util/json.ts";
import { fuzz } from "../support/fuzz.ts";

const SIGNS = [
  ..."[]{},:-?#'\"\\|>&*!%@~\t\r\n 0.é",
  ": ",
  "- ",
  "\n  ",
  "&a ",
  "*a",
  "<<: ",
  "!!int ",
  "\n---\n",
  "\n...",
];
const word = fc.string({ unit: fc.constantFrom(..."abcxz"), minLength: 1, maxLength: 4 });
const noise = fc.string({ unit: fc.oneof(word, fc.constantFrom(...SIGNS)), maxLength: 30 });

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(word, noise, fc.integer(), fc.boolean(), fc.constant(null)),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(word, tie("value"), { maxKeys: 3, noNullPrototype: true }),
  ),
}));
const layout = fc.record({
  flowLevel: fc.integer({ min: -1, max: 3 }),
  lineWidth: fc.constantFrom(10, 80),
  noArrayIndent: fc.boolean(),
});
const manifest = fc.tuple(value, layout, fc.boolean()).map(([spec, options, asJson]) => {
  const object = { apiVersion: "v1", kind: "Thing", spec };
  return asJson ? JSON.stringify(object, undefined, 1) : dump(object, options);
});

function* pathsOf(json, path = []) {
  yield path;
  if (Array.isArray(json)) for (const [index, item] of json.entries()) yield* pathsOf(item, [...path, index]);
  if (isObject(json)) for (const [key, item] of Object.entries(json)) yield* pathsOf(item, [...path, key]);
}

fuzz(
  "reading and locating never throw, and stay inside the text",
  fc.property(manifest, noise, fc.nat(), (clean, inserted, place) => {
    const at = place % clean.length;
    for (const text of [inserted, `{${inserted}`, clean.slice(0, at) + inserted.slice(0, 3) + clean.slice(at)]) {
      for (const { object, findings, locate } of readDocuments(text)) {
        for (const { path, within } of findings)
          expect(locate(path, within).span.offset).toBeLessThanOrEqual(text.length);
        for (const path of pathsOf(object)) expect(locate(path).span.offset).toBeLessThanOrEqual(text.length);
      }
    }
  }),
);

fuzz(
  "every path locates to its key, and every word of a string to that word",
  fc.property(manifest, (text) => {
    const [{ object, locate }] = readDocuments(text);
    fc.pre(object !== undefined);
    for (const path of pathsOf(object)) {
      if (typeof path.at(-1) === "string") expect(textOf(text, locate(path).key).replaceAll('"', "")).toBe(path.at(-1));
      const content = valueAt(object, path);
      for (const { 0: found, index } of typeof content === "string" ? content.matchAll(/[a-z]+/g) : []) {
        const { span } = locate(path, { offset: index, length: found.length });
        expect(text.slice(span.offset, endOf(span))).toBe(found);
      }
    }
  }),
);

fuzz(
  "the quick reader reads what js-yaml's tree reads, or gives up",
  fc.property(value, layout, noise, fc.nat(), (spec, options, inserted, place) => {
    const clean = dump({ spec }, options);
    const at = place % clean.length;
    for (const text of [clean, `a: ${inserted}\n`, clean.slice(0, at) + inserted.slice(0, 3) + clean.slice(at)]) {
      const quick = readQuickly(text);
      if (quick === undefined) continue;
      const tree = parseTree(text);
      expect(tree).not.toBeInstanceOf(ReadError);
      expect(fingerprint(toValue(tree.root).json)).toBe(fingerprint(quick));
    }
  }),
  2000,
);

fuzz(
  "JSON keeps every 64-bit integer",
  fc.property(fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }), noise, (integer, text) => {
    const source = stringify({ [text]: [integer, text] });
    expect(stringify(parseJson(source))).toBe(source);
  }),
);
