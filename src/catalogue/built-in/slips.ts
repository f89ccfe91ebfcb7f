// Tells a slip of the hand from a field or a value that another release of the project has.
import { type Path, valueAt } from "../../field/path.ts";
import type { Finding } from "../../field/problem.ts";
import { editDistance } from "../../field/suggest.ts";
import type { Node } from "../../schema/node.ts";
import { isObject, type Json, type JsonObject, own } from "../../util/json.ts";

/** In a shorter name, two letters make another word. */
const MIN_LENGTH_FOR_TWO_EDITS = 6;
/** `RS256`, `HTTPS` and `GRPC` differ by a letter from other values that are just as real. */
const ACRONYM = /^[A-Z\d]{1,5}$/;

export interface Surroundings {
  readonly root: Node;
  /** As it was written: decoding prunes what is unknown. */
  readonly manifest: JsonObject;
  /** Whether the project uses this word in any of its names. */
  isWord(word: string): boolean;
}

export const wordsIn = (name: string) => name.split(/(?<=[a-z\d])(?=[A-Z])|[-_]/).map((word) => word.toLowerCase());

const digitsIn = (name: string) => name.replace(/\D/g, "");

const nodeAt = (root: Node, path: Path) => path.reduce<Node | undefined>((node, step) => node?.child(step), root);

function isMisspelling(written: string, meant: string, { isWord }: Surroundings): boolean {
  const edits = editDistance(written.toLowerCase(), meant.toLowerCase(), 2);
  if (edits === 0) return true;
  if (edits > (meant.length < MIN_LENGTH_FOR_TWO_EDITS ? 1 : 2) || digitsIn(written) !== digitsIn(meant)) return false;
  // `maxAge` beside `minAge` is a new field. A letter too many or too few hardly ever makes one.
  return (edits === 1 && written.length !== meant.length) || !wordsIn(written).every(isWord);
}

/** Whether the value could be this field's. A later release's `secretRefs` is a list where `secretRef` is a map. */
function fits(value: Json | undefined, node: Node | undefined): boolean {
  if (!node || value === undefined) return false;
  if (value === null || node.type === "any") return true;
  if (Array.isArray(value) && node.items) return value.every((item) => fits(item, node.items));
  if (!isObject(value) || !node.schema.properties || node.preservesUnknown) return node.accepts(value);
  const keys = Object.keys(value);
  return keys.length === 0 || keys.some((key) => node.child(key));
}

/** The maps that are one level of indentation from the one at `path`: the one above, and those just below. */
function neighbours(path: Path, manifest: JsonObject): Path[] {
  const above = path.findLastIndex((step) => typeof step === "string");
  const holder = valueAt(manifest, path);
  const below = Object.entries(isObject(holder) ? holder : {}).map(([key, value]) =>
    Array.isArray(value) ? [...path, key, value.length - 1] : [...path, key],
  );
  return above < 0 ? below : [path.slice(0, above), ...below];
}

/** An unknown field is a slip if its value would fit a free field of nearly that name, or of that name one level away. */
export function isSlipOfField({ path }: Finding, around: Surroundings): boolean {
  const { root, manifest } = around;
  const [holder, key, value] = [path.slice(0, -1), String(path.at(-1)), valueAt(manifest, path)];
  const isFreeAndFits = (place: Path, name: string) => {
    const map = valueAt(manifest, place);
    return !(isObject(map) && own(map, name) !== undefined) && fits(value, nodeAt(root, place)?.property(name));
  };
  const known = Object.keys(nodeAt(root, holder)?.schema.properties ?? {});
  return (
    known.some((name) => isMisspelling(key, name, around) && isFreeAndFits(holder, name)) ||
    neighbours(holder, manifest).some((place) => isFreeAndFits(place, key))
  );
}

export function isSlipOfValue({ suggestion }: Finding, around: Surroundings): boolean {
  if (!suggestion) return false;
  const { written, meant } = suggestion;
  return ACRONYM.test(meant) ? written.toUpperCase() === meant : isMisspelling(written, meant, around);
}
