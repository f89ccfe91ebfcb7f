// Kustomizations and charts that no deployer names. They are built as their authors would, by hand.
import { basename, join } from "node:path";
import { isWithin } from "../../util/files.ts";
import { appliesServerSide, helmApplying, renderChart } from "../helm/render.ts";
import { buildKustomization } from "../kustomize/build.ts";
import { kustomizationIn } from "../kustomize/scan.ts";
import { fillPlaceholders, holdsPlaceholder } from "../placeholders.ts";
import type { Manifests } from "../source.ts";
import { isDefinition, type ServedApis } from "./apis.ts";
import type { Context } from "./context.ts";
import { Job } from "./job.ts";
import { defaultNamespace, manifestsOf, mapManifests, type Rendered } from "./rendered.ts";
import { buildRoot, type Root } from "./root.ts";
import type { Place, Tree } from "./tree.ts";
import { spanOf, uneditable, type Written } from "./written.ts";

export interface Standalone {
  /** Values for `${NAME}` placeholders. Without it, they are plain text. */
  readonly variables: ReadonlyMap<string, string> | undefined;
  /** Some deployer will apply it. Nothing is then said of open placeholders, or of a CRD too large for kubectl. */
  readonly isDeployed?: boolean;
  readonly cluster?: Job["cluster"];
  /** The user named it, so it must build as it is. */
  readonly isNamed?: boolean;
  /** A release's. */
  readonly namespace?: string | undefined;
}

function withPlaceholders({ variables, isDeployed }: Standalone, rendered: Rendered): Rendered {
  const { text, describe } = rendered;
  if (!variables || !holdsPlaceholder(text)) return rendered;
  return {
    text,
    describe(document, pristine) {
      const described = describe(document, pristine);
      const filled = document.object && fillPlaceholders(document.object, document, text, variables);
      const caveats = (filled?.caveats ?? []).map((caveat) => ({ ...caveat, dismisses: isDeployed }));
      return {
        ...described,
        caveats: [...caveats, ...(described.caveats ?? [])],
        locate(path, within) {
          const location = described.locate(path, within);
          return filled?.locate(path).value ? location : uneditable(location);
        },
      };
    },
  };
}

export async function buildOverlay(job: Job, place: Place, how: Standalone): Promise<Manifests> {
  const { tree, path } = place;
  job.folder = path;
  const reference = tree.file(kustomizationIn(tree, path) ?? path).content();
  const rendered = await buildKustomization(job, { ...place, reference, mayBePrepared: !how.cluster && !how.isNamed });
  const manifests = manifestsOf(rendered.map((one) => withPlaceholders(how, one)));
  return how.isDeployed
    ? mapManifests(manifests, (object, one) => ({ ...one, applying: { serverSide: isDefinition(object) } }))
    : manifests;
}

export async function buildChart(job: Job, chart: Place, values: () => Written[], how: Standalone): Promise<Manifests> {
  job.folder = chart.path;
  const given = values();
  const { tree, path } = chart;
  const described = tree.typeOf(path) === "file" ? path : join(path, "Chart.yaml");
  const reference = given.at(-1) ?? spanOf(tree.file(described).content(), { offset: 0, length: 1 });
  const { namespace, isNamed = false } = how;
  const hasOnlyDefaults = given.length === 0 && !isNamed;
  // A release is most often named after its chart, which keeps the names of its objects short. A Service's starts with a letter.
  const name = isNamed ? undefined : /^[a-z][a-z0-9-]{0,51}[a-z0-9]$/.exec(basename(path))?.[0];
  const rendered = await renderChart(job, { chart, name, values: given, namespace, reference, hasOnlyDefaults });
  const serverSide = await appliesServerSide(job.builder);
  return mapManifests(manifestsOf(rendered.map((one) => withPlaceholders(how, one))), (object, manifest) => {
    defaultNamespace(object, namespace ?? "", job.apis);
    return { ...manifest, applying: { ...helmApplying(object, serverSide), ...manifest.applying } };
  });
}

/** The values with which chart-testing would install a chart. */
export function ciValuesOf(tree: Tree, chart: string): string[] {
  const folder = join(chart, "ci");
  const paths = tree.typeOf(folder) === "folder" ? tree.list(folder) : [];
  return paths.filter((path) => basename(path).endsWith("-values.yaml") && tree.typeOf(path) === "file");
}

/** A library cannot be installed, and a subchart is installed with its parent. */
export function isInstallable(tree: Tree, chart: string, charts: readonly string[]): boolean {
  const isLibrary = tree.file(join(chart, "Chart.yaml")).documents()[0]?.get("type").text === "library";
  return !isLibrary && !charts.some((outer) => isWithin(join(outer, "charts"), chart));
}

/** A kustomization, or else a chart. `values` is a file for the chart. */
export function buildFolder(
  context: Context,
  path: string,
  apis: ServedApis,
  how: Standalone,
  values?: string,
): Promise<Root> {
  const { builder, name, request } = context;
  const place = { tree: builder.repository, path };
  const job = new Job(builder, apis, how.cluster);
  if (kustomizationIn(place.tree, path)) return buildRoot(name(path), job, () => buildOverlay(job, place, how));
  const given = () => (values === undefined ? [] : [job.read(place.tree, values).content()]);
  const id = values === undefined ? name(path) : `${name(path)} with ${name(values)}`;
  return buildRoot(id, job, () => buildChart(job, place, given, { ...how, variables: request.variables }));
}
