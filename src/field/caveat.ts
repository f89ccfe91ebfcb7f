import type { Finding } from "./problem.ts";

/** A reason why some errors are not certain. Each of them becomes a warning that gives the reason, and has no fix. */
export interface Caveat {
  /** It is asked only about errors. */
  applies(error: Finding): boolean;
  readonly because: string;
  /** The fix is right whether or not the error is. */
  readonly keepsFix?: boolean | undefined;
  /** What the finding is about is not known at all, so nothing is said. Such a caveat is asked about warnings too. */
  readonly dismisses?: boolean | undefined;
}
