import { formatPath } from "../../field/path.ts";
import { asWarning, invalid, type Problem, quote } from "../../field/problem.ts";
import type { Allowance } from "./allowance.ts";
import type { Policy } from "./policies.ts";

export const HALTED = "it takes more steps or memory than usher allows";

/** Why a policy that matches cannot be evaluated, if it cannot. */
export function whyNotRun(policy: Policy, allowance: Allowance): string | undefined {
  const [first] = policy.compiled().faults;
  if (first) return `its ${quote(formatPath(first.field.path))} does not compile: ${first.fault.message}`;
  return allowance.covers(policy) ? undefined : "the policies have taken more steps than usher allows in one run";
}

export const notRun = ({ title }: Policy, why: string): Problem =>
  asWarning({ ...invalid({ path: [] }, `${title} was not run, because ${why}`), reason: "InternalError" });
