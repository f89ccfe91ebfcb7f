// The files that no root has reached.
import { dirname, resolve } from "node:path";
import { unlistedFile } from "../../config/build-rules.ts";
import type { Caveat } from "../../field/caveat.ts";
import { invalid, quote } from "../../field/problem.ts";
import { reportedBy } from "../../field/rule-info.ts";
import { foldersHolding, isWithin } from "../../util/files.ts";
import { isJudgeable } from "../documents.ts";
import { helmApplying } from "../helm/render.ts";
import type { Input } from "../input.ts";
import type { Manifest, Source, Unit } from "../source.ts";
import type { Context } from "./context.ts";
import type { Survey } from "./survey.ts";
import { slashPath } from "./tree.ts";

/** The kustomization that would list a file: that of its folder, or one above that lists its neighbours. */
function owningFolder(survey: Survey, file: string): string | undefined {
  const nearest = [...foldersHolding(file)].find((folder) => survey.kustomizations.has(folder));
  const listsNeighbour = (folder: string) => survey.listedBy(folder).some((path) => dirname(path) === dirname(file));
  return nearest !== undefined && (nearest === dirname(file) || listsNeighbour(nearest)) ? nearest : undefined;
}

/** Its objects go nowhere, so the warning is all that is said about them. */
function unlisted(source: Source, path: string): Source {
  const problem = invalid({ path: [] }, `its kustomization does not list this file, so it is never applied`, {
    help: `add ${quote(path)} to its \`resources\`, or delete the file`,
  });
  return {
    ...source,
    *manifests(options) {
      for (const manifest of source.manifests(options)) {
        if (!isJudgeable(manifest) || manifest.object.metadata === undefined) continue;
        return yield { ...manifest, object: undefined, findings: [reportedBy(unlistedFile, problem)] };
      }
    },
  };
}

const passedOver = (source: Source): Source => ({
  ...source,
  manifests(options) {
    options?.onPassOver?.();
    return [];
  },
});

const changed = (source: Source, change: (manifest: Manifest) => Partial<Manifest>): Source => ({
  ...source,
  *manifests(options) {
    for (const manifest of source.manifests(options)) yield { ...manifest, ...change(manifest) };
  },
});

/** A deployer may yet patch it or fill it in, and to say only that would be noise. */
const withoutGuesses = ({ caveats }: Manifest) => ({ caveats: caveats?.map((one) => ({ ...one, dismisses: true })) });

const MAY_BE_PATCHED: Caveat = {
  because: "a root that was not built may patch it in",
  dismisses: true,
  applies: ({ reason, path }) => reason === "FieldValueRequired" && path[0] === "spec",
};

/** For what no root is known to deploy: nothing is said of a missing field. */
export const mayBePatched = (unit: Unit): Unit => ({
  ...unit,
  sources: unit.sources.map((source) =>
    changed(source, ({ caveats = [] }) => ({ caveats: [MAY_BE_PATCHED, ...caveats] })),
  ),
});

/** `used` has the folders of the kustomizations that some root includes. */
export function leftoverSource({ survey, sourceOf }: Context, input: Input, used: ReadonlySet<string>): Source {
  const file = resolve(input.file);
  const isDeployed = survey.declared.length > 0;
  if (isDeployed && survey.isAside(file)) return passedOver(sourceOf(input));
  const folder = input.kustomized?.isListed === false ? owningFolder(survey, file) : undefined;
  if (folder !== undefined && used.has(folder) && !survey.mentions(folder, slashPath(folder, file))) {
    return unlisted(sourceOf(input), slashPath(folder, file));
  }
  const source = isDeployed ? changed(sourceOf(input), withoutGuesses) : sourceOf(input);
  const isInChart = survey.charts.some((chart) => isWithin(chart, file));
  return isInChart ? changed(source, ({ object = {} }) => ({ applying: helmApplying(object, false) })) : source;
}
