import type { Finding } from "../field/problem.ts";

/** Says what a finding is worth, given that its object will change on the way to the cluster. */
export type Reweigh = (finding: Finding) => Finding;

/** The finding as a warning. Its correction is no longer certain. */
export const lowered = (finding: Finding, help: string): Finding => ({
  ...finding,
  severity: "warning",
  help,
  fix: undefined,
});
