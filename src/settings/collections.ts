import type { Path } from "../field/path.ts";
import { put } from "../util/json.ts";
import { Reading, read, type Setting, UNDECLARED } from "./reading.ts";
import { describe, spellingOf, type WrittenEntry } from "./written.ts";

/** A field that is `undefined` is not declared: the way to leave out what one release lacks. */
export type Fields = Readonly<Record<string, Setting | undefined>>;

type ValueOf<S> = S extends Setting<infer T> ? T : undefined;
export type Values<F extends Fields> = { readonly [K in keyof F]: ValueOf<F[K]> };

interface StructureOptions {
  /** Keys match fields in any letter case. Of several, the one with a capital initial wins. */
  readonly anyCase?: boolean;
  /** The setting for a key that the user chooses, such as `weight.NAME`. */
  others?(key: string): Setting | undefined;
}

/** A bad item gives its default. One that has none, or is not the list or map that it should be, is left out. */
function isKept<T>(part: Reading<T>): part is Reading<NonNullable<T>> {
  return part.value !== undefined && !(part.fault?.kind === "mistyped" && typeof part.value === "object");
}

export function list<T>(
  item: Setting<T>,
  options: { readonly default?: readonly NonNullable<T>[] } = {},
): Setting<readonly NonNullable<T>[]> {
  return {
    expects: "a list",
    default: options.default ?? [],
    take(written, path) {
      if (written.type !== "list") return undefined;
      const parts = written.items.map((each, index) => read(item, each, [...path, index]));
      return { value: parts.filter(isKept).map(({ value }) => value), parts };
    },
  };
}

function readEntry<T>(item: Setting<T>, { key, value }: WrittenEntry, parent: Path): Reading<T> {
  const path = [...parent, spellingOf(key)];
  if (key.type === "string") return read(item, value, path);
  const complaint = `must have text as its key, not ${describe(key)}`;
  return new Reading(item, path, value, { value: item.default, fault: { kind: "mistyped", complaint } });
}

/** A map whose keys the user chooses. */
export function map<T>(
  item: Setting<T>,
  options: { readonly default?: Readonly<Record<string, NonNullable<T>>> } = {},
): Setting<Readonly<Record<string, NonNullable<T>>>> {
  return {
    expects: "a map",
    default: options.default ?? {},
    take(written, path) {
      if (written.type !== "map") return undefined;
      const parts = written.entries.map((entry) => readEntry(item, entry, path));
      const value: Record<string, NonNullable<T>> = {};
      for (const part of parts.filter(isKept)) put(value, part.key, part.value);
      return { value, parts };
    },
  };
}

/** The entry that each field gets. */
function match(names: readonly string[], entries: readonly WrittenEntry[], anyCase: boolean) {
  const fold = (name: string) => (anyCase ? name.toLowerCase() : name);
  const byKey = new Map(names.map((name) => [fold(name), name]));
  const chosen = new Map<string, WrittenEntry>();
  for (const entry of entries) {
    const key = spellingOf(entry.key);
    const name = byKey.get(fold(key));
    if (name === undefined) continue;
    if (!chosen.has(name) || key === name.charAt(0).toUpperCase() + name.slice(1)) chosen.set(name, entry);
  }
  return chosen;
}

/** A map of declared fields, each with a default of its own. */
export function structure<F extends Fields>(declared: F, options?: StructureOptions): Setting<Values<F>>;
export function structure(declared: Fields, options: StructureOptions = {}): Setting<Record<string, unknown>> {
  const fields = new Map(Object.entries(declared).flatMap(([name, field]) => (field ? [[name, field] as const] : [])));
  return {
    expects: "a map",
    default: Object.fromEntries([...fields].map(([name, field]) => [name, field.default])),
    fields,
    take(written, path) {
      if (written.type !== "map") return undefined;
      const { entries } = written;
      const chosen = match([...fields.keys()], entries, options.anyCase ?? false);
      const parts = [...fields].map(([name, field]) => read(field, chosen.get(name)?.value, [...path, name]));
      const matched = new Set(chosen.values());
      for (const entry of entries.filter((each) => !matched.has(each))) {
        const key = spellingOf(entry.key);
        parts.push(read(options.others?.(key) ?? UNDECLARED, entry.value, [...path, key]));
      }
      const known = parts.filter(({ setting }) => setting !== UNDECLARED);
      return { value: Object.fromEntries(known.map(({ key, value }) => [key, value])), parts };
    },
  };
}
