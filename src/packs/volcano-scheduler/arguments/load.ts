// The plugins that act on time and on measured load: `tdm`, `rescheduling` and `usage`.
import { quote } from "../../../field/problem.ts";
import { list, map, structure } from "../../../settings/collections.ts";
import type { Reading } from "../../../settings/reading.ts";
import { duration, text } from "../../../settings/scalars.ts";
import { spellingOf } from "../../../settings/written.ts";
import { defineComponent, harmful, later, type Setup, since, type Unread } from "./component.ts";
import { type Argument, type Consequence, having, int, intOrZero, orEmpty, PANICS } from "./readers.ts";

const WINDOW = /^(\d\d?):[0-5]\d-(\d\d?):[0-5]\d$/;
/** The only period under which the scheduler stores load. */
const STORED_PERIOD = "10m";
const STRATEGY = "lowNodeUtilization";

const cast = <T>(argument: Argument<T>) => having(argument, { mistyped: PANICS });

function isWindow(value: string): boolean {
  const [, start, end] = WINDOW.exec(value) ?? [];
  return Number(start) < 24 && Number(end) < 24;
}

function timeWindow(): Argument<string | undefined> {
  const expects = "a time window such as `22:00-06:00`";
  return {
    ...having(cast(text()), { "out-of-range": { text: "the zone is always closed" } }),
    expects,
    example: "22:00-06:00",
    unmet: (value) => (isWindow(value ?? "") ? undefined : expects),
    respell(written) {
      const tight = spellingOf(written).replaceAll(" ", "");
      return isWindow(tight) ? tight : undefined;
    },
  };
}

export const tdm = defineComponent({
  arguments: () =>
    structure(
      { "tdm.evict.period": cast(duration({ default: "1m" })) },
      { others: (key) => (key.includes("tdm.revocable-zone.") ? timeWindow() : undefined) },
    ),
});

function badThreshold({ actions, switches }: Setup): Consequence {
  if (!actions.has("shuffle")) return { text: "the scheduler would panic on it if `shuffle` were listed" };
  if (switches.get("enabledVictim")?.on === false)
    return { text: "the scheduler would panic on it if `enabledVictim` were true" };
  return { fatal: true, text: "the scheduler panics once `interval` has passed, and again after every restart" };
}

function strategies(setup: Setup) {
  const percent = having(int(100), { mistyped: badThreshold(setup) });
  const thresholds = { ...map(percent, { default: { cpu: 100, memory: 100 } }), example: "{cpu: 20, memory: 20}" };
  const params = orEmpty(structure({ thresholds, targetThresholds: thresholds }));
  const general = structure({ name: orEmpty(text({ default: "" })), params }, { anyCase: true });
  const dropped = { mistyped: { text: "the scheduler drops the strategy" } };
  const strategy = { ...having(general, dropped), example: `{name: ${STRATEGY}}` };
  return { ...list(strategy, { default: [{ ...general.default, name: STRATEGY }] }), example: `[{name: ${STRATEGY}}]` };
}

const partOf = (reading: Reading | undefined, key: string) => reading?.parts.find((part) => part.key === key);

function* unreadOfStrategy(strategy: Reading): Iterable<Unread> {
  const [name, params] = [partOf(strategy, "name"), partOf(strategy, "params")];
  if (!name || !params) return;
  if (name.value !== STRATEGY) {
    yield [strategy, `the only strategy that does anything is \`${STRATEGY}\``, name.written?.at];
    return;
  }
  if (params.written?.type === "map" && params.written.entries.some(({ key }) => key.type !== "string")) {
    yield [strategy, "a key of its `params` is not text"];
    return;
  }
  const [low, target] = [partOf(params, "thresholds"), partOf(params, "targetThresholds")];
  if (low?.fault && target) yield [target, "`thresholds` is not a map"];
  for (const threshold of [low, target].flatMap((each) => each?.parts ?? [])) {
    if (!threshold.fault && threshold.key !== "cpu" && threshold.key !== "memory") {
      yield [threshold, "only `cpu` and `memory` count"];
    }
  }
}

export const rescheduling = defineComponent({
  arguments: (setup) =>
    structure({
      interval: cast(duration({ default: "5m" })),
      metricsPeriod: { ...cast(text({ default: "5m" })), example: STORED_PERIOD },
      strategies: strategies(setup),
    }),
  unread: (args) => args.get("strategies").parts.flatMap((strategy) => [...unreadOfStrategy(strategy)]),
  *review(args, setup) {
    const { value, written, fault } = args.get("metricsPeriod");
    if (fault || value === STORED_PERIOD) return;
    const period = `\`metricsPeriod\` is ${quote(value)}${written ? "" : " by default"}`;
    const message = `${period}, but load is stored only under \`${STORED_PERIOD}\`: every node reads as idle`;
    yield harmful(written?.at ?? setup.at, message, `write \`metricsPeriod: ${STORED_PERIOD}\``);
  },
});

export const usage = defineComponent({
  arguments(setup) {
    const threshold = having(intOrZero(80), {
      mistyped: { text: "it becomes 0, which filters out every node with load" },
    });
    return structure({
      "usage.weight": int(5),
      "cpu.weight": int(1),
      "memory.weight": int(1),
      thresholds: { ...structure({ cpu: threshold, mem: threshold }), example: "{cpu: 80, mem: 80}" },
      estimator: since(16, setup, map({ ...text(), take: (written) => ({ value: spellingOf(written) }) })),
    });
  },
  *review(args, setup) {
    const [cpu, memory] = [args.get("cpu.weight"), args.get("memory.weight")];
    if (cpu.value + memory.value === 0) {
      const message = "`cpu.weight` and `memory.weight` add up to 0: no score is a number, and no pod is placed";
      yield harmful(later(cpu, memory).written?.at, message, "to turn scoring off, write `usage.weight: 0`");
    }
    if (!args.get("thresholds").written) {
      const message = "`usage` has no `thresholds`: the scheduler uses 80 for both, and logs an error in every cycle";
      yield harmful(setup.at, message, "write `thresholds: {cpu: 80, mem: 80}`");
    }
  },
});
