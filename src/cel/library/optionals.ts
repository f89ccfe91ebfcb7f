import { fail } from "../faults.ts";
import type { Meter } from "../meter.ts";
import { A, B, func, type Library, method, type Traits } from "../overload.ts";
import { BOOL, INT, listType, mapType, optionalType } from "../types.ts";
import { Duration, List, Mapping, Optional, show, sizeOf, Timestamp, Uint, type Value, YEAR_1 } from "../values.ts";
import { itemAt } from "./operators.ts";

export const contentOf = (value: Value) =>
  value instanceof Optional ? value.value : fail(`${show(value)} is not an optional`);

function isZero(value: Value): boolean {
  if (value instanceof Uint) return value.value === 0n;
  if (value instanceof Duration) return value.nanos === 0n;
  if (value instanceof Timestamp) return value.nanos === YEAR_1;
  if (value instanceof List || value instanceof Mapping) return value.isZero;
  return !value || (!(value instanceof Optional) && sizeOf(value) === 0);
}

/** `x[?key]`, and any index into an optional. */
function lookUp(container: Value, key: Value): Optional {
  const owner = container instanceof Optional ? container.value : container;
  if (owner instanceof List) return new Optional(itemAt(owner, key));
  return new Optional(owner instanceof Mapping ? owner.find(key) : undefined);
}

function unwrap(list: List, meter: Meter): List {
  meter.allocate(list.size);
  return List.of(Array.from(list.items(meter), contentOf).filter((item) => item !== undefined));
}

function value({ value: content }: Optional): Value {
  return content === undefined ? fail("the optional is empty") : content;
}

export const optionals: Library = () => {
  const [list, map, optional] = [listType(A), mapType(B, A), optionalType(A)];
  const byIndex: Traits = { lenient: true };
  const charge = () => 0;
  return [
    func("[?]", [list, INT], optional, lookUp, byIndex),
    func("[?]", [map, B], optional, lookUp),
    ...["[]", "[?]"].flatMap((name) => [
      func(name, [optionalType(list), INT], optional, lookUp, byIndex),
      func(name, [optionalType(map), B], optional, lookUp),
    ]),
    func("optional.of", [A], optional, (content) => new Optional(content)),
    func("optional.ofNonZeroValue", [A], optional, (content) => new Optional(isZero(content) ? undefined : content)),
    func("optional.none", [], optional, () => new Optional()),
    method("hasValue", [optional], BOOL, (given) => given.value !== undefined),
    method("value", [optional], A, value),
    method("or", [optional, optional], optional, (_, other) => other, {
      charge,
      decide: (first) => (contentOf(first) === undefined ? undefined : first),
    }),
    method("orValue", [optional, A], A, (_, other) => other, { charge, decide: contentOf }),
    method("first", [list], optional, (items) => lookUp(items, 0n), { since: 33 }),
    method("last", [list], optional, (items) => lookUp(items, BigInt(items.size - 1)), { since: 33 }),
    func("optional.unwrap", [listType(optional)], list, unwrap, { since: 33 }),
    method("unwrapOpt", [listType(optional)], list, unwrap, { since: 33 }),
  ];
};
