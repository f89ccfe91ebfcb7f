// What a running scheduler keeps from the configuration that it had before.

import { quote, type Span } from "../../field/problem.ts";
import type { Reading } from "../../settings/reading.ts";
import { equal } from "../../util/json.ts";
import { type Analysis, fateOf } from "./analysis.ts";
import { INIT_PARAMS } from "./arguments/actions.ts";
import { GPU_MODES, inheritedClash } from "./gpu-modes.ts";
import { argumentOf, type Instance } from "./instances.ts";
import type { Observation } from "./observation.ts";

const ASCEND_MODES = ["deviceshare.AscendMindClusterVNPUEnable", "deviceshare.AscendHAMiVNPUEnable"];
/** Without a readable value, these stay as they were. So do all arguments of actions. */
const STICKY = ["metricsPeriod", ...GPU_MODES, ...ASCEND_MODES];
/** These are read once. */
const FIXED = [
  "volumebinding.bindTimeoutSeconds",
  "volumebinding.shape",
  "deviceshare.KnownGeometriesCMName",
  "deviceshare.KnownGeometriesCMNamespace",
  ...ASCEND_MODES,
];
const RESTART = "restart the scheduler after this change";

const isSet = ({ written, fault }: Reading) => written !== undefined && fault?.kind !== "mistyped";

function stays(now: Reading, before: Reading, at: Span | undefined, help: string): Observation {
  const message = `the running scheduler keeps ${quote(now.name)} at ${quote(before.value)} until it restarts`;
  return { subject: "reload", at: now.written?.at ?? at, message, help };
}

function* compare(now: Instance, before: Instance | undefined, isAction: boolean, at: Span | undefined) {
  for (const key of now.args?.setting.fields?.keys() ?? []) {
    const [current, previous] = [argumentOf(now, key), argumentOf(before, key)];
    if (!current || !previous || equal(current.value, previous.value)) continue;
    if (!isSet(current) && (isAction || STICKY.includes(key))) {
      yield [current, stays(current, previous, at, `write \`${key}: ${current.value}\`, or ${RESTART}`)] as const;
    } else if (FIXED.includes(key)) yield [current, stays(current, previous, at, RESTART)] as const;
  }
}

/** The observations of `now`, for a scheduler that has been running with `before`. */
export function afterReload(now: Analysis, before: Analysis): readonly Observation[] {
  if (fateOf(before) !== "runs" || fateOf(now) === "refused") return now.observations;
  const found: Observation[] = [];
  const clash = inheritedClash(now.tiers.flat(), before.tiers.flat());
  if (clash) {
    const { stale, fresh } = clash;
    const message = `the running scheduler keeps ${quote(stale.name)} on, and exits once when ${quote(fresh.name)} joins it`;
    found.push({ subject: "gpu-modes", at: fresh.written?.at, message, help: `add \`${stale.name}: false\`` });
  }

  const byName = (instances: readonly Instance[]) => new Map(instances.map((instance) => [instance.name, instance]));
  const faulted = new Set(
    now.observations.flatMap(({ subject, culprit }) => (subject === "ignored-argument" ? [] : (culprit ?? []))),
  );
  for (const isAction of [true, false]) {
    const earlier = byName(isAction ? before.actions : before.tiers.flat());
    for (const instance of byName(isAction ? now.actions : now.tiers.flat()).values()) {
      if (instance.name === INIT_PARAMS) continue;
      const at = instance.entry?.argumentsAt ?? instance.entry?.at ?? now.configuration.actions?.at;
      for (const [{ key, written }, observation] of compare(instance, earlier.get(instance.name), isAction, at)) {
        if (key !== clash?.stale.key && !(written && faulted.has(written)))
          found.push({ ...observation, culprit: written });
      }
    }
  }

  const [interval, earlier] = [now, before].map(({ metrics }) => metrics.parts.find(({ key }) => key === "interval"));
  if (
    interval &&
    earlier &&
    !interval.fault &&
    interval.value !== earlier.value &&
    now.configuration.metrics.has("type")
  ) {
    found.push(stays(interval, earlier, now.configuration.metricsAt, RESTART));
  }
  // An ignored value does not give the default here, so what is said of a fresh start would mislead.
  const restated = new Set(found.map(({ culprit }) => culprit));
  return [...now.observations.filter(({ culprit }) => !culprit || !restated.has(culprit)), ...found];
}
