// Runs `helm template` on a copy of a chart, and tells it what the cluster would.

import { metadataText } from "../../admission/metadata.ts";
import type { Caveat } from "../../field/caveat.ts";
import { valueAt } from "../../field/path.ts";
import { type Json, type JsonObject, scalarText, stringify } from "../../util/json.ts";
import { lazy, memoize } from "../../util/lazy.ts";
import { isDefinition } from "../build/apis.ts";
import { runOnCopy } from "../build/copy.ts";
import { BuildFailure, syntaxFaults } from "../build/fault.ts";
import type { Builder, Job } from "../build/job.ts";
import { documentTexts, type Rendered, switchOf } from "../build/rendered.ts";
import { madeFile, type Place } from "../build/tree.ts";
import { uneditable, type Written } from "../build/written.ts";
import type { Applying } from "../source.ts";
import { type Chart, loadChart, PACKED } from "./chart.ts";
import { explainFailure } from "./failure.ts";
import { lineInTemplate, templateNamed, valueBehind } from "./locate.ts";

/** One `--set`, or one of its kin. */
export interface Parameter {
  readonly flag: "set" | "set-string" | "set-literal";
  readonly name: string;
  readonly value: Written;
}

export interface Release {
  readonly chart: Place;
  /** Helm's own, unless given. */
  readonly name?: string | undefined;
  readonly namespace?: string | undefined;
  /** Texts that take the place of the chart's `values.yaml`. */
  readonly defaults?: readonly Written[] | undefined;
  /** Each is a map, or the text of one. Later ones win. */
  readonly values: readonly Written[];
  readonly parameters?: readonly Parameter[];
  /** What asks for the chart. */
  readonly reference: Written;
  readonly skipsCrds?: boolean;
  readonly skipsSchema?: boolean;
  readonly skipsTests?: boolean;
  readonly kubeVersion?: string;
  readonly apiVersions?: readonly string[];
  readonly hasOnlyDefaults?: boolean;
}

/** Helm 4 applies on the server. */
export const appliesServerSide = memoize(async ({ programs }: Builder) => {
  const { output } = await programs.run("helm", ["version", "--short"], { cwd: "." });
  return Number(/v(\d+)\./.exec(output)?.[1]) >= 4;
});

/** What Helm itself does with an object when it upgrades a release. */
export function helmApplying(object: JsonObject, serverSide: boolean): Applying {
  const isHook = switchOf(object, "helm.sh/hook") !== "";
  const isKept = switchOf(object, "helm.sh/resource-policy") === "keep";
  // No Helm keeps a copy of an object in an annotation, which only a CRD is large enough to overflow.
  return { serverSide: serverSide || isDefinition(object), recreates: isHook, prunes: !isHook && !isKept };
}

function layerOf({ name, flag, value }: Parameter): Written {
  const keys = name.split(/(?<!\\)\./).map((key) => key.replaceAll("\\", ""));
  const typed: Json = flag === "set" && /^[1-9]\d*$/.test(value.text) ? Number(value.text) : value.text;
  return value.derive(keys.reduceRight<Json>((inner, key) => ({ [key]: inner }), typed));
}

/** All that a field may have come from, the chart's own defaults first. */
function layersOf(chart: Chart, { values, parameters = [] }: Release): Written[] {
  const defaults = chart.files.get("values.yaml");
  const given = values.flatMap((one) => (typeof one.value === "string" ? one.documents() : [one]));
  return [...(defaults?.original ? defaults.documents() : []), ...given, ...parameters.map(layerOf)];
}

function argumentsOf(job: Job, chart: Chart, release: Release, apiVersions: Iterable<string>): string[] {
  const { name, namespace, values, parameters = [] } = release;
  const isOffline = chart.schemaReferences.some((target) => !job.builder.mayDownload || !/^https?:/.test(target));
  return [
    ...["template", `--kube-version=${release.kubeVersion || job.apis.kubeVersion}`],
    ...Array.from(apiVersions, (version) => `--api-versions=${version}`),
    `--namespace=${namespace || "default"}`,
    ...(release.skipsCrds ? [] : ["--include-crds"]),
    ...(release.skipsTests ? ["--skip-tests"] : []),
    ...(release.skipsSchema || isOffline ? ["--skip-schema-validation"] : []),
    ...values.map((_, index) => `--values=values-${index}.yaml`),
    ...parameters.map(({ flag, name, value }) => `--${flag}=${name}=${value.text}`),
    ...["--", ...(name ? [name] : []), chart.files.has("Chart.yaml") ? "./chart" : `./chart/${PACKED}`],
  ];
}

