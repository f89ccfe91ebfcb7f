// The configuration as the scheduler has understood it, argument by argument.

import type { Reading } from "../../settings/reading.ts";
import type { Written } from "../../settings/written.ts";
import { equal } from "../../util/json.ts";
import type { Analysis } from "./analysis.ts";
import type { Instance } from "./instances.ts";
import { PASSWORD_KEY } from "./metrics.ts";
import { effectOf, type Observation } from "./observation.ts";
import { flowOf } from "./rewrite.ts";

/** `fatal` is for a value that the scheduler does not survive, so that nothing is in force. */
export type Status = "written" | "default" | "replaced" | "ignored" | "fatal";

export interface ArgumentInForce {
  readonly name: string;
  readonly status: Status;
  /** `null` where there is none. */
  readonly value: unknown;
  /** As YAML, if it is not what is in force. */
  readonly written?: string | undefined;
}

export interface ComponentInForce {
  readonly name: string;
  /** The scheduler has no such plugin. */
  readonly skipped?: true | undefined;
  /** Those that are written. */
  readonly switches: Readonly<Record<string, boolean>>;
  readonly arguments: readonly ArgumentInForce[];
}

export interface InForce {
  readonly actions: readonly string[];
  readonly configurations: readonly ComponentInForce[];
  readonly tiers: readonly (readonly ComponentInForce[])[];
  readonly metrics: readonly ArgumentInForce[];
}

const HIDDEN = "(hidden)";

/** A password, or one inside a URL. */
const hide = (key: string, text: string) =>
  key === PASSWORD_KEY ? HIDDEN : text.replace(/^("?\w+:\/\/)[^/]*@/, `$1${HIDDEN}@`);

function statusOf(found: Observation, { value }: Reading): Status {
  if (effectOf(found) === "crashes") return "fatal";
  return found.subject === "replaced-argument" || (found.subject === "metrics" && value !== undefined)
    ? "replaced"
    : "ignored";
}

function rowsOf(reading: Reading, blamed: ReadonlyMap<Written | undefined, Observation>): ArgumentInForce[] {
  const { name, key, written, value, parts, setting } = reading;
  const found = written && blamed.get(written);
  if (found) {
    const status = statusOf(found, reading);
    const effective = status === "fatal" || found.subject === "unread-argument" ? undefined : value;
    // An unknown key of `metrics` may be a misspelt password.
    const isSecret = found.subject === "metrics" && reading.fault?.kind === "unknown";
    return [{ name, status, value: effective ?? null, written: isSecret ? HIDDEN : hide(key, flowOf(written)) }];
  }
  if (parts.length > 0) return parts.flatMap((part) => rowsOf(part, blamed));
  const isDefault = !written || (typeof value === "object" && equal(value, setting.default));
  return [
    {
      name,
      status: isDefault ? "default" : "written",
      value: typeof value === "string" ? hide(key, value) : (value ?? null),
    },
  ];
}

export function inForce({ order, actions, tiers, metrics, configuration, observations }: Analysis): InForce {
  const blamed = new Map(observations.map((found) => [found.culprit, found]));
  const rows = (args: Reading | undefined) => args?.parts.flatMap((part) => rowsOf(part, blamed)) ?? [];
  const describe = ({ name, entry, args }: Instance): ComponentInForce => ({
    name,
    skipped: args ? undefined : true,
    switches: Object.fromEntries([...(entry?.switches ?? [])].map(([key, { on }]) => [key, on])),
    arguments: rows(args),
  });
  return {
    actions: order,
    configurations: actions.map(describe),
    tiers: tiers.map((tier) => tier.map(describe)),
    metrics: configuration.metrics.size > 0 ? rows(metrics) : [],
  };
}
