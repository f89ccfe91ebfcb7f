import type { Path } from "../field/path.ts";
import { type Advice, type Problem, quote, unknownField } from "../field/problem.ts";
import { didYouMean, Suggestion } from "../field/suggest.ts";
import { type JsonObject, own } from "../util/json.ts";
import { memoize } from "../util/lazy.ts";
import type { Node } from "./node.ts";
import type { Schema } from "./schema.ts";
import type { Walk } from "./walk.ts";

/** Keeps a walk linear when many unknown fields meet a very wide schema. */
const MAX_SEARCHED = 200;

const fieldsOf = memoize((schema: Schema) => Object.keys(schema.properties ?? {}).slice(0, MAX_SEARCHED));

const declares = (schema: Schema | undefined, key: string) => own(schema?.properties, key) !== undefined;

/** The nearest object above the one that holds the path's last key. */
function enclosing(root: Node, path: Path): Schema | undefined {
  const holder = path.slice(0, -1).findLastIndex((step) => typeof step === "string");
  if (holder < 0) return undefined;
  return path.slice(0, holder).reduce<Node | undefined>((node, step) => node?.child(step), root)?.schema;
}

/** For each field that is declared further down, the way to the first object that has it. */
function waysDown(schema: Schema, fieldsIn: (inner: Schema) => Iterable<[string, string]>): Map<string, string> {
  const ways = new Map<string, string>();
  for (const [name, child] of Object.entries(schema.properties ?? {})) {
    const [inner, step] = child.items ? [child.items, `${name}[]`] : [child, name];
    for (const [key, rest] of fieldsIn(inner)) if (!ways.has(key)) ways.set(key, rest ? `${step}.${rest}` : step);
  }
  return ways;
}

const oneLevelDown = memoize((schema: Schema) => waysDown(schema, (inner) => fieldsOf(inner).map((key) => [key, ""])));
const twoLevelsDown = memoize((schema: Schema) => waysDown(schema, oneLevelDown));

function advise(root: Node, path: Path, { schema, type }: Node, holder: JsonObject): Advice {
  const key = String(path.at(-1));
  const lowered = key.toLowerCase();
  const belongsAbove = declares(enclosing(root, path), key);
  const [recased, ...others] = fieldsOf(schema).filter((field) => field.toLowerCase() === lowered);
  if (recased !== undefined) {
    // As it is spelt, it may be a field of another level.
    const mayBeMisplaced = belongsAbove || oneLevelDown(schema).has(key);
    const isCertain = others.length === 0 && !mayBeMisplaced && !Object.hasOwn(holder, recased);
    const fix = isCertain ? ({ replace: "key", text: JSON.stringify(recased) } as const) : undefined;
    return { help: new Suggestion(key, recased), fix };
  }
  if (belongsAbove) return { help: "it belongs one level up: indent it less" };
  if (type !== "object") return { help: "no map belongs here" };
  const under = (way: string | undefined) => way && `it belongs under \`${way}\``;
  return {
    help:
      under(oneLevelDown(schema).get(key)) ??
      didYouMean(key, fieldsOf(schema)) ??
      under(twoLevelsDown(schema).get(key)),
  };
}

/** The key that the walk is at, which `node` does not declare, with what was probably meant. */
export function unknown(walk: Walk, root: Node, node: Node | undefined, holder: JsonObject): Problem {
  const message = `unknown field ${quote(walk.steps.at(-1))}`;
  return unknownField(walk, message, node && advise(root, walk.steps, node, holder));
}
