// Server-side apply fills a built-in kind's Go structures without a JSON decoder, and so without its check of ranges.
import type { Path } from "../../field/path.ts";
import { asWarning, invalid, type Problem } from "../../field/problem.ts";
import { isObject, type Json, put } from "../../util/json.ts";
import { isInt32, isInteger, type Node } from "../node.ts";

/** Cuts each integer that overflows its 32 bits down to them, in place, and says so. */
export function* narrowIntegers(holder: Json, node: Node | undefined, path: Path = []): Iterable<Problem> {
  if (!node || typeof holder !== "object" || holder === null) return;
  for (const [step, value] of Array.isArray(holder) ? holder.entries() : Object.entries(holder)) {
    const child = node.child(step);
    if (typeof value === "object") yield* narrowIntegers(value, child, [...path, step]);
    if (child?.type !== "integer" || child.format !== "int32" || !isInteger(value) || isInt32(value)) continue;
    const kept = Number(BigInt.asIntN(32, BigInt(value)));
    if (isObject(holder)) put(holder, String(step), kept);
    else holder[Number(step)] = kept;
    const message = `${value} does not fit in 32 bits, so server-side apply takes it for ${kept}`;
    yield asWarning(invalid({ path: [...path, step] }, message, { help: "2147483647 is the most" }));
  }
}
