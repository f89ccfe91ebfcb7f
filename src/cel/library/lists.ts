import { fail } from "../faults.ts";
import type { Meter } from "../meter.ts";
import { A, type Library, method, scan, type Traits } from "../overload.ts";
import { BOOL, DOUBLE, DURATION, DYN, elementOf, INT, listType, type Type, UINT } from "../types.ts";
import { compare, Duration, equals, int64, List, Mapping, show, Uint, type Value } from "../values.ts";
import { ORDERED_TYPES } from "./operators.ts";

/** What the API server charges for one pass over a value. */
function traversal(value: Value, meter: Meter): number {
  if (typeof value === "string" || value instanceof Uint8Array) {
    meter.work(value.length / 64);
    return Math.floor(Buffer.byteLength(value) * 0.1);
  }
  let cost = 0;
  if (value instanceof List) for (const item of value.items(meter)) cost += traversal(item, meter);
  else if (value instanceof Mapping) {
    meter.work(value.size);
    for (const key of value.keys()) cost += traversal(key, meter) + traversal(value.get(key), meter);
  } else cost = 1;
  return cost;
}

const traverses: Traits = {
  charge: ([list = null], meter) => traversal(list, meter),
  estimate({ type, size, itemSize }) {
    const item = elementOf(type)?.name;
    if (item === undefined) return { cost: scan(size) };
    return { cost: size * (item === "string" || item === "bytes" ? 1 + scan(itemSize) : 1) };
  },
};

function isSorted(list: List): boolean {
  for (let index = 1; index < list.size; index++) if (compare(list.at(index - 1), list.at(index)) > 0) return false;
  return true;
}

function extreme(list: List, direction: -1 | 1): Value {
  let best = list.size > 0 ? list.at(0) : fail("an empty list has no least or greatest item");
  for (let index = 1; index < list.size; index++)
    if (compare(list.at(index), best) === direction) best = list.at(index);
  return best;
}

function add(a: Value, b: Value): Value {
  if (typeof a === "bigint" && typeof b === "bigint") return int64(a + b);
  if (typeof a === "number" && typeof b === "number") return a + b;
  if (a instanceof Uint && b instanceof Uint) return new Uint(a.value + b.value);
  if (a instanceof Duration && b instanceof Duration) return new Duration(a.nanos + b.nanos);
  return fail(`${show(a)} and ${show(b)} cannot be added`);
}

function sum(list: List, zero: Value): Value {
  let total = list.size > 0 ? list.at(0) : zero;
  for (let index = 1; index < list.size; index++) total = add(total, list.at(index));
  return total;
}

function lastIndexOf(list: List, value: Value, meter: Meter): bigint {
  let index = list.size - 1;
  while (index >= 0 && !equals(list.at(index), value, meter)) index--;
  return BigInt(index);
}

/** Anything but a list includes only itself. */
const includes = (whole: Value, value: Value, meter: Meter) =>
  whole instanceof List ? whole.indexOf(value, meter) >= 0 : equals(whole, value, meter);

export const lists: Library = () => {
  const zeros: [Type, Value][] = [
    [INT, 0n],
    [UINT, new Uint(0n)],
    [DOUBLE, 0],
    [DURATION, new Duration(0n)],
  ];
  return [
    ...ORDERED_TYPES.flatMap((type) => [
      method("isSorted", [listType(type)], BOOL, isSorted, traverses),
      method("min", [listType(type)], type, (list) => extreme(list, -1), traverses),
      method("max", [listType(type)], type, (list) => extreme(list, 1), traverses),
    ]),
    ...zeros.map(([type, zero]) => method("sum", [listType(type)], type, (list) => sum(list, zero), traverses)),
    method("indexOf", [listType(A), A], INT, (list, value, meter) => BigInt(list.indexOf(value, meter)), traverses),
    method("lastIndexOf", [listType(A), A], INT, lastIndexOf, traverses),
    method("includes", [DYN, DYN], BOOL, includes, { ...traverses, since: 38 }),
  ];
};
