import type { Path, Step } from "./path.ts";
import { Quantity } from "./quantity.ts";

/**
 * A value and its path. Stepping into what is absent gives an absent field, so a rule needs no guard
 * until it reads `value`. A mistyped value reads as absent too, or as what it certainly stands for.
 */
export class Field<out T> {
  readonly value: T | undefined;
  readonly parent: Field<unknown> | undefined;
  /** The last step of the path; `undefined` at the root. */
  readonly step: Step | undefined;

  constructor(value: T | null | undefined, parent?: Field<unknown>, step?: Step) {
    this.value = value ?? undefined;
    this.parent = parent;
    this.step = step;
  }

  get path(): Path {
    const path: Step[] = [];
    for (let field: Field<unknown> | undefined = this; field?.step !== undefined; field = field.parent) {
      path.push(field.step);
    }
    return path.reverse();
  }

  get present(): boolean {
    return this.value !== undefined;
  }

  /** A declared field. A misspelt name does not compile. */
  get<O extends object, K extends keyof O & string>(this: Field<O>, key: K): Field<NonNullable<O[K]>>;
  get(this: Field<Record<string, unknown>>, key: string): Field<unknown> {
    return new Field(this.value?.[key], this, key);
  }

  /** An entry of a map whose keys the user chooses, such as a label. */
  entry<V>(this: Field<Readonly<Record<string, V>>>, key: string): Field<V> {
    return new Field(this.value && Object.hasOwn(this.value, key) ? this.value[key] : undefined, this, key);
  }

  entries<V>(this: Field<Readonly<Record<string, V>>>): [key: string, value: Field<V>][] {
    const map = this.value;
    return map === undefined ? [] : Object.keys(map).map((key) => [key, new Field(map[key], this, key)]);
  }

  item<E>(this: Field<readonly E[]>, index: number): Field<E> {
    return new Field(this.value?.[index], this, index);
  }

  items<E>(this: Field<readonly E[]>): Field<E>[] {
    return this.value?.map((item, index) => new Field(item, this, index)) ?? [];
  }

  /** The value as a quantity; `undefined` if it is absent or does not parse. */
  quantity(this: Field<string | number | bigint>): Quantity | undefined {
    return this.value === undefined ? undefined : Quantity.parse(this.value);
  }
}

/** The items of the list that each field has under a key. V8's `flatMap` takes several times as long. */
export function itemsUnder<O extends { readonly [Key in K]?: readonly unknown[] | undefined }, K extends string>(
  fields: readonly Field<O>[],
  key: K,
): Field<NonNullable<O[K]>[number]>[] {
  const items: Field<NonNullable<O[K]>[number]>[] = [];
  for (const field of fields) {
    const list = new Field<readonly NonNullable<O[K]>[number][]>(field.value?.[key], field, key);
    for (const item of list.items()) items.push(item);
  }
  return items;
}