/** `helm template` adds every version that Helm was compiled with to those that we name, removed ones too. */
const assumedVersion = (apiVersion: Json | undefined, template: string): Caveat => ({
  because: "`helm template` tells the chart that this version is served; an install asks the cluster",
  applies: ({ path }) =>
    ["apiVersion", "kind"].includes(path.join()) && template.includes(`APIVersions.Has "${apiVersion}"`),
});

/** Defaults often leave a value blank, for whoever installs the chart to give. */
const leftBlank = (pristine: () => JsonObject): Caveat => ({
  because: "the chart was rendered with its defaults alone, which leave this blank",
  applies: ({ path, reason }) =>
    reason !== "UnknownField" && [null, ""].some((blank) => valueAt(pristine(), path) === blank),
});

function describerOf(chart: Chart, release: Release, name: string): Rendered["describe"] {
  const values = lazy(() => layersOf(chart, release));
  return ({ object = {} }, pristine) => {
    const template = templateNamed(chart, name)?.content() ?? release.reference.derive("");
    const kind = scalarText(object.kind);
    // Every render is revision 1, and an upgrade's is not.
    const isNewEachTime = /\b1\b/.test(metadataText(object, "name")) && chart.templates().includes(".Release.Revision");
    return {
      template: name,
      applying: {
        ...(isNewEachTime && { recreates: true }),
        ...(/\/crds\/(?!templates)/.test(name) && { prunes: false }),
      },
      caveats: [
        ...(template.text.includes("APIVersions.Has") ? [assumedVersion(object.apiVersion, chart.templates())] : []),
        ...(release.hasOnlyDefaults ? [leftBlank(pristine)] : []),
      ],
      start: () => lineInTemplate(template, kind, []).start(),
      locate(path) {
        const supplied = valueBehind({ template, values: values() }, pristine(), path);
        return uneditable((supplied ?? lineInTemplate(template, kind, path)).locate());
      },
    };
  };
}

export async function renderChart(job: Job, given: Release): Promise<Rendered[]> {
  const { builder } = job;
  const { reference, defaults = [], hasOnlyDefaults = false } = given;
  const values = [...defaults, ...given.values];
  const release = { ...given, values };
  job.need("helm");
  const loaded = await loadChart(job, release.chart, reference);
  const isKept = ([path]: [string, unknown]) => defaults.length === 0 || path !== "values.yaml";
  const chart = { ...loaded, files: new Map([...loaded.files].filter(isKept)) };
  job.stopIfUnaffected();
  const unparsed = values.flatMap(syntaxFaults);
  if (unparsed.length > 0) throw new BuildFailure(...unparsed);

  const served = new Set(release.apiVersions?.length ? release.apiVersions : job.apis.versions());
  job.isOutdated = () =>
    chart.templates().includes("APIVersions") &&
    [...job.apis.versions()].some((version) => !served.has(version) && chart.templates().includes(version));
  const valuesFile = (one: Written) => madeFile(typeof one.value === "string" ? one : one.derive(stringify(one.value)));
  const files = [
    ...[...chart.files].map(([path, file]) => [`chart/${path}`, file] as const),
    ...values.map((one, index) => [`values-${index}.yaml`, valuesFile(one)] as const),
  ];
  const ran = await runOnCopy(builder, {
    program: "helm",
    args: argumentsOf(job, chart, release, served),
    files,
    reference,
  });
  if (ran.complaint !== undefined) {
    throw explainFailure(ran.complaint, { chart, values: layersOf(chart, release), reference, hasOnlyDefaults });
  }
  // Only the first document of a file in `crds/` says where it is from.
  let name = "";
  return documentTexts(ran.output).map((text) => {
    name = /^# Source: (.+)/m.exec(text.slice(0, 500))?.[1]?.trimEnd() ?? name;
    return { text, describe: describerOf(chart, release, name) };
  });
}
