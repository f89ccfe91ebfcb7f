// From YAML nodes to values, as the scheduler's decoder goes about it.

import { quote, type Span } from "../../../field/problem.ts";
import { attempt, ReadError } from "../../../manifest/fault.ts";
import { endOf } from "../../../manifest/text.ts";
import { isMergeKey, type MapNode, type Node, resolveScalar, type ScalarNode } from "../../../manifest/tree.ts";
import { mergedMaps } from "../../../manifest/values.ts";
import type { Written, WrittenEntry } from "../../../settings/written.ts";
import { type Observation, REFUSES } from "../observation.ts";

/** Keys and list items, with aliases expanded. A file that sets every argument has a few hundred. */
export const MAX_VALUES = 10_000;

export interface Pair {
  readonly key: ScalarNode;
  readonly value: Node;
  /** The place of the key. */
  readonly at: Span;
}

export const placeOf = (node: Node): Span => node.alias ?? node.span;

export const isNull = (node: Node) => node.kind === "scalar" && resolveScalar(node)?.type === "null";

export const unreadable = ({ offset, message, help, isLimit }: ReadError): Observation => ({
  subject: "syntax",
  at: { offset, length: 1 },
  message: isLimit ? message : `${message}: ${REFUSES}`,
  help,
});

/** Equal for keys that Go takes for the same: `1` and `0x1`, but not `"1"`. */
const identityOf = (key: Written) => `${key.type}:${"value" in key ? key.value : ""}`;

export class NodeReader {
  readonly observations: Observation[] = [];
  private readonly text: string;
  private values = 0;
  /** The maps and lists with an anchor that have been entered. An alias shares all that they hold. */
  private readonly anchored = new Set<Span>();

  constructor(text: string) {
    this.text = text;
  }

  /** Throws a `ReadError` once the configuration is past the limit. */
  count(children: readonly unknown[], parent: Node): void {
    if (parent.anchor) this.anchored.add(parent.span);
    this.values += children.length;
    if (this.values <= MAX_VALUES) return;
    const message = `the configuration has more than the limit of ${MAX_VALUES} values`;
    throw new ReadError(placeOf(parent).offset, message, { isLimit: true });
  }

  /** A map's pairs in the order in which they are applied, with repeats, and with `<<` expanded where it stands. */
  pairs(map: MapNode): Pair[] {
    this.count(map.entries, map);
    const seen = new Set<string>();
    return map.entries.flatMap(({ key, value }) => {
      const at = placeOf(key);
      if (isMergeKey(key)) return this.merged(value);
      if (key.kind !== "scalar") return this.refuse(new ReadError(at.offset, `a ${key.kind} cannot be a key`));
      const identity = identityOf(this.written(key, at));
      if (seen.has(identity)) this.repeated(key.text, at);
      seen.add(identity);
      return [{ key, value, at }];
    });
  }

  /** A value of any type. `at` is its key, or its list item. */
  written(node: Node, at: Span): Written {
    const origin = { at, span: this.replaceable(node) };
    if (node.kind === "list") {
      this.count(node.items, node);
      return { ...origin, type: "list", items: node.items.map((item) => this.written(item, placeOf(item))) };
    }
    if (node.kind === "map") {
      const entries = new Map<string, WrittenEntry>();
      for (const pair of this.pairs(node)) {
        const key = this.written(pair.key, pair.at);
        entries.set(identityOf(key), { key, value: this.written(pair.value, pair.at) });
      }
      return { ...origin, type: "map", entries: [...entries.values()] };
    }
    const scalar = resolveScalar(node);
    const spelt = { ...origin, spelling: node.text };
    if (!scalar) {
      const culprit: Written = { ...spelt, type: "null" };
      const error = new ReadError(node.span.offset, `the value does not fit its tag ${quote(node.tag)}`);
      this.observations.push({ ...unreadable(error), culprit });
      return culprit;
    }
    if (scalar.type === "int") return { ...spelt, type: "integer", value: BigInt(scalar.value) };
    if (scalar.type === "bool") return { ...spelt, type: "boolean", value: scalar.value };
    return scalar.type === "null" ? { ...spelt, type: "null" } : { ...spelt, ...scalar };
  }

  /** The node's span, if a one-line value can take its place and change nothing else. */
  replaceable(node: Node): Span | undefined {
    const { span, alias, anchor, tag } = node;
    if (alias || anchor || tag || span.length === 0) return undefined;
    for (const shared of this.anchored)
      if (span.offset >= shared.offset && span.offset < endOf(shared)) return undefined;
    const first = this.text.charAt(span.offset);
    return (node.kind === "scalar" ? !"|>".includes(first) : "[{".includes(first)) ? span : undefined;
  }

  private merged(value: Node): Pair[] {
    const sources = attempt(() => mergedMaps(value));
    return sources instanceof ReadError ? this.refuse(sources) : sources.toReversed().flatMap((map) => this.pairs(map));
  }

  private refuse(error: ReadError): [] {
    this.observations.push(unreadable(error));
    return [];
  }

  private repeated(key: string, at: Span): void {
    const outcome = key === "arguments" || key === "metrics" ? "the later is merged in" : "the later one wins";
    this.observations.push({
      subject: "repeated-key",
      reason: "DuplicateField",
      at,
      message: `the key ${quote(key)} is repeated: ${outcome}`,
      help: key === "name" ? "if another entry starts here, put `- ` before it" : "remove one of them",
    });
  }
}
