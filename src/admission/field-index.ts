import { isObject, own } from "../util/json.ts";

/** A step of a pattern: a name after a dot, or anything in brackets. */
const STEP = /\[[^\]]*\]|[^.[]+/g;

const stepsOf = (pattern: string) =>
  (pattern.match(STEP) ?? []).map((step) => (step.startsWith("[") ? step.slice(1, -1) : step));

interface Branch {
  /** The slots of the patterns that end here. */
  readonly slots: number[];
  /** A key that ended in `*` is a prefix, and the empty prefix also stands for the items of a list. */
  readonly steps: { readonly key: string; readonly isPrefix: boolean; readonly next: Branch }[];
}

function follow(branch: Branch, step: string): Branch {
  const isPrefix = step.endsWith("*");
  const key = isPrefix ? step.slice(0, -1) : step;
  const known = branch.steps.find((other) => other.key === key && other.isPrefix === isPrefix);
  if (known) return known.next;
  const next = { slots: [], steps: [] };
  branch.steps.push({ key, isPrefix, next });
  return next;
}

function mark(branch: Branch, value: unknown, present: boolean[]): void {
  if (value === undefined || value === null) return;
  for (const slot of branch.slots) present[slot] = true;
  for (const { key, isPrefix, next } of branch.steps) {
    if (Array.isArray(value)) {
      if (isPrefix && key === "") for (const item of value) mark(next, item, present);
    } else if (!isObject(value)) return;
    else if (!isPrefix) mark(next, own(value, key), present);
    else for (const name in value) if (name.startsWith(key)) mark(next, value[name], present);
  }
}

/** Tells in one walk of an object which of many rules have a field to look at. `Rule.when` gives the patterns. */
export class FieldIndex {
  private readonly root: Branch = { slots: [], steps: [] };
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
