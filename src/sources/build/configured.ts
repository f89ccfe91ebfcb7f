import { join, resolve } from "node:path";
import type { ClusterSettings } from "../../config/clusters.ts";
import { quote } from "../../field/problem.ts";
import { UsageError } from "../../util/errors.ts";
import { isWithin } from "../../util/files.ts";
import { kustomizationIn } from "../kustomize/scan.ts";
import type { Context } from "./context.ts";
import type { Entry } from "./entries.ts";

/** A cluster of `usher.yaml` counts if one of its roots is in the folders that are checked. */
export function configuredEntry({ builder, survey, inputs }: Context, { name, roots }: ClusterSettings): Entry[] {
  const { repository: tree } = builder;
  const paths = roots.map((root) => resolve(root));
  if (!paths.some((path) => survey.covers(path))) return [];
  const missing = roots.find((root) => (tree.typeOf(resolve(root)) ?? "outside") === "outside");
  if (missing) throw new UsageError(`the root ${missing} of the cluster ${quote(name)} is not in the repository`);

  const isBuilt = (path: string) => kustomizationIn(tree, path) || tree.typeOf(join(path, "Chart.yaml"));
  const isInPlain = (path: string) => paths.some((root) => !isBuilt(root) && isWithin(root, path));
  const below = [...survey.kustomizations.keys()].filter((one) => isInPlain(one) && survey.standsAlone(one));
  const isLoose = (file: string) => !inputs.get(file)?.toolRole && !inputs.get(file)?.kustomized;
  const files = [...inputs.keys()].filter((file) => paths.includes(file) || (isInPlain(file) && isLoose(file)));
  const isWhole = paths.every((path) => isBuilt(path) || survey.covers(path));
  return [{ name, seeds: [], folders: [...paths.filter(isBuilt), ...below], files, isWhole, isConfigured: true }];
}
