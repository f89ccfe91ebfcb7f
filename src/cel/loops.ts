import type { Loop } from "./ast.ts";
import { BuiltMap } from "./built-map.ts";
import { anyIs, asBool, type Code, type Frame } from "./code.ts";
import { fail } from "./faults.ts";
import { sortedByKey } from "./library/list-extension.ts";
import { List, Mapping, show, type Value } from "./values.ts";

export interface LoopParts {
  readonly range: Code;
  /** The slot of the first variable; the second has the next. */
  readonly slot: number;
  readonly test: Code;
  readonly transform: Code;
}

/** One run of a loop: `passes` binds the variables to an item, and tests it. */
interface Run {
  readonly count: number;
  passes(index: number): Value;
}

function start({ second }: Loop, { range, slot, test }: LoopParts, frame: Frame): Run {
  const over = range(frame);
  const { slots, meter } = frame;
  if (!(over instanceof List || over instanceof Mapping)) return fail(`a macro cannot range over ${show(over)}`);
  const keys = over instanceof Mapping ? over.keys() : [];
  meter.charge(1);
  return {
    count: over.size,
    passes(index) {
      meter.work(1);
      if (over instanceof List) {
        slots[slot] = second ? BigInt(index) : over.at(index);
        if (second) slots[slot + 1] = over.at(index);
      } else {
        const key = keys[index] ?? null;
        slots[slot] = key;
        if (second) slots[slot + 1] = over.get(key);
      }
      return test(frame);
    },
  };
}

/** Calls `use` for each item that passes the test, at a cost for each. */
function forEachPassing({ count, passes }: Run, frame: Frame, cost: number, use: () => void): void {
  const mark = frame.reads?.mark ?? 0;
  for (let index = 0; index < count; index++) {
    if (!asBool(passes(index))) continue;
    frame.meter.charge(cost);
    use();
  }
  frame.reads?.generalize(mark);
}

function quantify(run: Run, frame: Frame, decisive: boolean, cost: number): boolean {
  const { meter, reads } = frame;
  const mark = reads?.mark ?? 0;
  let left = run.count;
  const test = (index: number) => {
    left--;
    meter.charge(cost);
    return run.passes(index);
  };
  const found = anyIs(decisive, run.count, test, frame);
  if (!found) reads?.generalize(mark);
  // The API server notices that it may stop only when it comes to the next item.
  if (left > 0) meter.charge(cost - 1);
  return found;
}

function insert(map: BuiltMap, key: Value, value: Value): void {
  if (map.has(key)) fail(`the key ${show(key)} is produced twice`);
  map.set(key, value);
}

const MACROS: Readonly<Record<Loop["macro"], (run: Run, frame: Frame, parts: LoopParts) => Value>> = {
  all: (run, frame) => !quantify(run, frame, false, 3),
  exists: (run, frame) => quantify(run, frame, true, 4),
  existsOne(run, frame) {
    let count = 0;
    forEachPassing(run, frame, 2, () => count++);
    frame.meter.charge(1);
    return count === 1;
  },
  transformList(run, frame, { transform }) {
    const items: Value[] = [];
    forEachPassing(run, frame, 12, () => items.push(transform(frame)));
    return List.of(items);
  },
  sortBy(run, frame, { slot, transform }) {
    const entries: [Value, Value][] = [];
    forEachPassing(run, frame, 12, () => entries.push([transform(frame), frame.slots[slot] ?? null]));
    return sortedByKey(entries, frame.meter);
  },
  transformMap(run, frame, { slot, transform }) {
    const map = new BuiltMap();
    forEachPassing(run, frame, 3, () => insert(map, frame.slots[slot] ?? null, transform(frame)));
    return map;
  },
  transformMapEntry(run, frame, { transform }) {
    const map = new BuiltMap();
    forEachPassing(run, frame, 2, () => {
      const entries = transform(frame);
      if (!(entries instanceof Mapping)) return fail(`${show(entries)} is not a map`);
      frame.meter.allocate(8 * entries.size);
      for (const key of entries.keys()) insert(map, key, entries.get(key));
    });
    return map;
  },
};

export function loopCode(loop: Loop, parts: LoopParts): Code {
  const macro = MACROS[loop.macro];
  return (frame) => macro(start(loop, parts, frame), frame, parts);
}
