// The keys of maps, for the quick reader. Manifests repeat a few hundred, and V8 must look each new string up in its
// own table before it can name a property. One that has served before is spared that.
import { asKey, resolveNonString } from "../scalars.ts";

const PAIRS = 2039;
const MAX_KEPT_LENGTH = 64;
const kept = new Array<{ key: string; codes: Uint16Array } | undefined>(2 * PAIRS).fill(undefined);

function isAt(codes: Uint16Array, start: number, end: number, key: Uint16Array): boolean {
  if (key.length !== end - start) return false;
  for (let i = 0; i < key.length; i++) if (key[i] !== codes[start + i]) return false;
  return true;
}

/** What a key without quotes stands for; `undefined` if kubectl refuses it. `codes` are those of the text. */
export function keyAt(text: string, codes: Uint16Array, start: number, end: number): string | undefined {
  const sample = ((codes[start] ?? 0) * 31 + (codes[(start + end) >> 1] ?? 0)) * 31 + (codes[end - 1] ?? 0);
  // Each key has a pair of slots, so that two common ones do not keep pushing each other out.
  const slot = 2 * ((sample * 31 + end - start) % PAIRS);
  const newer = kept[slot];
  if (newer && isAt(codes, start, end, newer.codes)) return newer.key;
  const older = kept[slot + 1];
  if (older && isAt(codes, start, end, older.codes)) return older.key;
  const written = text.slice(start, end);
  const scalar = resolveNonString(written);
  if (scalar !== undefined) return asKey(scalar);
  if (written.length > MAX_KEPT_LENGTH) return written;
  // V8's own copy, which unlike a slice does not keep the whole text alive.
  const key = Object.keys({ [written]: true })[0] ?? written;
  kept[slot + 1] = newer;
  kept[slot] = { key, codes: codes.slice(start, end) };
  return key;
}
