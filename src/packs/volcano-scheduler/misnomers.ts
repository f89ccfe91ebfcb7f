// Names that Volcano's own documents use, and that its scheduler does not know.

import { listOf, quote } from "../../field/problem.ts";
import { didYouMean, type Help, Suggestion } from "../../field/suggest.ts";
import { own } from "../../util/json.ts";

const REMOVED = "it no longer exists: remove it";
const UNREAD = "nothing reads it: remove it";
const PROPORTIONAL = "use `proportional` of the plugin `resource-strategy-fit`";

const NAMES: Readonly<Record<string, string>> = { elect: REMOVED, reserve: REMOVED, reservation: REMOVED };

const ARGUMENTS: Readonly<Record<string, Help>> = {
  "predicate.GPUSharingEnable": "use `deviceshare.GPUSharingEnable` of the plugin `deviceshare`",
  "predicate.GPUNumberEnable": "use `deviceshare.GPUNumberEnable` of the plugin `deviceshare`",
  "predicate.ProportionalEnable": PROPORTIONAL,
  "predicate.DynamicResourceAllocationEnable": "dynamic resource allocation is always on: remove it",
  "dra.filterTimeoutSeconds": "use `dynamicresources.filterTimeoutSeconds` of the plugin `predicates`",
  "thresholds.memory": new Suggestion("memory", "mem"),
  logLevel: UNREAD,
  queueSelector: UNREAD,
  labelSelector: UNREAD,
};

/** For an action or a plugin. */
export const adviceForName = (name: string, known: Iterable<string>) => own(NAMES, name) ?? didYouMean(name, known);

/** For a key of the file's grammar. */
export function adviceForKey(key: string, known: readonly string[]): Help {
  const opposite = key.replace(/^disabled?/, "enable");
  if (opposite !== key && known.includes(opposite)) return `to switch it off, write \`${opposite}: false\``;
  const meant =
    key === "args" && known.includes("arguments") ? new Suggestion(key, "arguments") : didYouMean(key, known);
  if (meant) return meant;
  return known.includes("arguments")
    ? "if it is an argument, indent it below `arguments`"
    : `the keys here are ${listOf(known, "and")}`;
}

/** For an argument. `name` is its whole path, and `known` are the keys that its place allows. */
export function adviceForArgument(name: string, key: string, known: readonly string[]): Help | undefined {
  const listed = own(ARGUMENTS, name) ?? own(ARGUMENTS, key);
  if (listed) return listed;
  if (key.startsWith("predicate.resources")) return PROPORTIONAL;
  const parent = known.find((candidate) => key.startsWith(`${candidate}.`));
  if (parent) return `nest it, as in ${quote(`${parent}: {${key.slice(parent.length + 1)}: …}`)}`;
  const [prefixed, ...others] = known.filter((candidate) => candidate.endsWith(`.${key}`));
  if (prefixed && others.length === 0) return new Suggestion(key, prefixed);
  if (known.includes(key.toLowerCase())) return new Suggestion(key, key.toLowerCase());
  return didYouMean(key, known);
}
