import { clone, type Json, type JsonObject, put } from "../util/json.ts";
import { TypedDecoder } from "./decode-typed.ts";
import type { Node } from "./node.ts";
import { unknown } from "./unknown.ts";

/** Which undeclared keys stay: none, those of this node, or those at any depth. */
type Kept = "none" | "here" | "all";

/** Prunes a value, drops its nulls and applies its defaults, in one pass. Only `metadata` is typed. */
export class CustomDecoder extends TypedDecoder {
  /** Off to see a value as it is written. */
  appliesDefaults = true;
  /** False once it has met a null, a 64-bit integer or a value of the wrong type. */
  isWellTyped = true;

  decodeRoot(object: JsonObject, hasMetadata: boolean): void {
    if (hasMetadata) this.readMetadata(object);
    else if (object.metadata !== undefined) this.isWellTyped = false;
    const isKnown = (key: string) => key === "apiVersion" || key === "kind" || (hasMetadata && key === "metadata");
    this.decodeObject(object, this.root, this.root.preservesUnknown ? "here" : "none", isKnown);
  }

  decode(value: Json, node: Node | undefined, inherited: Kept = "none"): void {
    if (node && (typeof value === "bigint" || !node.accepts(value))) this.isWellTyped = false;
    if (typeof value !== "object" || value === null || (node === undefined && inherited !== "none")) return;
    const kept = inherited === "none" && node?.preservesUnknown ? "here" : inherited;
    if (Array.isArray(value)) this.decodeItems(value, node?.items, kept);
    else if (!node?.isResource) this.decodeObject(value, node, kept, undefined);
    else {
      this.readMetadata(value);
      this.decodeObject(value, node, kept, (key) => key === "apiVersion" || key === "kind" || key === "metadata");
    }
  }

  private decodeItems(list: Json[], node: Node | undefined, kept: Kept): void {
    for (let index = 0; index < list.length; index++) {
      const item = list[index] ?? null;
      this.steps.push(index);
      if (item === null) this.isWellTyped = false;
      if (item !== null) this.decode(item, node, kept);
      else if (node && !node.nullable) list[index] = this.defaultOf(node, kept) ?? null;
      this.steps.pop();
    }
  }

  private decodeObject(
    object: JsonObject,
    node: Node | undefined,
    kept: Kept,
    isKnown: ((key: string) => boolean) | undefined,
  ): void {
    for (const key in object) {
      const child = node?.child(key);
      const below = kept === "all" || isKnown?.(key) ? "all" : "none";
      const value = object[key] ?? null;
      this.steps.push(key);
      if (value === null) this.isWellTyped = false;
      if (child === undefined && !node?.isMap) {
        if (kept === "none" && below === "none") {
          this.reportUnknown(unknown(this, this.root, node, object));
          delete object[key];
        }
      } else if (value !== null) this.decode(value, child, below);
      else if (child && !child.nullable) this.fill(object, key, child, below);
      this.steps.pop();
    }
    for (const key of node?.defaulted ?? []) {
      const child = Object.hasOwn(object, key) ? undefined : node?.property(key);
      if (child) this.fill(object, key, child, kept === "all" || isKnown?.(key) ? "all" : "none");
    }
  }

  private fill(object: JsonObject, key: string, node: Node, kept: Kept): void {
    const value = this.defaultOf(node, kept);
    if (value !== undefined) put(object, key, value);
    else if (this.appliesDefaults) delete object[key];
  }

  private defaultOf(node: Node, kept: Kept): Json | undefined {
    if (!this.appliesDefaults) return undefined;
    const value = clone(node.default);
    if (value === undefined) return undefined;
    // What is wrong in a default is the CRD's fault, and the API server prunes it silently.
    const found = this.findings.length;
    this.decode(value, node, kept);
    this.findings.length = found;
    return value;
  }
}
