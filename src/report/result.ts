import type { Operation } from "../admission/rule.ts";
import type { Verdict } from "../admission/settle.ts";
import type { Reason, Severity } from "../field/problem.ts";
import type { JsonObject } from "../util/json.ts";

/** A finding with its place in a file. Lines and columns count from 1. */
export interface ReportedFinding {
  readonly severity: Severity;
  readonly rule: string;
  /** Empty for the object as a whole. */
  readonly field: string;
  readonly reason: Reason;
  readonly message: string;
  readonly help?: string | undefined;
  /** In an audit: it is so today, whether or not the cluster is upgraded. */
  readonly already?: boolean | undefined;
  /** Only where it is not its result's, as for a field that a patch wrote. */
  readonly file?: string | undefined;
  /** Where findings are folded: every root that has this one. */
  readonly roots?: readonly string[] | undefined;
  readonly line: number;
  readonly column: number;
  /** Just past what is underlined, on the same line. */
  readonly endColumn: number;
  /** The line, or of a long one the part from `column` on; absent where it may hold a secret. */
  readonly excerpt?: { readonly text: string; readonly column: number } | undefined;
}

/** Why an object was not judged. */
export type SkipReason = "no-schema" | "encrypted" | "configured" | "not-applied" | "unread" | "internal-fault";

/** The answer for one object, or for a document that could not be read as one. */
export interface Result {
  readonly file: string;
  readonly line: number;
  /** The `# Source:` of `helm template` output. */
  readonly template?: string | undefined;
  /** For a built object: what was built, and for which cluster. */
  readonly root?: string | undefined;
  readonly cluster?: string | undefined;
  readonly apiVersion: string | null;
  readonly kind: string | null;
  readonly namespace: string | null;
  readonly name: string | null;
  readonly operation: Operation;
  readonly verdict: Verdict;
  readonly skipReason?: SkipReason | undefined;
  /** In file order. */
  readonly findings: readonly ReportedFinding[];
  /** How many findings past the limit are left out. */
  readonly omitted?: { readonly errors: number; readonly warnings: number } | undefined;
  /** How many findings a comment, an annotation or `usher.yaml` has silenced. */
  readonly silenced?: number | undefined;
  readonly object?: JsonObject | undefined;
}

/** `ClusterQueue team-a`, or `Job research/train`. */
export function describeObject({ kind, namespace, name }: Pick<Result, "kind" | "namespace" | "name">): string {
  return [kind, name && (namespace ? `${namespace}/${name}` : name)].filter(Boolean).join(" ");
}

export const fileOf = (result: Result, finding?: ReportedFinding) => finding?.file ?? result.file;

/** `apps/web`, or `apps/web of cluster prod`; `undefined` for an object that was not built. */
export const builtIn = ({ root, cluster }: Result) =>
  root === undefined || cluster === undefined ? root : `${root} of cluster ${cluster}`;

const MAX_ROOTS_NAMED = 4;

/** The roots that a finding reaches; empty for an object that was not built. */
export function describeRoots(result: Result, { roots = [builtIn(result) ?? ""] }: ReportedFinding): string {
  const more = roots.length - MAX_ROOTS_NAMED;
  return roots.slice(0, MAX_ROOTS_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
