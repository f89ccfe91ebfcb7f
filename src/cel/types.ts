import type { Duration, List, Mapping, Optional, Timestamp, TypeValue, Uint, Value } from "./values.ts";

/** A type, as the checker sees it. `V` is how its values are held, which types the libraries' functions. */
export interface Type<out V extends Value = Value> {
  /** An `opaque` type is known by its name. An `object` or a `variable` is equal only to itself. */
  readonly kind: "scalar" | "null" | "dyn" | "list" | "map" | "type" | "opaque" | "object" | "variable";
  readonly name: string;
  readonly parameters: readonly Type[];
  readonly fields?: () => ReadonlyMap<string, Type>;
  /** The type of any field that `fields` does not name, for an object that may have any. */
  readonly otherFields?: Type;
  /** For the cost estimate: the most characters, items or entries that a value may have. 0 unless given. */
  readonly size?: number;
  /** For the cost estimate: `map.key` has the size of the map's values, as `map[key]` always has. */
  readonly sizesFields?: boolean;
  /** Never set: it only carries `V`. */
  readonly held?: V;
}

const type = <V extends Value>(kind: Type["kind"], name: string, ...parameters: Type[]): Type<V> => ({
  kind,
  name,
  parameters,
});

export const BOOL = type<boolean>("scalar", "bool");
export const INT = type<bigint>("scalar", "int");
export const UINT = type<Uint>("scalar", "uint");
export const DOUBLE = type<number>("scalar", "double");
export const STRING = type<string>("scalar", "string");
export const BYTES = type<Uint8Array>("scalar", "bytes");
export const NULL = type<null>("null", "null_type");
export const DYN = type("dyn", "dyn");
/** As `dyn`, but no macro may range over it. */
export const ANY = type("dyn", "any");
export const DURATION = type<Duration>("opaque", "google.protobuf.Duration");
export const TIMESTAMP = type<Timestamp>("opaque", "google.protobuf.Timestamp");

export const listType = (item: Type) => type<List>("list", "list", item);
export const mapType = (key: Type, value: Type) => type<Mapping>("map", "map", key, value);
export const optionalType = (value: Type) => type<Optional>("opaque", "optional_type", value);
export const typeType = (of: Type) => type<TypeValue>("type", "type", of);
export const opaqueType = <V extends Value>(name: string) => type<V>("opaque", name);
export const typeVariable = () => type("variable", "dyn");

/** `fields` is asked only when an expression selects one, and should remember its answer. */
export function objectType(name: string, fields: () => ReadonlyMap<string, Type>): Type<Mapping> {
  return { kind: "object", name, parameters: [], fields };
}

export function recordType(name: string, fields: Readonly<Record<string, Type>>): Type<Mapping> {
  const byName = new Map(Object.entries(fields));
  return objectType(name, () => byName);
}

/** What an optional holds; `undefined` for any other type. */
export const heldBy = ({ name, parameters }: Type) => (name === "optional_type" ? parameters[0] : undefined);

/** The type of a list's items or of a map's values. */
export const elementOf = ({ kind, parameters }: Type) =>
  kind === "list" || kind === "map" ? parameters.at(-1) : undefined;

export const isOpen = ({ kind }: Type) => kind === "dyn" || kind === "variable";

/** Whether two types are the same, their parameters aside. */
export function sameHead(left: Type, right: Type): boolean {
  if (left.kind === "object" || left.kind === "variable") return left === right;
  return left.kind === right.kind && left.name === right.name;
}

export function sameType(left: Type, right: Type): boolean {
  if (left === right) return true;
  return sameHead(left, right) && left.parameters.every((part, i) => sameType(part, right.parameters[i] ?? DYN));
}

const SHORT_NAMES = new Map([
  [DURATION.name, "duration"],
  [TIMESTAMP.name, "timestamp"],
  ["optional_type", "optional"],
  ["null_type", "null"],
]);

export function formatType({ name, parameters }: Type): string {
  const head = SHORT_NAMES.get(name) ?? name;
  return parameters.length === 0 ? head : `${head}(${parameters.map(formatType).join(", ")})`;
}
