import { memoize } from "../util/lazy.ts";
import { DYN, isOpen, sameHead, sameType, type Type, typeVariable } from "./types.ts";

/** Each `map` in a chain can double a type. Real ones have a handful of parts. */
const MAX_TYPE_PARTS = 1000;

const admitsNull = ({ kind }: Type) => kind === "null" || kind === "object" || kind === "opaque";

function atLeastAsGeneral(left: Type, right: Type): boolean {
  if (isOpen(left)) return true;
  if (isOpen(right) || !sameHead(left, right)) return false;
  return left.kind === "type" || left.parameters.every((part, i) => atLeastAsGeneral(part, right.parameters[i] ?? DYN));
}

export const moreGeneral = (left: Type, right: Type) => (atLeastAsGeneral(left, right) ? left : right);

/** How many parts a type has; `undefined` if one of them is a variable. */
const settledParts: (type: Type) => number | undefined = memoize(({ kind, parameters }) => {
  const counts = parameters.map(settledParts);
  if (kind === "variable" || !counts.every((count) => count !== undefined)) return undefined;
  return counts.reduce((sum, count) => sum + count, 1);
});

/** Copies of the types in which each type variable is a new one. */
export function instantiate(types: readonly Type[]): Type[] {
  const renamed = new Map<Type, Type>();
  function rename(type: Type): Type {
    if (type.parameters.length > 0) return { ...type, parameters: type.parameters.map(rename) };
    if (type.kind !== "variable") return type;
    const fresh = renamed.get(type) ?? typeVariable();
    renamed.set(type, fresh);
    return fresh;
  }
  return types.map(rename);
}

/** What the type variables of one expression have turned out to be. */
export class Unifier {
  private readonly bindings = new Map<Type, Type>();
  private trail: [variable: Type, before: Type | undefined][] = [];
  private readonly tooLarge: () => never;

  constructor(tooLarge: () => never) {
    this.tooLarge = tooLarge;
  }

  /** Whether each type fits its counterpart. Variables are bound only if all do. */
  fit(given: readonly Type[], wanted: readonly Type[]): boolean {
    this.trail = [];
    if (this.unifyAll(given, wanted)) return true;
    for (const [variable, before] of this.trail.reverse()) {
      if (before) this.bindings.set(variable, before);
      else this.bindings.delete(variable);
    }
    return false;
  }

  /** The type with its variables replaced; one that is not bound becomes `unbound`, if that is given. */
  resolve(type: Type, unbound?: Type): Type {
    let parts = 0;
    const replace = (part: Type): Type => {
      const settled = settledParts(part);
      parts += settled ?? 1;
      if (parts > MAX_TYPE_PARTS) this.tooLarge();
      if (settled !== undefined) return part;
      if (part.parameters.length > 0) return { ...part, parameters: part.parameters.map(replace) };
      const bound = this.bindings.get(part);
      return bound ? replace(bound) : part.kind === "variable" ? (unbound ?? part) : part;
    };
    return replace(type);
  }

  private unifyAll(left: readonly Type[], right: readonly Type[]): boolean {
    return left.length === right.length && left.every((type, i) => this.unify(type, right[i] ?? DYN));
  }

  private unify(left: Type, right: Type): boolean {
    if (right.kind === "variable") {
      if (this.bind(right, left)) return true;
      if (this.bindings.has(right)) return false;
    }
    if (left.kind === "variable") return this.bind(left, right);
    if (left.kind === "dyn" || right.kind === "dyn") return true;
    if (left.kind === "null" || right.kind === "null") return admitsNull(left) && admitsNull(right);
    return sameHead(left, right) && (left.kind === "type" || this.unifyAll(left.parameters, right.parameters));
  }

  /** A variable that is bound already may widen, as from `int` to `dyn`. */
  private bind(variable: Type, type: Type): boolean {
    const before = this.bindings.get(variable);
    if (type === variable || (before && sameType(type, before))) return true;
    if (before && !this.unify(type, before)) return false;
    const after = before ? moreGeneral(type, before) : type;
    this.resolve(after); // refuses a type too large to search
    if (this.leadsTo(after, variable)) return before !== undefined;
    this.trail.push([variable, before]);
    this.bindings.set(variable, after);
    return true;
  }

  private leadsTo(type: Type, variable: Type): boolean {
    if (settledParts(type) !== undefined) return false;
    const bound = this.bindings.get(type);
    return type === variable || (bound ? [bound] : type.parameters).some((part) => this.leadsTo(part, variable));
  }
}
