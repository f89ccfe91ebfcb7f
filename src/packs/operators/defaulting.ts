import type { Context } from "../../admission/rule.ts";
import type { Problem } from "../../field/problem.ts";
import { type GoTypes, reencode } from "../../schema/round-trip.ts";

/** Gives a field its value if it is absent or `""`, and returns what the field then holds. */
export type Fill = <O extends object, K extends keyof O>(
  owner: O,
  key: K,
  value: NonNullable<O[K]>,
) => NonNullable<O[K]>;

export const fillIn: Fill = (owner, key, value) => {
  const given = owner[key];
  if (given !== undefined && given !== null && given !== "") return given;
  owner[key] = value;
  return value;
};

/** A defaulting webhook. If it fills in anything, its patch also rewrites the object as Go encodes it. */
export function applyDefaults(
  object: object,
  { definition }: Context<unknown>,
  types: GoTypes,
  defaults: (fill: Fill) => void,
): Problem[] {
  let filled = false;
  defaults((owner, key, value) => {
    const before = owner[key];
    const after = fillIn(owner, key, value);
    filled ||= after !== before;
    return after;
  });
  return filled ? reencode(object, definition.schema, types) : [];
}
