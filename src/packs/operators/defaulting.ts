import type { Context } from "../../admission/rule.ts";
import type { Problem } from "../../field/problem.ts";
import { type GoTypes, reencode } from "../../schema/round-trip.ts";

/** Gives a field its value if it is absent or `""`, and returns what the field then holds. */
export type Fill = <O extends object, K extends keyof O>(
  owner: O,
  key: K,
  value: NonNullable<O[K]>,
) => NonNullable<O[K]>;

/** A defaulting webhook. If it fills in anything, its patch also rewrites the object as Go encodes it. */
export function applyDefaults(
  object: object,
  { definition }: Context<unknown>,
  types: GoTypes,
  defaults: (fill: Fill) => void,
): Problem[] {
  let filled = false;
  defaults((owner, key, value) => {
    const given = owner[key];
    if (given !== undefined && given !== null && given !== "") return given;
    filled = true;
    owner[key] = value;
    return value;
  });
  return filled ? reencode(object, definition.schema, types) : [];
}
