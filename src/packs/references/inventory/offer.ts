// What an object puts into its cluster for others to refer to.
import type { Labels } from "../../../field/labels.ts";
import { textAt, valueAt } from "../../../field/path.ts";
import { isObject, type Json } from "../../../util/json.ts";

export const EVERY_NAMESPACE = "*";
export const EVERY_KIND = "*";

/** An object that is there, or that something will make. */
export interface Offer {
  readonly kind: string;
  readonly name: string;
  /** The keys of a ConfigMap or a Secret, or the names and numbers of a Service's ports, if all are known. */
  readonly parts?: readonly (string | number)[] | undefined;
  /** The name, and every name that goes on from it with a dash. */
  readonly isStem?: boolean | undefined;
  /** If it is not the namespace of the object that offers it. */
  readonly namespace?: string | undefined;
}

/** The pods of one template. */
export interface Pods {
  readonly labels: Labels;
  readonly portNames: readonly string[];
}

export interface Digest {
  readonly kind: string;
  readonly name: string;
  /** Empty if the object names none. */
  readonly namespace: string;
  /** An operator may make anything of it. */
  readonly isCustom: boolean;
  readonly offers: readonly Offer[];
  readonly pods: readonly Pods[];
  readonly nodePorts?: readonly number[] | undefined;
}

/** A copy. A string that was cut from a file would keep the whole file in memory. */
export const detached = (text: string) => (text.length < 13 ? text : ` ${text}`.slice(1));

export const nameAt = (value: Json | undefined, ...keys: string[]) => detached(textAt(value, ...keys));

export function keysAt(value: Json | undefined, ...keys: string[]): string[] {
  const found = valueAt(value, keys);
  return isObject(found) ? Object.keys(found) : [];
}

/** `${NAME}`, `$(NAME)`, `{{ name }}` or `<name>`: something will replace it. */
export const hasPlaceholder = (text: string) => /[${<%]/.test(text);
