// What controllers make of an object that has been admitted.
import type { Field } from "../field/field.ts";
import type { Path } from "../field/path.ts";
import type { KindDefinition } from "../schema/definition.ts";
import type { JsonObject } from "../util/json.ts";
import { defineKind, type Kind } from "./kind.ts";
import type { Context } from "./rule.ts";

/** One object that stands for all of its shape. */
export interface Child {
  /** As the controller sends it. It may share values with its parent: the pipeline edits only a copy. */
  readonly object: JsonObject;
  /** How many exist at once. */
  readonly count: number;
  /** It is judged even while its count is 0, since an autoscaler may raise that at any time. */
  readonly onDemand?: boolean | undefined;
  /** What its parent calls this part, such as a replicated job or a worker group. */
  readonly role?: string | undefined;
  /** Its parent's rules have checked all that the API server's validation would, so that need not run again. */
  readonly validated?: boolean | undefined;
  /** Where a field of the child is written in its parent. */
  pathIn(path: Path): Path;
}

/** A child as it will be stored, after all mutations. Its `count` and `pathIn` reach up to the object that was asked. */
export interface Descendant extends Child {
  readonly definition: KindDefinition | undefined;
  readonly children: readonly Descendant[];
}

export interface Controller<T = unknown> {
  /** Names it in an internal fault. */
  readonly id: string;
  readonly kind: Kind<T> | readonly Kind<T>[];
  readonly reads?: readonly Kind[];
  /** It sees the object as rules do, and must not call `context.children`. */
  creates(object: Field<T>, context: Context<T>): Iterable<Child>;
}

export const defineController = <T>(controller: Controller<T>): Controller<T> => controller;

/** In `alsoKeeps`, it stands for every kind that has a controller. */
export const PARENT_KINDS = defineKind("*/*", "parents");

/** CronJob, Job, Pod is three deep. A pack whose kind creates itself is cut off here. */
export const MAX_GENERATIONS = 6;

/** A grandchild, as a child of its grandparent. */
export const throughParent = (parent: Child, child: Child): Child => ({
  object: child.object,
  count: parent.count * child.count,
  role: parent.role ?? child.role,
  pathIn: (path) => parent.pathIn(child.pathIn(path)),
});

/** All that descend from an object, parents first. */
export const flatten = (children: readonly Descendant[]): Descendant[] =>
  children.flatMap((child) => [child, ...flatten(child.children)]);
