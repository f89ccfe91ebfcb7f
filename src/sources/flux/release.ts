// What helm-controller does with a HelmRelease.

import { createHash } from "node:crypto";
import type { Caveat } from "../../field/caveat.ts";
import { quote } from "../../field/problem.ts";
import { didYouMean } from "../../field/suggest.ts";
import { scalarText } from "../../util/json.ts";
import { type Cluster, labelOf } from "../build/cluster.ts";
import { BuildFailure, failureAt, NotBuilt } from "../build/fault.ts";
import type { Job } from "../build/job.ts";
import { inNamespace, manifestsOf, mapManifests, type Rendered, writtenOf } from "../build/rendered.ts";
import { assembledTree, madeFile, type Place } from "../build/tree.ts";
import { identityOf, type Written } from "../build/written.ts";
import { pullChart } from "../helm/pull.ts";
import { helmApplying, type Parameter, renderChart } from "../helm/render.ts";
import { buildKustomization } from "../kustomize/build.ts";
import type { Manifests } from "../source.ts";
import { dataOf, isEncrypted } from "./data.ts";
import { withMetadata } from "./metadata.ts";
import { noSource, referredTo, sourceTree } from "./source.ts";

const MAX_NAME_LENGTH = 53;
const HASH_LENGTH = 12;

const UNKNOWN_VALUES = "some of the release's values are encrypted or not in the repository, and may change this";

function releaseName(declaration: Written): string {
  const spec = declaration.get("spec");
  const name =
    spec.get("releaseName").text ||
    [spec.get("targetNamespace").text, identityOf(declaration).name].filter(Boolean).join("-");
  if (name.length <= MAX_NAME_LENGTH) return name;
  const hash = createHash("sha256").update(name).digest("hex").slice(0, HASH_LENGTH);
  return `${name.slice(0, MAX_NAME_LENGTH - HASH_LENGTH - 1)}-${hash}`;
}

/** `spec` is a HelmChart's, or its template in a HelmRelease. */
async function chartBySpec(job: Job, cluster: Cluster, spec: Written, holder: Written) {
  const [name, identity] = [spec.get("chart"), referredTo(spec.get("sourceRef"), holder)];
  let chart: Place;
  if (identity.kind === "HelmRepository") {
    const source = cluster.find(job, identity)?.get("spec");
    if (!source) throw noSource();
    const [repository, isPlainHttp] = [source.get("url").text, source.get("insecure").isTrue];
    const version = scalarText(spec.get("version").value);
    const reference = version ? spec.get("version") : name;
    chart = await pullChart(job, { repository, name: name.text, version, isPlainHttp, reference });
  } else {
    cluster.needKnown(name.text);
    const tree = await sourceTree(job, cluster, identity, name, name.text);
    chart = name.text.endsWith(".tgz") ? { tree, path: job.resolve(tree, tree.top, name) } : job.enter(tree, name);
  }
  const { tree } = chart;
  const from = identity.kind === "HelmRepository" ? chart.path : tree.top;
  const isThere = ({ text }: Written) => !spec.get("ignoreMissingValuesFiles").isTrue || tree.typeOf(`${from}/${text}`);
  const files = spec.get("valuesFiles").items.filter(isThere);
  return { chart, defaults: files.map((file) => job.read(tree, job.resolve(tree, from, file)).content()) };
}

async function chartOf(
  job: Job,
  cluster: Cluster,
  declaration: Written,
): Promise<{ chart: Place; defaults?: Written[] }> {
  const reference = declaration.get("spec", "chartRef");
  if (!reference.exists) return chartBySpec(job, cluster, declaration.get("spec", "chart", "spec"), declaration);
  const identity = referredTo(reference, declaration);
  if (identity.kind === "ExternalArtifact") {
    const tree = await sourceTree(job, cluster, identity, reference);
    const folders = [tree.top, ...tree.list(tree.top)];
    return { chart: { tree, path: folders.find((folder) => tree.typeOf(`${folder}/Chart.yaml`)) ?? tree.top } };
  }
  const source = cluster.find(job, identity);
  if (!source) throw noSource();
  const spec = source.get("spec");
  if (identity.kind === "HelmChart") return chartBySpec(job, cluster, spec, source);
  const version = ["digest", "semver", "tag"].map((key) => spec.get("ref", key)).find(({ text }) => text !== "");
  const remote = { repository: spec.get("url").text, name: "", version: version?.text.replace(/^latest$/, "") ?? "" };
  const isPlainHttp = spec.get("insecure").isTrue;
  return { chart: await pullChart(job, { ...remote, isPlainHttp, reference: version ?? reference }) };
}

