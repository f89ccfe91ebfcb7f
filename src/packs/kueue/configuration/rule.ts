// The manager reads its configuration once, and exits on a fault.
import { type Context, defineRule, type Rule } from "../../../admission/rule.ts";
import { parseDuration } from "../../../field/duration.ts";
import type { Field } from "../../../field/field.ts";
import { invalid, type Problem, quote } from "../../../field/problem.ts";
import { NONE, nameOf, type Problems } from "../../kubernetes/checks.ts";
import { type Release, releaseOf } from "../version.ts";
import { isOn } from "./gates.ts";
import { Configuration } from "./kind.ts";

export interface Reading extends Context<Configuration> {
  readonly release: Release;
  isOn(gate: string): boolean;
}

interface ConfigurationRule extends Pick<Rule, "id" | "summary" | "when"> {
  /** The first release whose manager checks it. */
  readonly since?: string;
  check(config: Field<Configuration>, reading: Reading): Iterable<Problem>;
}

export const configurationRule = ({ since = "0.5", check, ...info }: ConfigurationRule) =>
  defineRule({
    ...info,
    kind: Configuration,
    effect: "crashes",
    check(config, context) {
      const release = releaseOf(context.target);
      if (!release.isAtLeast(since)) return NONE;
      return check(config, { ...context, release, isOn: (gate) => isOn(gate, release, config.value?.featureGates) });
    },
  });

/** In nanoseconds; 0 if it is absent or does not parse. */
export const durationOf = ({ value }: Field<string>) => parseDuration(value ?? "0") ?? 0n;

export function notNegativeDuration(field: Field<string>): Problems {
  if (durationOf(field) >= 0n) return NONE;
  return [invalid(field, `${nameOf(field)} must not be negative, but is ${quote(field.value)}`)];
}
