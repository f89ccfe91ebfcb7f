// A job passes stages, such as a queue and then a scheduler. Each reports the steps that it takes.
import type { Job, ObjectRef } from "./job.ts";

export type StepName = "admission" | "queue" | "checks" | "flavors" | "quota" | "preemption" | "topology" | "nodes";

/** A step is `skipped` where the state that was given says nothing about it, and the answer does not need it. */
export type StepOutcome = "passes" | "preempts" | "partly" | "blocks" | "unknown" | "skipped";

export interface Step {
  readonly step: StepName;
  readonly outcome: StepOutcome;
  /** One line that makes sense alone. */
  readonly message: string;
  /** The arithmetic behind it. */
  readonly details: readonly string[];
}

const stepOf =
  (outcome: StepOutcome) =>
  (step: StepName, message: string, details: readonly string[] = []): Step => ({ step, outcome, message, details });

export const passes = stepOf("passes");
export const preempts = stepOf("preempts");
export const partly = stepOf("partly");
export const blocks = stepOf("blocks");
export const unknown = stepOf("unknown");
export const skipped = stepOf("skipped");

/** The cluster as it is, or once all other work has ended. */
export type Load = "current" | "empty";

/** By pod set, and then by resource. */
export type Flavors = Readonly<Record<string, Readonly<Record<string, string>>>>;

export interface Passage {
  readonly steps: readonly Step[];
  /** The job as the next stage gets it. Without it, the way ends here. */
  readonly next?: Job | undefined;
  /** It has no room as things are, though what is unknown may make some. */
  readonly isShort?: boolean;
  readonly flavors?: Flavors | undefined;
  /** What the next stage would get if the flavors were chosen otherwise, as they may be under another load. */
  readonly otherwise?: (() => Iterable<{ readonly flavor: string; readonly next: Job }>) | undefined;
  readonly victims?: readonly ObjectRef[] | undefined;
  /** Those that hold what the job needs, or are ahead of it. */
  readonly waitsOn?: readonly ObjectRef[] | undefined;
}

/** Something that could be different. */
export interface Variant {
  /** Completes "it would start now …": "with 2 pods". */
  readonly description: string;
  readonly job?: Job;
  /** In place of the stage that offers it. */
  readonly stage?: Stage;
}

export interface Stage {
  /** With `brief`, only the outcomes are read, so a step that blocks need not be explained. */
  pass(job: Job, load: Load, brief?: boolean): Passage;
  /** Changes that only this stage can think of. Each inner list goes from the smallest, and one of it is enough. */
  variants?(job: Job): Iterable<Iterable<Variant>>;
}

/** The way ends at this step. */
export const endsAt = (step: Step): Passage => ({ steps: [step] });

/** Turns a passage that is blocked into one that is unknown, for a reason that completes "…, but". */
export const unlessThat = (hope: string, { steps }: Passage): Passage => ({
  steps: steps.map((each) =>
    each.outcome === "blocks" ? unknown(each.step, `${each.message}, but ${hope}`, each.details) : each,
  ),
  isShort: true,
});
