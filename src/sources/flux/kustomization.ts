// What kustomize-controller does with a Kustomization.

import { dirname, join } from "node:path";
import ignore from "ignore";
import { foldersHolding, isWithin } from "../../util/files.ts";
import { type JsonObject, scalarText } from "../../util/json.ts";
import type { Cluster } from "../build/cluster.ts";
import type { Job } from "../build/job.ts";
import { manifestsOf, mapManifests, requireNamespace, switchOf } from "../build/rendered.ts";
import { type Place, slashPath, walkTree } from "../build/tree.ts";
import { identityOf, type Written } from "../build/written.ts";
import { buildKustomization } from "../kustomize/build.ts";
import { kustomizationIn } from "../kustomize/scan.ts";
import type { Manifests } from "../source.ts";
import { withMetadata } from "./metadata.ts";
import { postBuild } from "./post-build.ts";
import { referredTo, sourceTree } from "./source.ts";

const GROUP = "kustomize.toolkit.fluxcd.io";

/** The YAML files that source-controller leaves out of an artifact unless it is told otherwise. */
const TOOL_FILES = [
  ...[".github/", ".circleci/", ".travis.yml", ".gitlab-ci.yml", "appveyor.yml", ".drone.yml", "cloudbuild.yaml"],
  ...["codeship-services.yml", "codeship-steps.yml", ".goreleaser.yml", ".sops.yaml", ".flux.yaml"],
];

/** Whether a path is left out by a `.sourceignore`, or by the source's own `ignore`. */
function ignoredIn(job: Job, { tree }: Place, patterns: Written | undefined): (path: string) => boolean {
  const last = ignore({ ignorecase: false }).add(patterns?.exists ? patterns.text : TOOL_FILES);
  return (path) => {
    const nameFrom = (folder: string) => slashPath(folder, path) + (tree.typeOf(path) === "folder" ? "/" : "");
    const files = [...foldersHolding(path)]
      .map((folder) => join(folder, ".sourceignore"))
      .filter((file) => isWithin(tree.top, file) && tree.typeOf(file) === "file");
    const tests = files.map((file) =>
      ignore({ ignorecase: false })
        .add(job.read(tree, file).content().text)
        .test(nameFrom(dirname(file))),
    );
    const own = last.test(nameFrom(tree.top));
    const ordered = patterns?.exists ? [own, ...tests] : [...tests, own];
    return ordered.find(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
  };
}

/** For a folder without a kustomization, Flux lists its YAML files, and each folder below it that has one. */
function generatedResources(job: Job, place: Place, patterns: Written | undefined): string[] {
  const { tree, path: top } = place;
  const isIgnored = ignoredIn(job, place, patterns);
  const isResource = (path: string) =>
    tree.typeOf(path) === "folder" ? kustomizationIn(tree, path) !== undefined : /\.ya?ml$/.test(path);
  job.watch(top);
  const found = [...walkTree(tree, top, (folder) => !isResource(folder))].filter(isResource);
  return found.filter((path) => !isIgnored(path)).map((path) => `./${slashPath(top, path)}`);
}

function additionsOf(job: Job, spec: Written, place: Place, source: Written | undefined): Written[] {
  const { tree, path } = place;
  const isThere = ({ text }: Written) => !spec.get("ignoreMissingComponents").isTrue || tree.typeOf(join(path, text));
  const components = spec.get("components").items.filter(isThere);
  const generated = kustomizationIn(tree, path) ? [] : generatedResources(job, place, source?.get("spec", "ignore"));
  const [namePrefix, nameSuffix, patches, images] = [
    spec.get("namePrefix"),
    spec.get("nameSuffix"),
    spec.get("patches"),
    spec.get("images"),
  ];
  return [
    spec.compose({ resources: spec.get("path").derive(generated) }),
    spec.compose({ namespace: spec.get("targetNamespace"), namePrefix, nameSuffix, patches, images }),
    ...components.map((one) => spec.compose({ components: one.derive([one.text]) })),
  ];
}

const isSet = (object: JsonObject, key: string, value: string) =>
  switchOf(object, `${GROUP}/${key}`).toLowerCase() === value;

export async function buildFluxKustomization(job: Job, cluster: Cluster, declaration: Written): Promise<Manifests> {
  const spec = declaration.get("spec");
  const [reference, source] = [spec.get("path"), referredTo(spec.get("sourceRef"), declaration)];
  cluster.needKnown(reference.text);
  const tree = await sourceTree(job, cluster, source, spec.get("sourceRef"), reference.text);
  const place = job.enter(tree, reference);
  const additions = additionsOf(job, spec, place, cluster.find(job, source));
  const built = await buildKustomization(job, { ...place, additions, reference, asFlux: true });
  const filled = postBuild(job, cluster, declaration, built);

  return mapManifests(manifestsOf(filled), (object, manifest) => {
    if (isSet(object, "ssa", "ignore") || scalarText(object.apiVersion).startsWith("kustomize.config.k8s.io/"))
      return undefined;
    const applying = {
      serverSide: true,
      recreates: spec.get("force").isTrue || isSet(object, "force", "enabled") || isSet(object, "ssa", "ifnotpresent"),
      prunes:
        spec.get("prune").isTrue && !isSet(object, "prune", "disabled") && !isSet(object, "reconcile", "disabled"),
    };
    const labelled = withMetadata(
      { ...manifest, applying },
      GROUP,
      identityOf(declaration),
      spec.get("commonMetadata"),
    );
    return requireNamespace(labelled, job.apis, "the Flux Kustomization's `targetNamespace`");
  });
}
