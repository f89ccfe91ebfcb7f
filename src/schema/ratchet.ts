import type { Path, Step } from "../field/path.ts";
import { equal, isObject, type Json, type JsonObject, own } from "../util/json.ts";
import { type Node, nodeOf } from "./node.ts";
import type { Schema } from "./schema.ts";

/** A value of an update, and the stored value that it replaces. Each answer is worked out once. */
export class Pair {
  readonly old: Json;
  private readonly value: Json;
  private readonly node: Node;
  private children: Map<Step, Pair | undefined> | undefined;
  private oldItems: Map<string, Json> | undefined;
  private isSame: boolean | undefined;

  private constructor(node: Node, value: Json, old: Json, isSame?: boolean) {
    this.node = node;
    this.value = value;
    this.old = old;
    this.isSame = isSame;
  }

  /** The roots are always paired and never unchanged, since no schema declares all of `metadata`. */
  static ofRoots(schema: Schema, value: Json, old: Json): Pair {
    return new Pair(nodeOf(schema), value, old, false);
  }

  /** Declared properties and map entries pair by key, and the items of a map list if all their keys are scalars. */
  child(step: Step): Pair | undefined {
    this.children ??= new Map();
    if (!this.children.has(step)) this.children.set(step, this.pair(step));
    return this.children.get(step);
  }

  get unchanged(): boolean {
    this.isSame ??= this.compare();
    return this.isSame;
  }

  /** Whether the field at the path is an unchanged pair or, if it is not paired, its nearest paired ancestor is. */
  unchangedAt(path: Path): boolean {
    let pair: Pair = this;
    for (const step of path) {
      const child = pair.child(step);
      if (child === undefined) break;
      pair = child;
    }
    return pair.unchanged;
  }

  private pair(step: Step): Pair | undefined {
    const node = this.node.child(step);
    const [value, old] = typeof step === "number" ? this.itemsAt(step) : this.entriesAt(step);
    return node && value !== undefined && old !== undefined ? new Pair(node, value, old) : undefined;
  }

  private entriesAt(key: string): (Json | undefined)[] {
    return isObject(this.value) && isObject(this.old) ? [own(this.value, key), own(this.old, key)] : [];
  }

  private itemsAt(index: number): (Json | undefined)[] {
    const { node, value, old } = this;
    if (node.listType !== "map" || !Array.isArray(value) || !Array.isArray(old)) return [];
    // Reversed, so that the first of two stored items with one key counts.
    this.oldItems ??= new Map(old.toReversed().map((item) => [node.identify(item), item]));
    const item = value[index];
    const hasKey = (key: string) => isObject(item) && typeof (own(item, key) ?? null) !== "object";
    const isKeyed = item !== undefined && node.schema["x-kubernetes-list-map-keys"]?.every(hasKey);
    return isKeyed ? [item, this.oldItems.get(node.identify(item))] : [];
  }

  private compare(): boolean {
    const { value, old } = this;
    if (isObject(value) && isObject(old)) {
      const keys = Object.keys(value);
      return keys.length === Object.keys(old).length && keys.every((key) => this.child(key)?.unchanged);
    }
    if (this.node.listType !== "map" || !Array.isArray(value) || !Array.isArray(old)) return equal(value, old);
    return value.length === old.length && value.every((_, index) => this.child(index)?.unchanged);
  }
}

const lastAsked = new WeakMap<JsonObject, { readonly schema: Schema; readonly roots: Pair }>();

/** `Pair.unchangedAt`, for callers that keep no pair. Answers are kept, so neither object may be edited afterwards. */
export function isUnchanged(schema: Schema, object: JsonObject, old: JsonObject | undefined, path: Path): boolean {
  if (old === undefined) return false;
  let asked = lastAsked.get(object);
  if (asked?.schema !== schema || asked.roots.old !== old) {
    asked = { schema, roots: Pair.ofRoots(schema, object, old) };
    lastAsked.set(object, asked);
  }
  return asked.roots.unchangedAt(path);
}
