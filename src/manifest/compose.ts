// js-yaml builds values, and tells a listener where each begins and ends. Our listener makes a node of each value
// and puts the node's number in its place, so that js-yaml's lists and maps say which nodes they hold.
import { FAILSAFE_SCHEMA, load, type State, Type, YAMLException } from "js-yaml";
import { isObject } from "../util/json.ts";
import { lazy } from "../util/lazy.ts";
import { fillEmptyItems, mask, unmask } from "./dialect.ts";
import { ReadError } from "./fault.ts";
import { MAX_ALIASED, MAX_NESTING_DEPTH, MAX_VALUES, tooAliased, tooDeep, tooManyValues } from "./limits.ts";
import type { Entry, Node, ScalarNode } from "./node.ts";
import { explain, unknownAliasFault } from "./syntax.ts";
import { between, endOf, isBlank, skipBlanks } from "./text.ts";

declare module "js-yaml" {
  interface LoadOptions {
    maxDepth?: number;
  }
  interface State {
    tag: string | null;
    anchor: string | null;
    anchorMap: Record<string, unknown>;
  }
}

const anyTag = lazy(() =>
  FAILSAFE_SCHEMA.extend(
    (["scalar", "sequence", "mapping"] as const).map((kind) => new Type("", { kind, multi: true })),
  ),
);

const STYLES: Readonly<Record<string, ScalarNode["style"]>> = {
  "'": "single",
  '"': "double",
  "|": "literal",
  ">": "folded",
};
const PROPERTY = /[&!][^\s,[\]{}]*/y;
const ANCHOR_NAME = /^[\w-]+$/;
const ALIAS = /\*[^\s,:[\]{}]*/y;

/** A node that is being read. */
interface Frame {
  readonly opened: number;
  readonly nodesBefore: number;
  readonly aliasedBefore: number;
  readonly aliasedValuesBefore: number;
  /** Levels below it, through aliases too. */
  height: number;
}

/** The tree of a text that holds one document. Throws a `ReadError`. */
export function compose(text: string): Node {
  const composer = new Composer(text);
  try {
    const root = load(composer.filled, {
      schema: anyTag(),
      maxDepth: MAX_NESTING_DEPTH,
      listener: (event, state) => (event === "open" ? composer.open(state) : composer.close(state)),
    });
    return composer.nodeOf(root, 0);
  } catch (cause) {
    throw cause instanceof YAMLException ? composer.explain(cause) : cause;
  }
}

class Composer {
  /** What js-yaml reads. */
  readonly filled: string;
  readonly #offsetOf: (position: number) => number;
  readonly #masked: string;
  readonly #text: string;
  readonly #hidesAnything: boolean;
  readonly #nodes: Node[] = [];
  readonly #frames: Frame[] = [];
  /** What an alias of an anchored node adds, by the node's number. */
  readonly #costs = new Map<
    unknown,
    { readonly characters: number; readonly values: number; readonly height: number }
  >();
  #aliased = 0;
  #aliasedValues = 0;

