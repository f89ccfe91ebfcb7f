import { expect, test } from "vitest";
import { readDocuments } from "../../src/manifest/read.ts";
import { indexLines, textOf } from "../../src/manifest/text.ts";

const FIRST = "apiVersion: v1\nkind: First\n---\n";
const last = (text) => [...readDocuments(text)].at(-1);

const TEXT = `${FIRST}# a comment
apiVersion: v1
kind: Thing
base: &base
  "size": 'small' # quoted
list:
- name: a
-
- [b, {c: 1}]
copy: *base
merged:
  <<: *base
  own: !!str 1
`;

test.each([
  [[], "5:1 apiVersion", undefined],
  [["base", "size"], '8:3 "size"', undefined],
  [["base", "absent", "deeper"], "7:1 base", undefined],
  [["list", 0], "10:3 name", undefined],
  [["list", 1], "11:2 ", undefined],
  [["list", 2, 0], "12:4 b", "b"],
  [["list", 2, 1, "c"], "12:8 c", "1"],
  [["list", 3], "9:1 list", undefined],
  [["copy"], "13:1 copy", undefined],
  [["copy", "size"], '8:3 "size"', undefined],
  [["merged", "size"], '8:3 "size"', undefined],
  [["merged", "own"], "16:3 own", undefined],
])("%j is at %s", (path, place, value) => {
  for (const text of [TEXT, TEXT.replaceAll("\n", "\r\n")]) {
    const location = last(text).locate(path);
    const { line, column } = indexLines(text).position(location.span.offset);
    expect(`${line}:${column} ${textOf(text, location.span)}`).toBe(place);
    expect(location.value && textOf(text, location.value)).toBe(value);
  }
});

test("an item of a JSON List has its own places", () => {
  const text = JSON.stringify({ apiVersion: "v1", kind: "PodList", items: [{ a: 1 }, { a: 2 }] }, undefined, "\t");
  expect(textOf(text, last(text).locate(["a"]).value)).toBe("2");
  expect(indexLines(text).position(last(text).start()).line).toBe(9);
});

test.each([
  ["| # a b\n  a: 1\n\n    b: target\n", "target", "target"],
  ["|-\r\n  a\r\n  target\r\n", "target", "target"],
  [">\n  a\n  the\n  target\n", "the target", "the\n  target"],
  ["a\n  target b", "target", "target"],
  ["'it''s the ''target'''", "'target'", "''target''"],
  ['"a\\n\\u00e9\\U0001F600 \\\n  \\ \\"target\\"\\n"', '"target"', '\\"target\\"'],
  ['"a:\\n\\x20 b: target\\n"', "target", "target"],
])("a stretch of %j", (source, wanted, written) => {
  const text = `${FIRST}apiVersion: v1\nkind: Thing\nv: ${source}`;
  const document = last(text);
  const { span, verbatim } = document.locate(["v"], {
    offset: document.object.v.indexOf(wanted),
    length: wanted.length,
  });
  expect([textOf(text, span), verbatim]).toEqual([written, written === wanted]);
});
