// A kustomization's `helmCharts`. Kustomize would pull a chart that it does not find, so each is put in its place first.
import { join, resolve } from "node:path";
import { isObject, type JsonObject } from "../../util/json.ts";
import { failureAt, NotBuilt } from "../build/fault.ts";
import type { Job } from "../build/job.ts";
import type { Place, TreeFile } from "../build/tree.ts";
import type { Written } from "../build/written.ts";
import { loadChart } from "../helm/chart.ts";
import { pullChart } from "../helm/pull.ts";
import { fieldsAt, textsAt } from "./references.ts";
import { fieldsOf, type Layer } from "./scan.ts";

const CHART_HOME = ".usher-charts";
const FINDS_CHART = /^(?:repo|version|name|chartHome|configHome|apiVersion|kind|metadata)$/i;

async function findChart(job: Job, layer: Layer, entry: Written): Promise<Place> {
  const { tree } = layer;
  const [name = "", version = "", repository] = ["name", "version", "repo"].map((key) => fieldsAt(entry, key)[0]?.text);
  const homes = [...fieldsAt(entry, "chartHome"), ...fieldsOf(layer, "helmGlobals.chartHome")];
  const home = resolve(layer.path, homes[0]?.text ?? "charts");
  if (!repository) return { tree, path: job.resolve(tree, home, entry.get("name")) };
  const vendored = [join(home, `${name}-${version}`, name), join(home, name)];
  const path = vendored.find((folder) => tree.typeOf(folder) === "folder");
  return path ? { tree, path } : pullChart(job, { repository, name, version, reference: entry });
}

/** Points each `helmCharts` among `contents` at a copy of its chart, and gives the files of those copies. */
export async function inflateCharts(job: Job, contents: Map<Layer, JsonObject>, asFlux: boolean) {
  const files: [string, TreeFile][] = [];
  for (const [layer, content] of contents) {
    if (fieldsOf(layer, "helmChartInflationGenerator").length > 0) throw new NotBuilt("uses a plugin");
    const helmCharts: JsonObject[] = [];
    for (const [index, entry] of fieldsOf(layer, "helmCharts").entries()) {
      if (asFlux) throw failureAt(entry, "Flux does not render `helmCharts`", "use a HelmRelease");
      const flag = textsAt(entry, ["releaseName", "nameTemplate", "namespace"]).find(({ text }) => text[0] === "-");
      if (flag) throw failureAt(flag, "helm would take this for a flag");
      job.need("helm");
      const chart = await loadChart(job, await findChart(job, layer, entry), entry);
      if (chart.schemaReferences.length > 0) throw new NotBuilt("has a chart whose schema refers to another file");
      const name = `chart-${index}`;
      for (const [path, file] of chart.files) files.push([join(layer.path, CHART_HOME, name, path), file]);
      const written = Object.entries(isObject(entry.value) ? entry.value : {});
      const kept = Object.fromEntries(written.filter(([key]) => !FINDS_CHART.test(key)));
      helmCharts.push({ kubeVersion: job.apis.kubeVersion, apiVersions: [...job.apis.versions()], ...kept, name });
    }
    if (helmCharts.length === 0) continue;
    const others = Object.entries(content).filter(([key]) => !/^helm/i.test(key));
    contents.set(layer, { ...Object.fromEntries(others), helmCharts, helmGlobals: { chartHome: CHART_HOME } });
  }
  return files;
}
