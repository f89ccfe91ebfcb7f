import { describe, expect, test } from "vitest";
import { formatPath } from "../../src/field/path.ts";
import { MAX_DOCUMENT_LENGTH, MAX_NESTING_DEPTH } from "../../src/manifest/limits.ts";
import { readDocuments } from "../../src/manifest/read.ts";
import { indexLines } from "../../src/manifest/text.ts";

const HEAD = "apiVersion: v1\nkind: Thing\n";
const read = (text, options?) => [...readDocuments(text, options)];
const json = (name) => JSON.stringify({ apiVersion: "v1", kind: name });
const kinds = (text) => read(text).map(({ object }) => object?.kind);

/** Each finding as `rule line field`. */
const findings = (text) =>
  read(text).flatMap((document) =>
    document.findings.map(({ rule, path, within }) => {
      const { line } = indexLines(text).position(document.locate(path, within).span.offset);
      return `${rule} ${line} ${formatPath(path)}`.trim();
    }),
  );

// An anchor takes a document off the quick path, and both paths must agree.
describe.each([
  ["quickly", HEAD],
  ["through the tree", "apiVersion: &version v1\nkind: Thing\n"],
])("a value read %s", (_, head) => {
  test.each([
    ["[y, On, NO, yEs, ~, Null, nULL]", [true, true, false, "yEs", null, null, "nULL"]],
    ["[0755, 0o17, 0X1f, 0b11, 1_000, -0, +7]", [493, 15, 31, 3, 1000, 0, 7]],
    ["[089, 1.20, 1e3, .5, 30.0, 1234e56]", [89, 1.2, 1000, 0.5, 30, 1234e56]],
    ["[123e4567, 1.2.3, 12:30, 2024-05-01, =, ._5]", ["123e4567", "1.2.3", "12:30", "2024-05-01", "=", "._5"]],
    ["[9223372036854775807, -9223372036854775808]", [2n ** 63n - 1n, -(2n ** 63n)]],
    ["[9223372036854775808, 1e18]", [2 ** 63, 10n ** 18n]],
    ["[!!str 1, !!int '2', !!float 3, !!binary aGk=, !secret 4]", ["1", 2, 3, "hi", "4"]],
    ["{on: a, n: b, 0x10: c, 1.50: d, 1e6: e}", { true: "a", false: "b", 16: "c", 1.5: "d", "1e+06": "e" }],
    ["{a: 1, <<: {a: 2, b: 2}, b: 3}", { a: 2, b: 3 }],
    ["{<<: [{a: 1}, {a: 2, b: 2}], '<<': 3}", { a: 1, b: 2, "<<": 3 }],
    [
      "\n  a: &a {b: 1}\n  c: &c\n    !!merge <<: *a\n    d: '!!merge <<: e'",
      { a: { b: 1 }, c: { b: 1, d: "!!merge <<: e" } },
    ],
    ["[&a 1, *a, &a [2], *a]", [1, 1, [2], [2]]],
    ["\n  a: &name web\n  *name: b", { a: "web", web: "b" }],
    ["[-, a:, \"it\\'s\", 'a\\', b: c]", ["-", "a:", "it's", "a\\", { b: "c" }]],
    ["\n-\n- a\n-", [null, "a", null]],
    ["\n- - a\n  -\n- - - b\n    - # c\n  -\n- d", [["a", null], [["b", null], null], "d"]],
    ["|\n  - - a\n    -\n  - b\n", "- - a\n  -\n- b\n"],
    ["{a, b: }", { a: null, b: null }],
    ["|\r\n  a\r\n  \tb\r\n", "a\n\tb\n"],
    ["[\n\ta,\n\t'b'\n]", ["a", "b"]],
  ])("%j", (source, value) => {
    expect(read(`${head}v: ${source}`)).toMatchObject([{ findings: [] }]);
    expect(read(`${head}v: ${source}`)[0].object.v).toEqual(value);
  });

  test("`__proto__` and `constructor` are ordinary keys", () => {
    const { v } = read(`${head}v: {__proto__: {a: 1}, constructor: 2}`)[0].object;
    expect(Object.entries(v)).toEqual([
      ["__proto__", { a: 1 }],
      ["constructor", 2],
    ]);
  });
});

