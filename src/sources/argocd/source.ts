// What Argo CD's repository server makes of one source of an Application.

import { join } from "node:path";
import { isObject, scalarText } from "../../util/json.ts";
import { artifactTree, gitTree, isPinnedRevision } from "../build/download.ts";
import { failureAt, NotBuilt } from "../build/fault.ts";
import type { Job } from "../build/job.ts";
import { manifestsOf } from "../build/rendered.ts";
import type { Place, Tree } from "../build/tree.ts";
import { identityOf, placesBy, Written } from "../build/written.ts";
import { pullChart } from "../helm/pull.ts";
import { renderChart } from "../helm/render.ts";
import { buildKustomization } from "../kustomize/build.ts";
import { kustomizationIn } from "../kustomize/scan.ts";
import type { Manifests } from "../source.ts";
import { readDirectory } from "./directory.ts";
import { helmSettings } from "./helm.ts";
import { kustomizeAdditions } from "./kustomize.ts";
import { merged } from "./parameters.ts";

export function sourcesOf(application: Written): Written[] {
  const several = application.get("spec", "sources").items;
  return several.length > 0 ? several : [application.get("spec", "source")].filter(({ exists }) => exists);
}

const revisionOf = (source: Written) => scalarText(source.get("targetRevision").value);

async function treeOf(job: Job, source: Written): Promise<Tree> {
  const { repository, isOurs } = job.builder;
  const [url, revision] = [source.get("repoURL"), revisionOf(source)];
  if (url.text.startsWith("oci://")) return artifactTree(job, `${url.text}:${revision || "latest"}`, false, url);
  // A tag or a commit may hold a folder that has since gone.
  const isGone = isPinnedRevision(revision) && !repository.typeOf(join(repository.top, source.get("path").text));
  if (isOurs(url.text) && !isGone) return repository;
  if (/[*^~<>]/.test(revision)) throw new NotBuilt("follows a range of another source's versions");
  return gitTree(job, url.text, revision, source.get("targetRevision"));
}

async function placeOf(job: Job, source: Written): Promise<Place> {
  const [url, name] = [source.get("repoURL").text, source.get("chart").text];
  if (name === "" && !(url.startsWith("oci://") && source.get("helm").exists)) {
    return job.enter(await treeOf(job, source), source.get("path"));
  }
  const repository = url.includes("://") ? url : `oci://${url}`;
  return pullChart(job, { repository, name, version: revisionOf(source), reference: source.get("targetRevision") });
}

/** Files in the folder may override the source's settings, as Argo CD's image updater has them do. */
function withOverrides(job: Job, source: Written, { tree, path }: Place, name: string): Written {
  const files = [".argocd-source.yaml", `.argocd-source-${name}.yaml`].map((file) => join(path, file));
  const overrides = files.flatMap((file) => (tree.typeOf(file) === "file" ? job.read(tree, file).documents() : []));
  return overrides.reduce((base, override) => {
    if (!isObject(base.value) || !isObject(override.value)) return base;
    const places = placesBy((at, within) => (override.get(...at).exists ? override : base).locate(at, within));
    return new Written(merged(base.value, override.value), places);
  }, source);
}

/** The revision is not known before the commit is made, so a made-up one stands for it. */
function environmentOf(job: Job, application: Written, source: Written): (text: string) => string {
  const revision = "abcdef01".repeat(5);
  const variables = new Map([
    ["ARGOCD_APP_NAME", identityOf(application).name],
    ["ARGOCD_APP_NAMESPACE", application.get("spec", "destination", "namespace").text],
    ["ARGOCD_APP_PROJECT_NAME", application.get("spec", "project").text],
    ["ARGOCD_APP_REVISION", revision],
    ["ARGOCD_APP_REVISION_SHORT", revision.slice(0, 7)],
    ["ARGOCD_APP_REVISION_SHORT_8", revision.slice(0, 8)],
    ["ARGOCD_APP_SOURCE_REPO_URL", source.get("repoURL").text],
    ["ARGOCD_APP_SOURCE_PATH", source.get("path").text],
    ["ARGOCD_APP_SOURCE_TARGET_REVISION", revisionOf(source)],
    ["KUBE_VERSION", job.apis.kubeVersion],
    ["$", "$"],
  ]);
  return (text) => text.replace(/\$(?:\{(\w+)\}|(\w+|\$))/g, (_, braced, bare) => variables.get(braced ?? bare) ?? "");
}

function typeOf(source: Written, { tree, path }: Place): string {
  const explicit = ["helm", "kustomize", "directory"].find((key) => source.get(key).exists);
  if (explicit) return explicit;
  return tree.typeOf(join(path, "Chart.yaml")) ? "helm" : kustomizationIn(tree, path) ? "kustomize" : "directory";
}

export async function buildSource(job: Job, application: Written, declared: Written): Promise<Manifests> {
  if (declared.get("plugin").exists) throw new NotBuilt("uses a plugin");
  if (["repoURL", "path", "chart"].some((key) => /\{\{|\$\{|\$\(/.test(declared.get(key).text))) {
    throw new NotBuilt("depends on a value that is not known");
  }
  const place = await placeOf(job, declared);
  const { name } = identityOf(application);
  const source = withOverrides(job, declared, place, name);
  const expand = environmentOf(job, application, source);
  const type = typeOf(source, place);
  const settings = source.get(type);
  if (type === "directory") return readDirectory(job, place, settings);
  if (type === "kustomize") {
    const reference = source.get("path");
    if (!kustomizationIn(place.tree, place.path)) throw failureAt(reference, "this folder has no `kustomization.yaml`");
    const additions = settings.exists ? kustomizeAdditions(settings, place, expand) : [];
    return manifestsOf(await buildKustomization(job, { ...place, additions, reference }));
  }
  function referenced(ref: string): Promise<Tree> | undefined {
    const other = sourcesOf(application).find((one) => one.get("ref").text === ref);
    return other && treeOf(job, other);
  }
  const rendered = await renderChart(job, {
    ...(await helmSettings(job, { chart: place, settings, expand, referenced })),
    chart: place,
    name: settings.get("releaseName").text || name,
    namespace: settings.get("namespace").text || application.get("spec", "destination", "namespace").text,
    reference: settings.exists ? settings : source,
  });
  return manifestsOf(rendered);
}
