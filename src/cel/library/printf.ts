import { quote } from "../../field/problem.ts";
import { childrenOf, type Expr } from "../ast.ts";
import { EvalFault, fail } from "../faults.ts";
import type { Meter } from "../meter.ts";
import { type Library, method, scans } from "../overload.ts";
import { DYN, formatType, isOpen, listType, STRING, type Type } from "../types.ts";
import { type List, show, typeNameOf, Uint, type Value } from "../values.ts";
import { asText, fixedPoint, scientific } from "./printed.ts";

interface Clause {
  readonly verb: string;
  readonly precision: number;
}

const CLAUSE = /%%|%(?:\.(\d*))?(.?)/gsu;
const INTEGERS = ["int", "uint"];
const PRINTABLE = [
  ...INTEGERS,
  "double",
  "bool",
  "string",
  "bytes",
  "list",
  "map",
  "null_type",
  "type",
  "google.protobuf.Duration",
  "google.protobuf.Timestamp",
];

/** The types that each verb takes. */
const VERBS = new Map([
  ["s", PRINTABLE],
  ["d", INTEGERS],
  ["o", INTEGERS],
  ["b", [...INTEGERS, "bool"]],
  ["x", [...INTEGERS, "string", "bytes"]],
  ["X", [...INTEGERS, "string", "bytes"]],
  ["f", ["double", "string"]],
  ["e", ["double", "string"]],
]);
const RADIXES: Readonly<Record<string, number>> = { d: 10, o: 8, b: 2, x: 16, X: 16 };

/** Replaces each clause of a template by what `print` makes of it. */
function fill(template: string, count: number, print: (clause: Clause, index: number) => string): string {
  let index = 0;
  return template.replace(CLAUSE, (text, digits: string | undefined, verb: string) => {
    if (text === "%%") return "%";
    if (!VERBS.has(verb) || digits === "") fail(`${quote(text)} is not a clause that \`format\` knows`);
    if (index >= count) fail(`the template has more clauses than its ${count} arguments`);
    return print({ verb, precision: Number(digits ?? 6) }, index++);
  });
}

function checkTakes(verb: string, typeName: string): void {
  if (!VERBS.get(verb)?.includes(typeName)) fail(`\`%${verb}\` does not take a value of type ${quote(typeName)}`);
}

function asDouble(value: Value): number {
  const isDouble = typeof value === "number" || value === "NaN" || value === "Infinity" || value === "-Infinity";
  return isDouble ? Number(value) : fail(`${show(value)} is not a double`);
}

function print({ verb, precision }: Clause, value: Value, meter: Meter): string {
  checkTakes(verb, typeNameOf(value));
  if (verb === "s") return asText(value, meter);
  if (verb === "f") return fixedPoint(asDouble(value), precision, meter);
  if (verb === "e") return scientific(asDouble(value), precision, meter);
  const digits =
    typeof value === "string" || value instanceof Uint8Array
      ? Buffer.from(value).toString("hex")
      : (value instanceof Uint ? value.value : typeof value === "bigint" ? value : Number(value)).toString(
          RADIXES[verb],
        );
  meter.allocate(digits.length);
  return verb === "X" ? digits.toUpperCase() : digits;
}

const format = (template: string, args: List, meter: Meter) =>
  fill(template, args.size, (clause, index) => print(clause, args.at(index), meter));

function checkArgument(verb: string, argument: Expr, typeOf: (expr: Expr) => Type): void {
  const type = typeOf(argument);
  if (!isOpen(type)) checkTakes(verb, type.kind === "object" ? `object ${formatType(type)}` : type.name);
  if (argument.kind !== "list" && argument.kind !== "map") return;
  for (const part of childrenOf(argument)) checkArgument(verb, part, typeOf);
}

function refuse([template, list]: readonly Expr[], typeOf: (expr: Expr) => Type): string | undefined {
  if (template?.kind !== "literal" || typeof template.value !== "string" || list?.kind !== "list") return undefined;
  const args = childrenOf(list);
  let used = 0;
  try {
    fill(template.value, args.length, ({ verb }) => {
      checkArgument(verb, args[used++] ?? list, typeOf);
      return "";
    });
  } catch (thrown) {
    if (thrown instanceof EvalFault) return thrown.message;
    throw thrown;
  }
  return used < args.length ? `the template uses only ${used} of its ${args.length} arguments` : undefined;
}

export const printf: Library = () => [
  method("format", [STRING, listType(DYN)], STRING, format, { ...scans, refuse, refusesSince: 31 }),
];