function valuesOf(job: Job, cluster: Cluster, declaration: Written) {
  const values: Written[] = [];
  const parameters: Parameter[] = [];
  let isPartial = false;
  for (const reference of declaration.get("spec", "valuesFrom").items) {
    const source = cluster.find(job, referredTo(reference, declaration));
    const key = reference.get("valuesKey").text || "values.yaml";
    const data = source && dataOf(source).get(key);
    const name = reference.get("targetPath").text;
    if (!data && reference.get("optional").isTrue) continue;
    if (source && !data && !source.get("sops").exists) {
      const help = didYouMean(key, dataOf(source).keys());
      throw failureAt(reference, `the ${labelOf(identityOf(source))} has no key ${quote(key)}`, help);
    }
    const known = data && !isEncrypted(data.text) ? data : undefined;
    if (name === "") {
      if (known) values.push(known);
      else isPartial = true;
    } else if (known) {
      const unquoted = /^(["']).*\1$/s.test(known.text) ? known.derive(known.text.slice(1, -1)) : undefined;
      const flag = reference.get("literal").isTrue ? "set-literal" : unquoted ? "set-string" : "set";
      parameters.push({ flag, name, value: flag === "set-string" ? (unquoted ?? known) : known });
    } else {
      const variable = name.replace(/\W/g, "_");
      cluster.unknownVariables.add(variable);
      parameters.push({ flag: "set-string", name, value: reference.derive(`\${${variable}}`) });
    }
  }
  const inline = declaration.get("spec", "values");
  return { values: inline.exists ? [...values, inline] : values, parameters, isPartial };
}

/** Helm keeps hooks and the files of `crds/` away from a post-renderer. */
async function postRender(job: Job, rendered: Rendered[], renderer: Written): Promise<Rendered[]> {
  const isApart = ({ text }: Rendered) => /helm\.sh\/hook["']?:|^kind: CustomResourceDefinition/m.test(text);
  const inputs = rendered.filter((one) => !isApart(one));
  const documents = () => inputs.flatMap(writtenOf);
  const file = madeFile(renderer.derive(inputs.map(({ text }) => text).join("\n---\n")), documents);
  const tree = assembledTree(new Map([["rendered.yaml", file]]));
  const [patches, images] = [renderer.get("patches"), renderer.get("images")];
  const additions = [renderer.compose({ resources: renderer.derive(["rendered.yaml"]), patches, images })];
  const built = await buildKustomization(job, { tree, path: tree.top, additions, reference: renderer, asFlux: true });
  return [...rendered.filter(isApart), ...built];
}

export function releaseNamespace(declaration: Written): Written {
  const target = declaration.get("spec", "targetNamespace");
  return target.text === "" ? declaration.get("metadata", "namespace") : target;
}

export async function buildHelmRelease(job: Job, cluster: Cluster, declaration: Written): Promise<Manifests> {
  const spec = declaration.get("spec");
  const [name, namespace] = [releaseName(declaration), releaseNamespace(declaration).text];
  cluster.needKnown(name);
  const { chart, defaults } = await chartOf(job, cluster, declaration);
  const { values, parameters, isPartial } = valuesOf(job, cluster, declaration);
  const install = spec.get("install");
  const skipsCrds = install.get("crds").text === "Skip" || install.get("skipCRDs").isTrue;
  const skipsSchema = install.get("disableSchemaValidation").isTrue;
  const skipsTests = !spec.get("test", "enable").isTrue;
  const reference = spec.get(spec.get("values").exists ? "values" : spec.get("chart").exists ? "chart" : "chartRef");
  const release = {
    chart,
    defaults,
    name,
    namespace,
    values,
    parameters,
    reference,
    skipsCrds,
    skipsSchema,
    skipsTests,
  };
  const isUncertain = isPartial || [...values, ...parameters.map(({ value }) => value)].some(cluster.holdsUnknownIn);

  let rendered = await renderChart(job, release).catch((error) => {
    throw error instanceof BuildFailure && isUncertain ? new NotBuilt("depends on a value that is not known") : error;
  });
  for (const renderer of spec.get("postRenderers").items)
    rendered = await postRender(job, rendered, renderer.get("kustomize"));

  const serverSide = install.get("serverSideApply").value !== false;
  return mapManifests(manifestsOf(rendered.map(cluster.withUnknowns)), (object, manifest) => {
    const placed = inNamespace(manifest, releaseNamespace(declaration), job.apis);
    const partial: Caveat[] = isPartial ? [{ because: UNKNOWN_VALUES, applies: () => true }] : [];
    const applying = { ...helmApplying(object, serverSide), ...manifest.applying };
    const applied = { ...placed, applying, caveats: [...(manifest.caveats ?? []), ...partial] };
    return withMetadata(applied, "helm.toolkit.fluxcd.io", identityOf(declaration), spec.get("commonMetadata"));
  });
}
