import type { Finding, Problem } from "./problem.ts";

/**
 * What the cluster does with an object that breaks a rule: it is `refused`, it `crashes` a component, or it
 * is admitted and `harms` its author. The first two are errors, the last is a warning.
 */
export type Effect = "refused" | "crashes" | "harms";

/** Where a rule is found in the real system. A rule gives the function, and takes the rest from its pack. */
export interface Upstream {
  /** Its repository, such as `kubernetes-sigs/kueue`. */
  readonly project?: string;
  readonly release?: string;
  readonly function?: string;
}

/** What `usher rules` lists. Every finding names one. */
export interface RuleInfo {
  /** `pack/subject`. It is stable: people search for it, and switch it off by name. */
  readonly id: string;
  /** One sentence that states the rule. */
  readonly summary: string;
  readonly effect: Effect;
  readonly upstream?: Upstream | undefined;
  /** It is about a write: who makes it, how, or what it sets off. It says nothing of a stored object. */
  readonly isAboutWrite?: boolean | undefined;
  /** It is advice on a design, which a repository that only deploys the object cannot follow. */
  readonly isForDesigner?: boolean | undefined;
  /** No webhook enforces it: the write is admitted, and the component that reads the object fails. */
  readonly stopsReader?: boolean | undefined;
  /** Though it may point at an immutable field, an edit of another field mends the object. */
  readonly isMendedElsewhere?: boolean | undefined;
}

export function reportedBy(rule: RuleInfo, problem: Problem): Finding {
  return { ...problem, rule: rule.id, severity: problem.severity ?? (rule.effect === "harms" ? "warning" : "error") };
}

export const allReportedBy = (rule: RuleInfo, problems: Iterable<Problem>): Finding[] =>
  [...problems].map((problem) => reportedBy(rule, problem));

export const isError = (finding: Finding) => finding.severity === "error";
