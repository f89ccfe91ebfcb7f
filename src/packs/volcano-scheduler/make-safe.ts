import { writtenFrom } from "../../settings/written.ts";
import { type Analysis, analyse, fateOf } from "./analysis.ts";
import { inheritedClash } from "./gpu-modes.ts";
import { parseConfiguration } from "./loader/parse.ts";
import { effectOf } from "./observation.ts";
import { rewrite } from "./rewrite.ts";
import type { Scheduler } from "./scheduler.ts";

/** Leaving one value out can lay another fault bare, as with three GPU modes. No real file takes this many. */
const MAX_ROUNDS = 8;

/** Adds `false` for a GPU mode that the running scheduler has on, and that the new file merely drops. */
function switchOffStaleMode({ tiers }: Analysis, running: Analysis | undefined): boolean {
  const plugins = tiers.flat();
  const key = running && inheritedClash(plugins, running.tiers.flat())?.stale.key;
  if (key === undefined) return false;
  const first = plugins.find(({ name }) => name === "deviceshare");
  first?.entry.arguments.set(key, { key: writtenFrom(key), value: writtenFrom(false) });
  return true;
}

/**
 * The configuration without the values that would stop a scheduler that is running with `previous`.
 * A sound text is returned as it is. One that the scheduler refuses gives `undefined`.
 */
export function makeSafe(text: string, scheduler: Scheduler, previous?: string): string | undefined {
  const running = previous === undefined ? undefined : analyse(parseConfiguration(previous), scheduler);
  let safe = text;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const analysis = analyse(parseConfiguration(safe), scheduler);
    const fate = fateOf(analysis);
    if (fate === "refused") return undefined;
    if (fate === "runs" && !switchOffStaleMode(analysis, running)) return safe;
    const fatal = analysis.observations.filter((found) => effectOf(found) === "crashes");
    safe = rewrite(analysis.configuration, new Set(fatal.flatMap(({ culprit }) => culprit ?? [])));
  }
  return undefined;
}
