// Where a `sourceRef` leads: to this repository, to an artifact made from it, or to a download.
import { basename, join, posix } from "node:path";
import picomatch from "picomatch";
import type { Cluster, Identity } from "../build/cluster.ts";
import { artifactTree, gitTree } from "../build/download.ts";
import { NotBuilt } from "../build/fault.ts";
import type { Job } from "../build/job.ts";
import { assembledTree, filesBelow, slashPath, type Tree, type TreeFile } from "../build/tree.ts";
import { identityOf, type Written } from "../build/written.ts";

/** Bootstrapping creates a source of this name for the repository itself, and need not write it down. */
export const OWN_SOURCE = "flux-system";

export const noSource = () => new NotBuilt("has a source that is not among the cluster's objects");

/** A reference is to the namespace of what holds it, unless it says otherwise. */
export const referredTo = (reference: Written, holder: Written, kind = ""): Identity => ({
  kind: reference.get("kind").text || kind,
  namespace: reference.get("namespace").text || identityOf(holder).namespace,
  name: reference.get("name").text,
});

/** The generator of an ExternalArtifact, and its entry for it. */
export function generatorOf(cluster: Cluster, { namespace, name }: Identity) {
  for (const generator of cluster.all("ArtifactGenerator")) {
    const entry = generator.get("spec", "artifacts").items.find((one) => one.get("name").text === name);
    if (entry && identityOf(generator).namespace === namespace) return { generator, entry };
  }
  return undefined;
}

/** As `cp` would: a pattern keeps the folders below its fixed part, and a folder keeps its name. */
function* copied(job: Job, tree: Tree, operation: Written): Iterable<[string, TreeFile]> {
  const [from = "", to = ""] = ["from", "to"].map((key) => operation.get(key).text.replace(/^@[^/]*\/?/, ""));
  if (!["", "Overwrite"].includes(operation.get("strategy").text)) throw new NotBuilt("merges or unpacks an artifact");
  const { base, isGlob } = picomatch.scan(from);
  const start = job.resolve(tree, tree.top, operation.get("from"), base);
  if (tree.typeOf(start) === "file") {
    return yield [to === "" || to.endsWith("/") ? to + basename(start) : to, tree.file(start)];
  }
  const excluded = operation.get("exclude").items.map(({ text }) => text);
  const isExcluded = picomatch(
    excluded.flatMap((text) => [text, `**/${text}`]),
    { dot: true },
  );
  const matches = picomatch(isGlob ? from : "**", { dot: true });
  for (const file of filesBelow(tree, start)) {
    const path = slashPath(tree.top, file);
    const target = posix.join(to, isGlob ? "" : basename(from), slashPath(start, file));
    if (matches(path) && !isExcluded(path)) yield [target, tree.file(file)];
  }
}

async function generatedTree(job: Job, cluster: Cluster, identity: Identity): Promise<Tree> {
  const made = generatorOf(cluster, identity);
  if (!made) throw noSource();
  cluster.find(job, identityOf(made.generator));
  const files = new Map<string, TreeFile>();
  for (const operation of made.entry.get("copy").items) {
    const alias = /^@([^/]*)/.exec(operation.get("from").text)?.[1];
    const source = made.generator.get("spec", "sources").items.find((one) => one.get("alias").text === alias);
    if (!source || source.get("kind").text === "ExternalArtifact") throw noSource();
    const tree = await sourceTree(job, cluster, referredTo(source, made.generator), source);
    for (const [path, file] of copied(job, tree, operation)) files.set(path, file);
  }
  return assembledTree(files);
}

function remoteTree(job: Job, source: Written, reference: Written): Promise<Tree> {
  const [url, ref] = [source.get("spec", "url").text, source.get("spec", "ref")];
  const [commit, name, tag, branch, digest] = ["commit", "name", "tag", "branch", "digest"].map(
    (key) => ref.get(key).text,
  );
  if (!commit && !digest && ref.get("semver").exists)
    throw new NotBuilt("follows a range of another source's versions");
  const { kind } = identityOf(source);
  if (kind === "GitRepository") return gitTree(job, url, commit || name || tag || branch || "master", reference);
  if (kind !== "OCIRepository") throw new NotBuilt("comes from a bucket");
  const address = digest ? `${url}@${digest}` : `${url}:${tag || "latest"}`;
  return artifactTree(job, address, source.get("spec", "insecure").isTrue, reference);
}

/** `path` is what is asked of the source, and shows whether one that is not written down is this repository. */
export async function sourceTree(job: Job, cluster: Cluster, identity: Identity, reference: Written, path = "") {
  const { repository, isOurs } = job.builder;
  if (identity.kind === "ExternalArtifact") return generatedTree(job, cluster, identity);
  const source = cluster.find(job, identity);
  if (source?.get("spec", "include").exists) throw new NotBuilt("has a source that includes another");
  const isHere = repository.typeOf(join(repository.top, path)) === "folder";
  const isGit = identity.kind === "GitRepository";
  if (identity.name === OWN_SOURCE && (isGit || isHere)) return repository;
  if (!source && isHere && /\w/.test(path)) return repository;
  if (!source) throw noSource();
  return isGit && isOurs(source.get("spec", "url").text) ? repository : remoteTree(job, source, reference);
}
