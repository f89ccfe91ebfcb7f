// Rules read best as generators and `flatMap` chains, and V8 runs both several times slower than a loop that fills
// an array. So the build rewrites them, and the source stays as it is. A test compares the two on every recorded case.
import { readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import type { Plugin } from "esbuild";
import MagicString from "magic-string";
import { type ArrowFunctionExpression, type Function as Declared, parseSync, type Span, Visitor } from "oxc-parser";

const HELPERS = join(import.meta.dirname, "lower-helpers.ts");

/**
 * Whether a function yields problems, all of which the pipeline collects at once. Any other generator may rely on
 * being lazy. In a pack, one without a declared type has that of its rule.
 */
function yieldsProblems({ generator, async, returnType }: Declared, source: string, inPack: boolean): boolean {
  if (!generator || async) return false;
  return returnType ? source.slice(returnType.start, returnType.end) === ": Iterable<Problem>" : inPack;
}

/** The module, with `function* () { yield a; yield* b; }` made into a function that returns `[a, ...b]`. */
export function lower(path: string, source: string): string {
  const text = new MagicString(source);
  const inPack = path.startsWith(`src${sep}packs${sep}`);
  /** For each function that the walk is in, whether it is rewritten. */
  const enclosing: boolean[] = [];
  let [methodStart, optionalChains] = [0, 0];

  function enter(node: Declared | ArrowFunctionExpression): void {
    const isLowered = node.type !== "ArrowFunctionExpression" && yieldsProblems(node, source, inPack);
    enclosing.push(isLowered);
    if (!isLowered || !node.body) return;
    const star = source.indexOf("*", source.startsWith("function", node.start) ? node.start : methodStart);
    text.update(star, star + 1, " ");
    text.appendLeft(node.body.start + 1, "const $found = [];");
    text.prependRight(node.body.end - 1, "return $found;");
  }
  const leave = () => void enclosing.pop();
  /** A method's `*` stands before its name, where its function has not yet started. */
  function startMethod({ start }: Span): void {
    methodStart = start;
  }

  new Visitor({
    Property: startMethod,
    MethodDefinition: startMethod,
    FunctionDeclaration: enter,
    FunctionExpression: enter,
    ArrowFunctionExpression: enter,
    "FunctionDeclaration:exit": leave,
    "FunctionExpression:exit": leave,
    "ArrowFunctionExpression:exit": leave,
    ChainExpression: () => void optionalChains++,
    "ChainExpression:exit": () => void optionalChains--,

    YieldExpression({ start, end, delegate }) {
      if (!enclosing.at(-1)) return;
      text.update(start, start + (delegate ? "yield*" : "yield").length, delegate ? "$addAll($found," : "$found.push(");
      text.prependLeft(end, ")");
    },
    ReturnStatement({ start, argument }) {
      if (!enclosing.at(-1)) return;
      text.appendLeft(argument?.end ?? start + "return".length, argument ? ", $found" : " $found");
    },
    CallExpression({ start, callee, arguments: [mapper] }) {
      if (optionalChains > 0 || !mapper || callee.type !== "MemberExpression" || callee.computed) return;
      if (callee.property.name !== "flatMap") return;
      text.appendRight(start, "$flatMap(");
      text.update(source.lastIndexOf(".", callee.property.start), source.indexOf("(", callee.end) + 1, ",");
    },
  }).visit(parseSync(path, source).program);

  const helpers = `import { addAll as $addAll, flatMap as $flatMap } from ${JSON.stringify(HELPERS)};`;
  return text.hasChanged() ? helpers + text.toString() : source;
}

export const lowerIdioms: Plugin = {
  name: "lower-idioms",
  setup(build) {
    build.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: lower(relative(".", path), readFileSync(path, "utf8")),
      loader: "ts",
    }));
  },
};
