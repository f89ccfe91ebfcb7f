import type { Fix, Reason, Span } from "../../field/problem.ts";
import type { Effect } from "../../field/rule-info.ts";
import type { Help } from "../../field/suggest.ts";
import type { Written } from "../../settings/written.ts";

/** Each subject is one rule, `volcano-scheduler/SUBJECT`. */
export const SUBJECTS = {
  syntax: ["refused", "The scheduler's configuration must be YAML that its loader can decode."],
  structure: ["refused", "Actions, tiers, plugins, switches and metrics must have the types that the loader expects."],
  actions: ["refused", "`actions` must name only actions that exist, separated by commas."],
  "hierarchy-conflict": ["refused", "Hierarchical `drf` and `proportion` cannot share a tier."],
  "fatal-argument": ["crashes", "An argument must not have a type or a value on which the scheduler exits or panics."],
  "gpu-modes": ["crashes", "Only one of `deviceshare`'s three GPU modes can be on."],
  "ignored-argument": ["harms", "An argument of the wrong type is ignored."],
  "replaced-argument": ["harms", "An argument that is out of range, empty or fractional is replaced by another value."],
  "unknown-argument": ["harms", "An argument that its plugin or action does not know is ignored."],
  "unread-argument": ["harms", "An argument is read only while the feature that it belongs to is on."],
  "harmful-argument": ["harms", "Some values load, and then keep a plugin or an action from doing its work."],
  "unknown-key": ["harms", "A key that the loader does not know is ignored."],
  "repeated-key": ["harms", "Of two equal keys, only the later counts."],
  "extra-document": ["harms", "Only the first YAML document of the configuration is read."],
  "unknown-plugin": ["harms", "A plugin that is neither built in nor loaded from a file is skipped."],
  "unused-configuration": ["harms", "Only the first `configurations` entry of a listed action is read."],
  combination: ["harms", "Actions and plugins need their counterparts, and some must not be used together."],
  metrics: ["harms", "`metrics` must name a source that the scheduler can collect from."],
  reload: ["harms", "Some arguments keep their earlier value until the scheduler restarts."],
} as const satisfies Record<string, readonly [Effect, summary: string]>;

export type Subject = keyof typeof SUBJECTS;

/** One thing that the scheduler does with the configuration, and that its author did not mean. */
export interface Observation {
  readonly subject: Subject;
  /** Where in the text; `undefined` for the text as a whole. */
  readonly at: Span | undefined;
  readonly message: string;
  readonly help?: Help | undefined;
  readonly fix?: Fix | undefined;
  /** `FieldValueInvalid`, unless given. */
  readonly reason?: Reason | undefined;
  /** The value at fault. Leaving it out of the file ends the fault. */
  readonly culprit?: Written | undefined;
  /** The scheduler goes on, although the subject is one that can stop it. */
  readonly tolerated?: boolean | undefined;
}

export const effectOf = ({ subject, tolerated }: Observation): Effect => (tolerated ? "harms" : SUBJECTS[subject][0]);

export const REFUSES = "the scheduler refuses the whole file";

/** A fix, where there is both a place for it and a text. */
export const replacing = (span: Span | undefined, text: string | undefined): Fix | undefined =>
  span && text !== undefined ? { replace: span, text } : undefined;
