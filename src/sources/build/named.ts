// What `--helm` and `--kustomize` name.
import { join, resolve } from "node:path";
import { UsageError } from "../../util/errors.ts";
import { pullChart } from "../helm/pull.ts";
import { kustomizationIn } from "../kustomize/scan.ts";
import { textFile, type Unit } from "../source.ts";
import { ServedApis } from "./apis.ts";
import type { BuildRequest } from "./context.ts";
import { type Builder, Job } from "./job.ts";
import { buildRoot, isComplete } from "./root.ts";
import { buildChart, buildOverlay } from "./standalone.ts";
import type { Tree } from "./tree.ts";
import { gapsOf, sourceOfRoot } from "./units.ts";
import { wholeText } from "./written.ts";

export interface Named {
  readonly helm?: readonly string[] | undefined;
  readonly values?: readonly string[] | undefined;
  readonly kustomize?: readonly string[] | undefined;
}

export async function buildNamed(
  builder: Builder,
  request: BuildRequest & Named,
  treeAt: (path: string) => Tree,
): Promise<Unit> {
  const { helm = [], values = [], kustomize = [], variables, namespace } = request;
  const how = { variables, namespace, isNamed: true };
  const apis = new ServedApis(request.target);
  const placeOf = (path: string) => ({ tree: treeAt(path), path: resolve(path) });

  function overlay(folder: string) {
    const [job, place] = [new Job(builder, apis), placeOf(folder)];
    return buildRoot(folder, job, () => {
      job.need("kustomize", "kubectl");
      if (!kustomizationIn(place.tree, place.path)) throw new UsageError(`${folder} has no kustomization.yaml`);
      return buildOverlay(job, place, how);
    });
  }

  function chart(name: string) {
    const [job, place] = [new Job(builder, apis), placeOf(name)];
    const given = () => values.map((file) => job.read(treeAt(file), resolve(file)).content());
    return buildRoot(name, job, async () => {
      job.need("helm");
      if ([place.path, join(place.path, "Chart.yaml")].some((path) => place.tree.typeOf(path) === "file"))
        return buildChart(job, place, given, how);
      const reference = wholeText(textFile(name, ""));
      const [, repository, remote = ""] = /^(oci:\/\/.+|[\w-]+)\/([\w-]+)$/.exec(name) ?? [];
      if (!repository || place.tree.typeOf(place.path))
        throw new UsageError(`${name} is no chart: it has no Chart.yaml`);
      const address = repository.startsWith("oci:") ? repository : `@${repository}`;
      return buildChart(
        job,
        await pullChart(job, { repository: address, name: remote, version: "", reference }),
        given,
        how,
      );
    });
  }

  const roots = await Promise.all([...helm.map(chart), ...kustomize.map(overlay)]);
  const stopped = roots.find(({ state }) => state === "omitted");
  if (stopped) throw new UsageError(`${stopped.id} is not built, because it ${stopped.job.omission}`);
  const sources = roots.map((root) => sourceOfRoot(root, () => root.id));
  const failed = roots.find(({ state }) => state === "failed");
  return {
    sources,
    failure: failed && `${failed.id} could not be built`,
    isPartial: !roots.every(isComplete),
    ...gapsOf(roots),
  };
}
