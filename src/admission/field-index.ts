import { isObject } from "../util/json.ts";

/** A step of a pattern: a name after a dot, or anything in brackets. */
const STEP = /\[[^\]]*\]|[^.[]+/g;

const stepsOf = (pattern: string) =>
  (pattern.match(STEP) ?? []).map((step) => (step.startsWith("[") ? step.slice(1, -1) : step));

interface Branch {
  /** The slots of the patterns that end here. */
  readonly slots: number[];
  readonly byKey: Map<string, Branch>;
  /** A key that ended in `*` is a prefix, and the empty prefix also stands for the items of a list. */
  readonly byPrefix: { readonly prefix: string; readonly next: Branch }[];
}

const newBranch = (): Branch => ({ slots: [], byKey: new Map(), byPrefix: [] });

function follow({ byKey, byPrefix }: Branch, step: string): Branch {
  const prefix = step.endsWith("*") ? step.slice(0, -1) : undefined;
  const known = prefix === undefined ? byKey.get(step) : byPrefix.find((other) => other.prefix === prefix)?.next;
  if (known) return known;
  const next = newBranch();
  if (prefix === undefined) byKey.set(step, next);
  else byPrefix.push({ prefix, next });
  return next;
}

/** It goes by the object's keys, which are far fewer than those that some rule asks for. */
function mark({ slots, byKey, byPrefix }: Branch, value: unknown, present: boolean[]): void {
  if (value === undefined || value === null) return;
  for (const slot of slots) present[slot] = true;
  if (Array.isArray(value)) {
    for (const { prefix, next } of byPrefix) if (prefix === "") for (const item of value) mark(next, item, present);
  } else if (isObject(value) && byKey.size + byPrefix.length > 0) {
    for (const key in value) {
      const named = byKey.get(key);
      if (named) mark(named, value[key], present);
      for (const { prefix, next } of byPrefix) if (key.startsWith(prefix)) mark(next, value[key], present);
    }
  }
}

/** Tells in one walk of an object which of many rules have a field to look at. `Rule.when` gives the patterns. */
export class FieldIndex {
  private readonly root = newBranch();
  /** By slot. */
  private readonly patterns: (() => readonly string[])[] = [];
  /** One for each slot that is in the tree. */
  private readonly nothing: boolean[] = [];

  /** Gives the slot that says whether any of these fields is present. They are asked for at the first walk. */
  add(patterns: () => readonly string[]): number {
    return this.patterns.push(patterns) - 1;
  }

  presentIn(object: unknown, old: unknown): readonly boolean[] {
    while (this.nothing.length < this.patterns.length) this.indexNext();
    const present = this.nothing.slice();
    mark(this.root, object, present);
    mark(this.root, old, present);
    return present;
  }

  private indexNext(): void {
    const slot = this.nothing.push(false) - 1;
    for (const pattern of this.patterns[slot]?.() ?? []) stepsOf(pattern).reduce(follow, this.root).slots.push(slot);
  }
}