test("an alias is a copy", () => {
  const { a, b } = read(`${HEAD}a: &x {k: 1}\nb: *x`)[0].object;
  expect(a).toEqual(b);
  expect(a).not.toBe(b);
});

test.each([
  ["a:\n\tb: c", 4, "tabs"],
  ["a: b\n\t\nc: d", 4, "tabs"],
  ["a:\n-\tb", 4, "tabs"],
  ["a: |\n  \tb", 4, "tabs"],
  ["a: {{ .Values.a }}", 3, "template"],
  ["{{- if .Values.a }}\na: b\n{{- end }}", 3, "template"],
  ["a: b: c", 3, "colon"],
  ["a:\n  b: 1\n  c\nd: 1", 5, "`key: value`"],
  ["a:\n    b: 1\n  c: 2", 5, "indentation"],
  ['a: "b\nc: d', 3, "quote"],
  ["a: [b,\n  c,", 3, "bracket"],
  ["a: @b", 3, "`@`"],
  ["a: */5", 3, "alias"],
  ["a: &a [*a]", 3, "inside"],
  ["a: &b.c d", 3, "anchor"],
  ["a: [b?c]", 3, "`?`"],
  ["a: [--listen, :8080]", 3, "`:`"],
  ['a: "\\d"', 3, "escape"],
  ['a: "\\/"', 3, "escape"],
  ['a: "\\ud83d\\ude00"', 3, "half"],
  ["a: \x1b", 3, "U+001B"],
  ["a:\u00a0b\nc: d", 3, "no-break"],
  ["```\na: b", 3, "Markdown"],
  ["// a note\na: b", 3, "comments"],
  ["a: \0", 3, "binary"],
  ["a: .inf", 3, "infinity"],
  ["a: !!int b", 3, "tag"],
  ["~: a", 3, "null"],
  ["? a: b", 3, "map"],
  ["[a]: b", 3, "list"],
  ["<<: a", 3, "merges"],
  ["<<<<<<< HEAD\na: b\n=======\na: c\n>>>>>>> main", 3, "merge conflict"],
])("%j is refused at line %i, and the message says %j", (body, line, cause) => {
  const text = `${HEAD}${body}\n---\n${HEAD}`;
  expect(findings(text)).toEqual([`file/syntax ${line}`]);
  expect(read(text)[0].findings[0].message).toContain(cause);
  expect(kinds(text)).toEqual([undefined, "Thing"]);
});

test.each(["*hunter2", "!hunter2! a", "&hunter2$ a", '"hunter2', "hunter2: a"])("%j is not quoted", (value) => {
  const [{ findings }] = read(`${HEAD}password: ${value}`);
  expect(findings).toHaveLength(1);
  expect(JSON.stringify(findings)).not.toContain("hunter2");
});

test.each([
  ["empty documents", "---\n# a\n---\nnull\n--- # b\n", []],
  ["a separator with text", `${HEAD}--- a\n${HEAD}`, ["file/syntax 3"]],
  ["a directive", `%YAML 1.1\n---\n${HEAD}`, ["file/syntax 1"]],
  ["text", "hello", ["file/not-an-object 1"]],
  ["a bare list", `[${json("A")}]`, ["file/not-an-object 1"]],
  ["an empty map", "{}", ["file/not-an-object 1 apiVersion", "file/not-an-object 1 kind"]],
  ["a kind that is no string", "apiVersion: v1\nkind: 1", ["file/not-an-object 2 kind"]],
  ["items that are no list", `${HEAD}items: a`, ["file/not-an-object 3 items"]],
  ["a List in a List", `${HEAD}items:\n- {apiVersion: v1, kind: List, items: []}`, ["file/not-an-object 4 items"]],
  ["a repeated key", `${HEAD}a:\n- b: 1\n  b: 2\n  b: 3`, ["file/repeated-key 6 a[0].b"]],
  ["a repeated key in JSON", '{"apiVersion":"v1","kind":"A",\n"kind":"B"}', ["file/repeated-key 2 kind"]],
  ["a repeated key in an item", `${HEAD}items:\n- {}\n- a: 1\n  a: 2`, ["file/repeated-key 6 a"]],
  ["a repeated key after an empty item", `${HEAD}a:\n- - b\n  -\n- c\nd:\nd:`, ["file/repeated-key 8 d"]],
  ["repeated items", `${HEAD}items: []\nitems: [{}]`, ["file/repeated-key 4"]],
  ["an overridden merge", `${HEAD}<<: {a: 1}\na: 2`, []],
  ["text after the end", `${HEAD}...\n# a\nb: [`, ["file/lost-text 5"]],
  ["nothing after the end", `${HEAD}...\n# a\n`, []],
  ["a bad third JSON value", `${json("A")}\n${json("B")}\n{a: 1}\n${json("C")}`, ["file/syntax 3"]],
])("findings for %s", (_, text, expected) => {
  expect(findings(text)).toEqual(expected);
});

