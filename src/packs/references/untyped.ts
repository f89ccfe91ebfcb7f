// For the kinds of other projects, whose schema may not be in sight: a value of another type reads as absent.
import { Field } from "../../field/field.ts";
import { isObject, own } from "../../util/json.ts";

export const fieldAt = (root: Field<unknown>, ...keys: string[]) =>
  keys.reduce((field, key) => new Field(isObject(field.value) ? own(field.value, key) : undefined, field, key), root);

export function textOf(root: Field<unknown>, ...keys: string[]): Field<string> {
  const { value, parent, step } = fieldAt(root, ...keys);
  return new Field(typeof value === "string" ? value : undefined, parent, step);
}

export function numberOf(root: Field<unknown>, ...keys: string[]): Field<number> {
  const { value, parent, step } = fieldAt(root, ...keys);
  return new Field(typeof value === "number" ? value : undefined, parent, step);
}

export function itemsAt(root: Field<unknown>, ...keys: string[]): Field<unknown>[] {
  const list = fieldAt(root, ...keys);
  return Array.isArray(list.value) ? list.value.map((item, index) => new Field(item, list, index)) : [];
}
