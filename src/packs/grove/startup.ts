import { defineRule } from "../../admission/rule.ts";
import { formatCycle } from "../../field/cycle.ts";
import { invalid, quote, required } from "../../field/problem.ts";
import { didYouMean } from "../../field/suggest.ts";
import { findCycles } from "../../util/graph.ts";
import { isSet, unique } from "../kubernetes/checks.ts";
import { PodCliqueSet } from "./kinds.generated.ts";
import { byName, type Clique, type CliqueSet, cliquesOf, inCliques, isBlank, partName, templateOf } from "./set.ts";

/** Grove adds them to the pods of a clique that waits for another. */
export const WAITING_VOLUMES = ["sa-token-secret-vol", "pod-info-vol"];

const EXPLICIT = "CliqueStartupTypeExplicit";
const IN_ORDER = "CliqueStartupTypeInOrder";

const startupOf = (set: CliqueSet) => templateOf(set).value?.cliqueStartupType;
const startsAfter = (clique: Clique) => clique.get("spec").get("startsAfter");

export const startsInOrder = (set: CliqueSet) => startupOf(set) === EXPLICIT || startupOf(set) === IN_ORDER;

/** The cliques whose pods wait for another clique. */
export function waitingCliques(set: CliqueSet): Clique[] {
  if (startupOf(set) === IN_ORDER) return cliquesOf(set).slice(1);
  return startupOf(set) === EXPLICIT ? cliquesOf(set).filter((clique) => isSet(startsAfter(clique))) : [];
}

const dependencies = defineRule({
  id: "grove/starts-after",
  upstream: { function: "validateCliqueDependencies" },
  kind: PodCliqueSet,
  effect: "refused",
  summary: "Under explicit startup, `startsAfter` lists other cliques of the set, each once, and forms no cycle.",
  when: inCliques("spec.startsAfter"),
  *check(set) {
    if (startupOf(set) !== EXPLICIT) return;
    const cliques = byName(cliquesOf(set));
    for (const clique of cliquesOf(set)) {
      const entries = startsAfter(clique).items();
      for (const entry of entries) {
        const name = entry.value ?? "";
        if (isBlank(name)) yield required(entry, "an entry of `startsAfter` must not be blank");
        else if (name === partName(clique)) yield invalid(entry, `the clique ${quote(name)} cannot start after itself`);
        else if (!cliques.has(name)) {
          const help = didYouMean(name, cliques.keys()) ?? "name a clique, not a role or a group";
          yield invalid(entry, `the set has no clique ${quote(name)}`, { help });
        }
      }
      yield* unique(entries, "clique name");
    }
    const others = (clique: Clique) =>
      (startsAfter(clique).value ?? []).flatMap((name) => cliques.get(name) ?? []).filter((next) => next !== clique);
    for (const cycle of findCycles(cliques.values(), others)) {
      yield invalid(startsAfter(cycle[0]), `the cliques wait for each other: ${formatCycle(cycle.map(partName))}`);
    }
  },
});

const ignored = defineRule({
  id: "grove/starts-after-ignored",
  kind: PodCliqueSet,
  effect: "harms",
  summary: "`startsAfter` counts only under explicit startup.",
  when: inCliques("spec.startsAfter"),
  *check(set) {
    if (startupOf(set) === EXPLICIT) return;
    const instead =
      startupOf(set) === IN_ORDER ? "each clique waits for the one before it" : "all cliques start at once";
    for (const field of cliquesOf(set).map(startsAfter).filter(isSet)) {
      yield invalid(field, `\`startsAfter\` is ignored: ${instead}`, {
        help: `set \`cliqueStartupType: ${EXPLICIT}\``,
      });
    }
  },
});

export const startupRules = [dependencies, ignored];
