// Mistakes in an ApplicationSet that Argo CD passes over in silence.
import { join } from "node:path";
import picomatch from "picomatch";
import { unknownVariable, unmatchedName } from "../../config/build-rules.ts";
import { quote } from "../../field/problem.ts";
import { didYouMean } from "../../field/suggest.ts";
import type { JsonObject } from "../../util/json.ts";
import { invalidAt, nearestPath } from "../build/fault.ts";
import { slashPath, type Tree } from "../build/tree.ts";
import { descendantsOf, type Written } from "../build/written.ts";
import type { Manifest } from "../source.ts";
import { type Dialect, dialectOf } from "./parameters.ts";

/** Inside `range` and `with`, a dot stands for something other than the parameters. */
const namesIn = (text: string, { isGo }: Dialect) =>
  isGo && /\{\{-? *(?:range|with) /.test(text)
    ? []
    : Array.from(
        text.matchAll(isGo ? /\{\{-? *\.([\w.]+) *-?\}\}/g : /\{\{ *([\w.]+) *\}\}/g),
        ([, name = ""]) => name,
      );

/** Only a near miss counts, since a template may pass other braces on to Helm. */
export function misspeltParameters(template: Written, generated: readonly JsonObject[], dialect: Dialect): Manifest[] {
  const known = [...new Set(generated.flatMap((parameters) => Object.keys(dialectOf(false).shape(parameters))))];
  const isKnown = (name: string) => known.some((other) => other === name || other.startsWith(`${name}.`));
  const result = dialect.isGo ? "it has no value" : "it is left as it is written";
  return descendantsOf(template).flatMap((field) =>
    namesIn(field.text, dialect).flatMap((name) => {
      const help = isKnown(name) ? undefined : didYouMean(name, known);
      const message = `the generator gives no parameter ${quote(name)}, so ${result}`;
      return help ? [invalidAt(unknownVariable, field, message, help)] : [];
    }),
  );
}

/** For a generator that gives nothing: the patterns whose folder is a near miss of one that exists. */
export function misspeltFolders(generator: Written, tree: Tree): Manifest[] {
  const patterns = descendantsOf(generator).filter(
    ({ path, text }) => /\.git\.(?:directories|files)\.\d+\.path$/.test(path.join(".")) && !text.includes("{{"),
  );
  return patterns.flatMap((pattern) => {
    const { base } = picomatch.scan(pattern.text);
    const folder = join(tree.top, base);
    const meant = tree.typeOf(folder) === undefined ? nearestPath(tree, folder) : undefined;
    if (meant === undefined || tree.typeOf(meant) === undefined) return [];
    const message = `${quote(base)} does not exist, so this generates no Application`;
    return [invalidAt(unmatchedName, pattern, message, `did you mean ${quote(slashPath(tree.top, meant))}?`)];
  });
}
