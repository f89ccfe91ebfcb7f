import { compilePattern, type Pattern } from "../../field/pattern.ts";
import { quote } from "../../field/problem.ts";
import type { Expr } from "../ast.ts";
import { fail, Halt } from "../faults.ts";
import type { Meter } from "../meter.ts";
import { bySize, func, type Library, method, scan } from "../overload.ts";
import { BOOL, INT, listType, STRING } from "../types.ts";
import { List } from "../values.ts";

const notAPattern = (source: string, fault: string) => `${quote(source)} is not an RE2 pattern: ${fault}`;

function patternFor(source: string, text: string, meter: Meter): Pattern {
  const pattern = compilePattern(source);
  const { fault } = pattern;
  if (fault !== undefined) {
    meter.work(1000 + source.length);
    return fail(notAPattern(source, fault));
  }
  // A short pattern can be a long program: `a{1000}`.
  meter.work(pattern.size.instructions * (1 + text.length / 16));
  return pattern;
}

function pastBudget(): never {
  throw new Halt("work");
}

const matches = (text: string, source: string, meter: Meter) =>
  patternFor(source, text, meter).test(text) ?? pastBudget();

function findAll(text: string, source: string, most: bigint, meter: Meter): string[] {
  const matcher = (patternFor(source, text, meter).programFor(text) ?? pastBudget()).matcher(text);
  const found: string[] = [];
  for (let end = -1; (most < 0n || found.length < most) && matcher.find(); end = matcher.end()) {
    // Each search may read on to the end of the text.
    meter.work(10 + (text.length - matcher.end()) / 256);
    // Go drops an empty match that touches the one before it.
    if (matcher.end() !== end) found.push(matcher.group() ?? "");
  }
  return found;
}

function refuse([, source]: readonly Expr[]): string | undefined {
  if (source?.kind !== "literal" || typeof source.value !== "string") return undefined;
  const { fault } = compilePattern(source.value);
  return fault && notAPattern(source.value, fault);
}

export const matchCost = (text: number, pattern: number) => scan(text + 1) * Math.ceil(pattern * 0.25);

export const regex: Library = () => {
  const finds = { ...bySize(matchCost, (text) => text), refuse };
  const found = listType(STRING);
  return [
    method("matches", [STRING, STRING], BOOL, matches, { ...bySize(matchCost), refuse }),
    func("matches", [STRING, STRING], BOOL, matches, { refuse }),
    method("find", [STRING, STRING], STRING, (s, source, meter) => findAll(s, source, 1n, meter)[0] ?? "", finds),
    method("findAll", [STRING, STRING], found, (s, source, meter) => List.of(findAll(s, source, -1n, meter)), finds),
    method("findAll", [STRING, STRING, INT], found, (...args) => List.of(findAll(...args)), finds),
  ];
};
