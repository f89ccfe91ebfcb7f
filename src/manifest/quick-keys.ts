// The keys of maps, for the quick reader. Manifests repeat a few hundred, and V8 must look each new string up in its
// own table before it can name a property. One that has served before is spared that.
import { asKey, resolveNonString } from "./scalars.ts";

const SLOTS = 2048;
const LONGEST_KEPT = 64;
const kept: string[] = new Array(SLOTS).fill("");

function isAt(text: string, start: number, end: number, key: string): boolean {
  if (key.length !== end - start) return false;
  for (let i = 0; i < key.length; i++) if (key.charCodeAt(i) !== text.charCodeAt(start + i)) return false;
  return true;
}

/** What a key without quotes stands for; `undefined` if kubectl refuses it. */
export function keyAt(text: string, start: number, end: number): string | undefined {
  const middle = text.charCodeAt((start + end) >> 1);
  const slot = (((text.charCodeAt(start) * 31 + middle) * 31 + text.charCodeAt(end - 1)) * 31 + end - start) % SLOTS;
  const known = kept[slot] ?? "";
  if (isAt(text, start, end, known)) return known;
  const key = text.slice(start, end);
  const scalar = resolveNonString(key);
  if (scalar !== undefined) return asKey(scalar);
  // V8's own copy, which unlike a slice does not keep the whole text alive.
  if (key.length <= LONGEST_KEPT) kept[slot] = Object.keys({ [key]: true })[0] ?? "";
  return key;
}