test.each([
  ["a JSON stream", `${json("A")}${json("B")}\n${json("C")}`, ["A", "B", "C"]],
  ["JSON, then YAML", `${json("A")}\n---\n${HEAD}`, ["A", "Thing"]],
  ["YAML in brackets", "{apiVersion: v1, kind: A}", ["A"]],
  ["a List", `apiVersion: v1\nkind: List\nitems: [${json("A")}, ${json("B")}]`, ["A", "B"]],
  ["a typed List", "apiVersion: v1\nkind: PodList\nitems: [{}]", ["Pod"]],
  ["a List of nothing", "apiVersion: v1\nkind: List\nitems: []", []],
  ["files that were joined with their marks", `${HEAD}---\n\ufeff${HEAD}`, ["Thing", "Thing"]],
])("objects of %s", (_, text, expected) => {
  expect(kinds(text)).toEqual(expected);
});

test("a piece that is not wanted is not parsed", () => {
  expect(read(`a: [\n---\n${HEAD}`, { wanted: (piece) => piece.includes("Thing") })).toMatchObject([{ findings: [] }]);
});

test("Helm's comment names the template", () => {
  expect(read(`---\r\n# Source: web/templates/a.yaml\r\n${HEAD}`)[0].template).toBe("web/templates/a.yaml");
});

describe("limits", () => {
  const nested = (depth, inner = "") => "[".repeat(depth) + inner + "]".repeat(depth);
  const bomb = Array.from({ length: 40 }, (_, i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]`).join("\n");
  const padding = "x".repeat(MAX_DOCUMENT_LENGTH / 2);

  test.each([
    ["deep YAML", `${HEAD}a: ${nested(10_000)}`],
    ["deep JSON", `{"a": ${nested(10_000)}}`],
    ["depth by aliases", `${HEAD}a: &a ${nested(300)}\nb: ${nested(300, "*a")}`],
    ["an alias bomb", `${HEAD}a0: &a0 a\n${bomb}`],
    ["a large document", `${HEAD}a: ${padding}${padding}`],
  ])("%s is refused", (_, text) => {
    expect(read(text)).toMatchObject([{ object: undefined, findings: [{ rule: "file/limit" }] }]);
  });

  test("nesting within the limit is read", () => {
    expect(findings(`${HEAD}a: &a ${nested(MAX_NESTING_DEPTH - 5)}`)).toEqual([]);
  });

  test.each([
    ["YAML", `apiVersion: v1\nitems:\n${`- kind: A\n  apiVersion: v1\n  a: ${padding}\n`.repeat(3)}kind: List\n`],
    [
      "JSON",
      JSON.stringify({
        apiVersion: "v1",
        items: Array(3).fill({ apiVersion: "v1", kind: "A", a: padding }),
        kind: "List",
      }),
    ],
  ])("a larger List in %s is read item by item", (_, text) => {
    const documents = read(text);
    expect(documents.map(({ object }) => object.kind)).toEqual(["A", "A", "A"]);
    expect(documents[2].locate(["a"]).value.offset).toBeGreaterThan(2 * padding.length);
  });
});
