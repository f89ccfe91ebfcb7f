import { quote, type Span } from "../../../field/problem.ts";
import { structure } from "../../../settings/collections.ts";
import type { Reading, Setting } from "../../../settings/reading.ts";
import { own } from "../../../util/json.ts";
import type { Observation } from "../observation.ts";
import type { Scheduler } from "../scheduler.ts";

/** One entry of `plugins` or `configurations`, in its surroundings. */
export interface Setup extends Scheduler {
  readonly actions: ReadonlySet<string>;
  /** The entry's switches that are written. */
  readonly switches: ReadonlyMap<string, { readonly on: boolean }>;
  /** The place for what is absent: the entry's `arguments`, or else its name. */
  readonly at: Span | undefined;
}

/** An argument that the scheduler passes over, and why. */
export type Unread = readonly [argument: Reading, because: string, at?: Span | undefined];

/** A plugin or an action. */
export interface Component<T = unknown> {
  /** The first minor release that has it. */
  readonly since?: number;
  arguments(setup: Setup): Setting<T>;
  unread?(args: Reading<T>, setup: Setup): Iterable<Unread>;
  /** What no single argument shows. */
  review?(args: Reading<T>, setup: Setup): Iterable<Observation>;
}

export const defineComponent = <T>(component: Component<T>): Component<T> => component;

export const withoutArguments: Component = { arguments: () => structure({}) };

/** Declares an argument only for the releases that read it. */
export const since = <S extends Setting>(minor: number, { release }: Scheduler, argument: S) =>
  release >= minor ? argument : undefined;

export const before = <S extends Setting>(minor: number, { release }: Scheduler, argument: S) =>
  release < minor ? argument : undefined;

/** Of two arguments that clash, the one that is written later. */
export const later = (left: Reading, right: Reading): Reading =>
  (left.written?.at?.offset ?? -1) > (right.written?.at?.offset ?? -1) ? left : right;

export const harmful = (at: Span | undefined, message: string, help?: string): Observation => ({
  subject: "harmful-argument",
  at,
  message,
  help,
});

export const fatal = ({ written }: Reading, message: string, help: string): Observation => ({
  subject: "fatal-argument",
  at: written?.at,
  culprit: written,
  message,
  help,
});

/** The entries of `weights` whose resource is not in the list that `names` holds. */
export function* unlisted(
  weights: Iterable<readonly [resource: string, weight: Reading]>,
  listed: readonly string[],
  names: Reading,
): Iterable<Unread> {
  // A list that is itself at fault has its own finding.
  if (names.fault) return;
  const known = new Set(listed);
  for (const [resource, weight] of weights) {
    if (!known.has(resource)) yield [weight, `${quote(names.name)} does not list ${quote(resource)}`];
  }
}

/** Looks a name up among the actions or the plugins of one release. */
export function componentIn(table: Readonly<Record<string, Component>>, name: string, release: number) {
  const component = own(table, name);
  return component && release >= (component.since ?? 0) ? component : undefined;
}
