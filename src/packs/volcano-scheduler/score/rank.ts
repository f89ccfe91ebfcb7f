import type { Written } from "../../../settings/written.ts";
import { own } from "../../../util/json.ts";
import { argumentsOf } from "../arguments/judge.ts";
import type { Plugin } from "../instances.ts";
import { nodeorder, UNMODELLED_PARTS } from "./nodeorder.ts";
import { binpack, type Scorer, strategyFit } from "./packing.ts";
import { type Candidate, type Host, idle } from "./placement.ts";

const SCORERS: Readonly<Record<string, (args: Written, pod: Candidate) => Scorer>> = {
  binpack,
  "resource-strategy-fit": strategyFit,
  nodeorder,
};

/** These neither score nor filter nodes, so nothing is missing without them. */
const BLIND_TO_NODES = [
  "priority",
  "gang",
  "conformance",
  "drf",
  "proportion",
  "capacity",
  "overcommit",
  "pdb",
  "cdp",
  "resourcequota",
  "sla",
  "rescheduling",
];

export interface RankedNode {
  readonly node: string;
  readonly score: number;
  /** By plugin. */
  readonly shares: Readonly<Record<string, number>>;
}

export interface Ranking {
  readonly plugins: readonly string[];
  /** Best first. */
  readonly ranked: readonly RankedNode[];
  readonly excluded: readonly { readonly node: string; readonly reason: string }[];
  /** Plugins, and parts of them, that may score or filter nodes too. */
  readonly notModelled: readonly string[];
  /** The other plugins, which have no say in the choice of a node. */
  readonly irrelevant: readonly string[];
}

/** `undefined` for a plugin that is not modelled, or that the release lacks. */
export const setUpScorer = ({ name, entry, args }: Plugin, pod: Candidate) =>
  args && own(SCORERS, name)?.(argumentsOf(entry), pod);

function shortage(pod: Candidate, host: Host): string | undefined {
  const lacking = [...pod.requests].filter(([name, request]) => request > idle(host, name));
  return lacking.length > 0 ? `too little idle ${lacking.map(([name]) => name).join(", ")}` : undefined;
}

export function rankNodes(plugins: readonly Plugin[], pod: Candidate, hosts: readonly Host[]): Ranking {
  const uses = (name: string, hook: string) =>
    plugins.filter((plugin) => plugin.name === name && plugin.entry.switches.get(hook)?.on !== false).length;
  // Of a plugin that is listed twice, the last entry's hooks are called, once for each entry.
  const last = new Map(plugins.map((plugin) => [plugin.name, plugin]));
  const modelled = [...last].flatMap(([name, plugin]) => {
    const scorer = setUpScorer(plugin, pod);
    return scorer
      ? [{ name, scorer, times: uses(name, "enableNodeOrder"), filters: uses(name, "enablePredicate") > 0 }]
      : [];
  });

  const ranked: RankedNode[] = [];
  const excluded: { node: string; reason: string }[] = [];
  for (const host of hosts) {
    const objections = modelled.map(({ scorer, filters }) => (filters ? scorer.objection?.(host) : undefined));
    const reason = shortage(pod, host) ?? objections.find(Boolean);
    if (reason) {
      excluded.push({ node: host.name, reason });
      continue;
    }
    const shares = modelled.map(({ name, scorer, times }) => [name, scorer.score(host) * times] as const);
    const score = shares.reduce((sum, [, share]) => sum + share, 0);
    ranked.push({ node: host.name, score, shares: Object.fromEntries(shares) });
  }

  const names = modelled.map(({ name }) => name);
  const others = [...last.keys()].filter((name) => !names.includes(name));
  const parts = names.includes("nodeorder") ? [`nodeorder (${UNMODELLED_PARTS.join(", ")})`] : [];
  return {
    plugins: names,
    ranked: ranked.sort((a, b) => b.score - a.score),
    excluded,
    notModelled: [...others.filter((name) => !BLIND_TO_NODES.includes(name)), ...parts],
    irrelevant: others.filter((name) => BLIND_TO_NODES.includes(name)),
  };
}
