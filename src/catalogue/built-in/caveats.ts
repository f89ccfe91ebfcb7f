// A built-in schema may be from another release than the cluster's. This is what it can still be sure of.
import type { Caveat } from "../../field/caveat.ts";
import { startsWith } from "../../field/path.ts";
import type { Finding } from "../../field/problem.ts";
import { nodeOf } from "../../schema/node.ts";
import { RULES } from "../../schema/rules.ts";
import type { Schema } from "../../schema/schema.ts";
import type { JsonObject } from "../../util/json.ts";
import { memoize } from "../../util/lazy.ts";
import { type Project, releaseOf, tableOf } from "./projects.ts";
import { isSlipOfField, isSlipOfValue, wordsIn } from "./slips.ts";

/** Releases move bounds and add alternatives. */
const CHANGEABLE = new Set([RULES.length, RULES.range, RULES.alternatives, RULES.closedMap].map(({ id }) => id));

const vocabularyOf = memoize((project: Project) => {
  const names = tableOf(project)
    .nodes()
    .flatMap((node) => [...Object.keys(node.properties ?? {}), ...(node.enum ?? []).map(String)]);
  return new Set(names.flatMap(wordsIn));
});

const differsInCase = ({ rule, suggestion }: Finding) =>
  rule === RULES.unknownField.id &&
  suggestion !== undefined &&
  suggestion.written.toLowerCase() === suggestion.meant.toLowerCase();

export const byAnotherRelease = (project: Project) =>
  `judged by the built-in CRD of ${project.name} ${releaseOf(project)}; give your cluster's with \`--crds\` or \`--live\``;

export function caveatsOf(
  project: Project,
  schema: Schema,
  manifest: JsonObject,
  findings: readonly Finding[],
): Caveat[] {
  const around = { root: nodeOf(schema), manifest, isWord: (word: string) => vocabularyOf(project).has(word) };
  const mayBeNew = new Set(
    findings.filter(
      (found) => found.rule === RULES.unknownField.id && found.path[0] !== "metadata" && !isSlipOfField(found, around),
    ),
  );
  // The release that has such a field may take it in place of one that ours requires.
  const mayBeReplaced = ({ path }: Finding) => [...mayBeNew].some((other) => startsWith(path, other.path.slice(0, -1)));
  const isRequired = (error: Finding) => error.rule === RULES.required.id;
  return [
    {
      because: byAnotherRelease(project),
      applies: (error) =>
        mayBeNew.has(error) ||
        (project.lenientAbout.includes("case") && differsInCase(error)) ||
        CHANGEABLE.has(error.rule) ||
        (error.rule === RULES.enum.id && !isSlipOfValue(error, around)) ||
        (isRequired(error) && mayBeReplaced(error)),
    },
    {
      because: `a webhook of ${project.name} may fill it in`,
      applies: (error) => project.lenientAbout.includes("required") && isRequired(error),
    },
  ];
}
