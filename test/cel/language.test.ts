import { describe, expect, test } from "vitest";
import { CompileFault, EvalFault, Halt } from "../../src/cel/faults.ts";
import { BOOL, INT, recordType, STRING } from "../../src/cel/types.ts";
import { FAILS, HOLDS, REFUSED } from "./expressions.ts";
import { evaluate } from "./support.ts";

for (const source of HOLDS) test(`holds: ${source}`, () => expect(evaluate(source)).toBe(true));
for (const source of FAILS) test(`fails: ${source}`, () => expect(evaluate(source)).toBeInstanceOf(EvalFault));
for (const source of REFUSED) {
  test(`is refused: ${source}`, () => expect(evaluate(source, { results: [BOOL] })).toBeInstanceOf(CompileFault));
}

test.each([
  "[2, 1].sort() == [1, 2] && ['bb', 'a'].sortBy(s, s.size()) == ['a', 'bb'] && [1, 2].reverse() == [2, 1]",
  "[1, 2, 1].distinct() == [1, 2] && [1, 2, 3].slice(1, 2) == [2] && lists.range(2) == [0, 1]",
  "[[1], [2]].flatten() == [1, 2] && [[[1]]].flatten(2) == [1] && [[[1]]].flatten() == [[1]]",
])("the list extension holds: %s", (source) => expect(evaluate(source)).toBe(true));

test("`cel.bind` names a value where the environment has it", () => {
  expect(evaluate("cel.bind(x, 2, cel.bind(y, x * x, x + y))", { binds: true })).toBe(6n);
});

describe("a compile fault has its place and its likely cause", () => {
  const types = { self: recordType("self", { replicas: INT, max__dash__gpus: INT, name: STRING }) };
  test.each([
    ["self.replcas > 0", "replcas", "`replicas`"],
    ["self.max-gpus > 0", "max", "`max__dash__gpus`"],
    ["slef.name == ''", "slef", "`self`"],
    ["self.name.startswith('a')", "startswith", "`startsWith`"],
    ["self.name.length() > 0", "length", "`size`"],
    ["self.name.contains(1)", "contains", "`string.contains(string)`"],
    ["self.name = 'a'", "=", "`==`"],
    ["self.name == null", "==", "has("],
    ["self.replicas == 1.0", "==", "double("],
    ["self.name.matches('\\d')", "\\d", "raw string"],
  ])("%s", (source, place, help) => {
    const { span, help: given } = evaluate(source, { types });
    expect(source.slice(span.offset, span.offset + span.length)).toBe(place);
    expect(String(given)).toContain(help);
  });
});

describe("limits", () => {
  const nested = (depth: number) => `${"(".repeat(depth)}true${")".repeat(depth)}`;
  test.each([
    ["249 brackets", nested(249), true],
    ["a long chain of `&&`", Array(10_000).fill("true").join("&&"), true],
    ["100,000 code points", `'${"😀".repeat(99_994)}'!=''`, true],
  ])("admits %s", (_, source, value) => expect(evaluate(source)).toBe(value));

  test.each([
    ["250 brackets", nested(250)],
    ["40,000 brackets", nested(40_000)],
    ["a long chain of `+`", Array(40_000).fill("1").join("+")],
    ["a long chain of fields", `{}${".a".repeat(40_000)}`],
    ["100,001 code points", `'${"😀".repeat(99_995)}'!=''`],
    ["a type that doubles 40 times", `[1]${".map(a, {a: a})".repeat(40)}`],
  ])("refuses %s", (_, source) => expect(evaluate(source)).toBeInstanceOf(CompileFault));

  const doubled = (start: string, step: string, times = 40) => `[${start}]${`.map(a, ${step})`.repeat(times)}`;
  test.each([
    ["cost", doubled("'a'", "a + a")],
    ["cost", "lists.range(2000).all(a, lists.range(2000).all(b, true)) || true"],
    ["memory", doubled("[1]", "a + a")],
    ["memory", doubled("'aa'", "a.replace('a', a)")],
    ["memory", `'%s'.format(${doubled("[1]", "[a, a]")})`],
    ["memory", `${doubled("dyn(1)", `dyn(${"[".repeat(120)}a${"]".repeat(120)})`, 120)}.all(a, a == a)`],
    ["memory", "'%.999999999f'.format([1.0])"],
    ["work", `${doubled("'a'", "a + a", 21)}[0].matches('a{999}')`],
  ])("halts on %s (%#)", (limit, source) => expect(evaluate(source)).toEqual(new Halt(limit)));

  test("the deadline is asked even inside one comparison", () => {
    let looks = 0;
    const source = `${doubled("[1]", "[a, a]")}.all(a, a == a)`;
    expect(evaluate(source, { deadline: () => ++looks > 5 })).toEqual(new Halt("time"));
  });
});