  constructor(text: string) {
    this.#text = text;
    // js-yaml would drop a byte order mark, and count from after it.
    this.#masked = mask(text.replace(/^\ufeff/, " "));
    const { filled, offsetOf } = fillEmptyItems(this.#masked);
    this.filled = filled;
    this.#offsetOf = offsetOf;
    this.#hidesAnything = filled !== text;
  }

  open({ position }: State): void {
    this.#frames.push({
      opened: this.#offsetOf(position),
      nodesBefore: this.#nodes.length,
      aliasedBefore: this.#aliased,
      aliasedValuesBefore: this.#aliasedValues,
      height: 0,
    });
  }

  close(state: State): void {
    const frame = this.#frames.pop();
    if (frame === undefined) return;
    const node = this.#read(state, frame);
    const number = this.#nodes.push(node) - 1;
    if (number + this.#aliasedValues >= MAX_VALUES) throw tooManyValues(0);
    if (state.anchor !== null) {
      if (!ANCHOR_NAME.test(unmask(state.anchor, "plain"))) throw badAnchor(skipBlanks(this.#text, frame.opened));
      state.anchorMap[state.anchor] = number;
      const characters = node.span.length + this.#aliased - frame.aliasedBefore;
      const values = this.#nodes.length - frame.nodesBefore + this.#aliasedValues - frame.aliasedValuesBefore;
      this.#costs.set(number, { characters, values, height: frame.height });
    }
    state.result = number;
    // On `!!merge <<`, as yq writes it, js-yaml would try to merge the value's number.
    if (node.tag === "!!merge") state.tag = null;
    const parent = this.#frames.at(-1);
    if (parent !== undefined) parent.height = Math.max(parent.height, frame.height + 1);
  }

  explain(cause: YAMLException): ReadError {
    const last = this.#nodes.at(-1);
    const lastStart = (last?.alias ?? last?.span)?.offset ?? 0;
    const fault = { reason: cause.reason, position: this.#offsetOf(cause.mark.position) };
    return explain(this.#text, fault, this.#contentStart(this.#frames.at(-1)?.opened ?? 0), lastStart);
  }

  /** The node that js-yaml holds as `held`: its number, a pair in brackets, or nothing where a value is left out. */
  nodeOf(held: unknown, offset: number): Node {
    if (isObject(held)) {
      const entries = this.#entries(held);
      const start = entries[0] === undefined ? offset : placeOf(entries[0].key).offset;
      return { kind: "map", span: between(start, endOfLast(entries.at(-1)?.value, start)), entries };
    }
    const node = typeof held === "number" ? this.#nodes[held] : undefined;
    return node ?? { kind: "scalar", span: between(offset, offset), style: "plain", text: "" };
  }

  #read(state: State, frame: Frame): Node {
    const { result } = state;
    const position = this.#offsetOf(state.position);
    const anchor = state.anchor ?? undefined;
    const tag = state.tag === null || state.tag === "?" ? undefined : state.tag.replace("tag:yaml.org,2002:", "!!");
    if (typeof result === "number" && result >= frame.nodesBefore) {
      // js-yaml read it as the first key of a map, and then found no colon.
      const inner = this.nodeOf(result, position);
      return anchor === undefined && tag === undefined ? inner : { ...inner, tag: tag ?? inner.tag, anchor };
    }

    const start = this.#contentStart(frame.opened);
    if (start >= position) return { ...this.nodeOf(null, frame.opened), tag, anchor };
    const first = this.#text.charAt(start);
    if (first === "*" && state.kind !== "mapping") return this.#alias(state, frame, start);
    const isFlow = first === "[" || first === "{";
    if (Array.isArray(result)) {
      const items = this.#items(result, start);
      const end = isFlow ? position : endOfLast(items.at(-1), start + 1);
      return { kind: "list", span: between(start, end), tag, anchor, items };
    }
    if (isObject(result)) {
      const entries = this.#entries(result);
      const end = isFlow ? position : endOfLast(entries.at(-1)?.value, start + 1);
      return { kind: "map", span: between(start, end), tag, anchor, entries };
    }
    let end = Math.min(position, this.#text.length);
    while (end > start && isBlank(this.#text[end - 1])) end--;
    const style = STYLES[first] ?? "plain";
    const content = typeof result === "string" ? result : "";
    const text = this.#hidesAnything ? unmask(content, style) : content;
    if (style === "plain" && text === "!!merge <<") {
      return { kind: "scalar", span: between(end - 2, end), tag: "!!merge", anchor, style, text: "<<" };
    }
    return { kind: "scalar", span: between(start, end), tag, anchor, style, text };
  }

  #items(held: readonly unknown[], start: number): Node[] {
    let dash = start;
    return held.map((item) => {
      const node = this.nodeOf(item, dash + 1);
      dash = skipBlanks(this.#text, endOf(placeOf(node)));
      return node;
    });
  }

  #entries(held: Readonly<Record<string, unknown>>): Entry[] {
    return Object.keys(held).map((number) => {
      const key = this.nodeOf(Number(number), 0);
      return { key, value: this.nodeOf(held[number], endOf(placeOf(key))) };
    });
  }

  #alias(state: State, frame: Frame, start: number): Node {
    ALIAS.lastIndex = start;
    const end = ALIAS.test(this.#text) ? ALIAS.lastIndex : start + 1;
    const number = state.anchorMap[this.#masked.slice(start + 1, end)];
    if (number === undefined) throw unknownAliasFault(start);
    const cost = this.#costs.get(number);
    if (cost === undefined) throw new ReadError(start, "an alias cannot stand inside the value that it names");
    this.#aliased += cost.characters + 1;
    this.#aliasedValues += cost.values;
    frame.height = cost.height;
    if (this.#aliased > MAX_ALIASED) throw tooAliased(start);
    if (this.#frames.length + cost.height > MAX_NESTING_DEPTH) throw tooDeep(start);
    return { ...this.nodeOf(number, start), alias: between(start, end) };
  }

  /** Passes over the blanks, comments, anchor and tag before a node. */
  #contentStart(opened: number): number {
    let at = skipBlanks(this.#masked, opened);
    for (let properties = 0; properties < 2 && (this.#masked[at] === "&" || this.#masked[at] === "!"); properties++) {
      PROPERTY.lastIndex = at;
      PROPERTY.test(this.#masked);
      at = skipBlanks(this.#masked, PROPERTY.lastIndex);
    }
    return at;
  }
}

const placeOf = (node: Node) => node.alias ?? node.span;
const endOfLast = (node: Node | undefined, least: number) => Math.max(least, node ? endOf(placeOf(node)) : 0);

const badAnchor = (offset: number) =>
  new ReadError(offset, "`&` starts an anchor, whose name can hold only letters, digits, `-` and `_`", {
    help: "if this is text, put the value in quotes",
  });
