// Go templates, as far as ApplicationSets use them. What is beyond that is not followed, rather than guessed.
import { valueAt } from "../../field/path.ts";
import { isObject, type JsonObject, own } from "../../util/json.ts";
import { NotBuilt } from "../build/fault.ts";
import { FUNCTIONS, isTruthy, printed, type Value } from "./functions.ts";

const MAX_STEPS = 100_000;
const MAX_LENGTH = 1 << 20;
const MAX_NESTING = 50;

const TOKEN = /"(?:\\.|[^"\\])*"|`[^`]*`|\)(?:\.\w+)*|[(|,]|:=|[^\s()|,"`:]+/g;

type Node = string | { readonly tokens: readonly string[]; readonly body?: Node[]; readonly otherwise?: Node[] };
type Scope = Map<string, Value>;

const unsupported = () => new NotBuilt("has a Go template that usher cannot evaluate");

/** Text, and the tokens of each action. */
function lex(template: string): (string | string[])[] {
  const parts = template.split(/\{\{(.*?)\}\}/s);
  return parts.flatMap((part, index): (string | string[])[] => {
    if (index % 2 === 1) return /^-?\s*\/\*/.test(part) ? [] : [part.replace(/^-\s|\s-$/g, "").match(TOKEN) ?? []];
    const start = /\s-$/.test(parts[index - 1] ?? "") ? part.trimStart() : part;
    return [/^-\s/.test(parts[index + 1] ?? "") ? start.trimEnd() : start];
  });
}

/** Takes parts up to an `else` or an `end`, which it leaves. */
function parse(parts: (string | string[])[], depth = 0): Node[] {
  if (depth > MAX_NESTING) throw unsupported();
  const nodes: Node[] = [];
  for (let part = parts[0]; part !== undefined; part = parts[0]) {
    if (typeof part !== "string" && (part[0] === "else" || part[0] === "end")) break;
    parts.shift();
    if (typeof part === "string") nodes.push(part);
    else nodes.push(["if", "with", "range"].includes(part[0] ?? "") ? block(part, parts, depth) : { tokens: part });
  }
  return nodes;
}

function block(tokens: string[], parts: (string | string[])[], depth: number): Node {
  const body = parse(parts, depth + 1);
  const closing = parts.shift();
  if (!Array.isArray(closing)) throw unsupported();
  if (closing[0] === "end") return { tokens, body };
  if (closing.length > 1) return { tokens, body, otherwise: [block(closing.slice(1), parts, depth + 1)] };
  const otherwise = parse(parts, depth + 1);
  if (parts.shift()?.[0] !== "end") throw unsupported();
  return { tokens, body, otherwise };
}

function literal(token: string): Value {
  if (token.startsWith("`")) return token.slice(1, -1);
  try {
    return token === "nil" ? null : JSON.parse(token);
  } catch {
    throw unsupported();
  }
}

function operand(tokens: string[], scope: Scope, depth: number): Value {
  const token = tokens.shift() ?? "";
  const fieldsOf = (value: Value, chain: string) => valueAt(value, chain.split(".").slice(1).filter(Boolean));
  if (token === "(") return fieldsOf(pipeline(tokens, scope, depth + 1), tokens.shift() ?? "");
  if (/^[.$]/.test(token)) return fieldsOf(scope.get(token.split(".", 1)[0] || "."), token);
  return literal(token);
}

/** Takes tokens up to a closing bracket. */
function pipeline(tokens: string[], scope: Scope, depth = 0): Value {
  if (depth > MAX_NESTING) throw unsupported();
  let piped: Value[] = [];
  do {
    const call = own(FUNCTIONS, tokens[0] ?? "");
    if (call) tokens.shift();
    const values: Value[] = [];
    while (tokens.length > 0 && !/^[|)]/.test(tokens[0] ?? "")) values.push(operand(tokens, scope, depth));
    const args = [...values, ...piped];
    if (!call && args.length !== 1) throw unsupported();
    try {
      piped = [call ? call(...args) : args[0]];
    } catch {
      throw unsupported();
    }
    if (typeof piped[0] === "string" && piped[0].length > MAX_LENGTH) throw unsupported();
  } while (tokens[0] === "|" && tokens.shift());
  return piped[0];
}

/** The variables that an action declares, and its value. */
function evaluate(tokens: readonly string[], scope: Scope): { names: string[]; value: Value } {
  const end = tokens.findIndex((token) => token === ":=" || token === "=");
  // An assignment would have to reach the scope that declared the variable.
  if (tokens[end] === "=") throw unsupported();
  const names = tokens.slice(0, Math.max(0, end)).filter((token) => token !== ",");
  return { names, value: pipeline(tokens.slice(end + 1), scope) };
}

function run(nodes: readonly Node[], outer: Scope, budget: { steps: number }): string {
  const scope = new Map(outer);
  let text = "";
  function write(more: string): void {
    text += more;
    if (--budget.steps < 0 || text.length > MAX_LENGTH) throw unsupported();
  }
  for (const node of nodes) {
    if (typeof node === "string") {
      write(node);
      continue;
    }
    const { tokens, body, otherwise = [] } = node;
    const { names, value } = evaluate(body ? tokens.slice(1) : tokens, scope);
    const inner = (...bound: [string, Value][]) => run(body ?? [], new Map([...scope, ...bound]), budget);
    const [name = "", keyName = ""] = names.toReversed();
    if (!body && name) scope.set(name, value);
    else if (!body) write(printed(value));
    else if (!isTruthy(value)) write(run(otherwise, scope, budget));
    else if (tokens[0] === "if") write(inner([name, value]));
    else if (tokens[0] === "with") write(inner([name, value], [".", value]));
    else {
      const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(isObject(value) ? value : {}).sort();
      for (const [key, item] of entries) write(inner([keyName, key], [name, item], [".", item]));
    }
  }
  return text;
}

export function goTemplate(template: string, parameters: JsonObject): string {
  if (template.length > MAX_LENGTH) throw unsupported();
  const parts = lex(template);
  const nodes = parse(parts);
  if (parts.length > 0) throw unsupported();
  return run(nodes, new Map(["$", "."].map((name) => [name, parameters])), { steps: MAX_STEPS });
}
