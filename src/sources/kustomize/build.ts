// Runs kustomize on a copy of the files that a kustomization reads, so that it can reach nothing else.
import { join, parse } from "node:path";
import { loadRestriction } from "../../config/build-rules.ts";
import { listAt } from "../../field/path.ts";
import { quote } from "../../field/problem.ts";
import { isObject, type Json, type JsonObject, stringify } from "../../util/json.ts";
import { runOnCopy } from "../build/copy.ts";
import { DOWNLOADED_FILE, fileTree, gitTree } from "../build/download.ts";
import { BuildFailure, invalidAt, NotBuilt } from "../build/fault.ts";
import type { Job } from "../build/job.ts";
import { documentTexts, type Rendered } from "../build/rendered.ts";
import { madeFile, type Place, slashPath, type TreeFile } from "../build/tree.ts";
import type { Written } from "../build/written.ts";
import { isIgnoredByGit } from "../ignores.ts";
import { inflateCharts } from "./charts.ts";
import { explainFailure } from "./failure.ts";
import { describerOf } from "./origin.ts";
import { isRemote, mergeContents, parseGitAddress, withoutKey } from "./references.ts";
import { type Layer, Scan } from "./scan.ts";

import { unmatchedNames } from "./unmatched.ts";

const ORIGINS = "originAnnotations";

export interface KustomizeRequest extends Place {
  /** What the deployer adds to the kustomization. The folder then needs none of its own. */
  readonly additions?: readonly Written[];
  /** What asks for the build. It takes the findings that have no better place. */
  readonly reference: Written;
  /** Flux lets a kustomization read any file of the repository, and renders no `helmCharts`. */
  readonly asFlux?: boolean;
  /** No deployer builds it from Git, so some script may first make the files that Git ignores. */
  readonly mayBePrepared?: boolean;
}

async function fetchRemote(job: Job, reference: Written): Promise<Place> {
  const git = parseGitAddress(reference.text);
  const tree = await (git ? gitTree(job, git.url, git.revision, reference) : fileTree(job, reference.text, reference));
  return { tree, path: job.resolve(tree, tree.top, reference, git?.folder ?? DOWNLOADED_FILE) };
}

/** A remote resource that cannot be had is left out, since it changes none of the other objects. */
async function scanWithRemotes(job: Job, request: KustomizeRequest): Promise<Scan> {
  const remotes = new Map<string, Place>();
  const leftOut = new Set<string>();
  for (;;) {
    const scan = new Scan(job, request, request.additions ?? [], remotes);
    const { faults, missing } = scan;
    if (request.mayBePrepared && faults.length > 0 && missing.filter(isIgnoredByGit).length === faults.length) {
      throw new NotBuilt("needs a file that Git ignores");
    }
    if (faults.length > 0) throw new BuildFailure(...faults);
    const wanted = scan.unfetched.filter(({ reference }) => !leftOut.has(reference.text));
    if (wanted.length === 0) return scan;
    for (const { reference, isResource } of wanted) {
      try {
        remotes.set(reference.text, await fetchRemote(job, reference));
      } catch (error) {
        if (!(error instanceof NotBuilt && isResource)) throw error;
        leftOut.add(reference.text);
        job.omission = error.message;
      }
    }
  }
}

function redirected(value: Json, layer: Layer): Json {
  const isLeftOut = (item: Json) => typeof item === "string" && layer.redirects.has(item) && !layer.redirects.get(item);
  if (Array.isArray(value)) return value.filter((item) => !isLeftOut(item)).map((item) => redirected(item, layer));
  if (isObject(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, redirected(item, layer)]));
  }
  if (typeof value !== "string") return value;
  const path = withoutKey(value);
  const target = layer.redirects.get(path);
  return target === undefined ? value : value.slice(0, -path.length) + slashPath(layer.path, target);
}

/** Each kustomization is written anew, so that kustomize reads exactly what was scanned. */
function kustomizationFile(layer: Layer, content: JsonObject, reference: Written): [string, TreeFile] {
  const text = stringify(layer.redirects.size > 0 ? redirected(content, layer) : content);
  return [join(layer.path, "kustomization.yaml"), madeFile(reference.derive(text))];
}

function warnOfUnrestricted(job: Job, scan: Scan): void {
  for (const entry of scan.unrestricted.filter(({ text }) => !isRemote(withoutKey(text)))) {
    const message = `${quote(entry.text)} is outside the kustomization's folder, and kustomize refuses that by default`;
    const help = "move it, list a folder with a kustomization of its own, or build with `--load-restrictor`";
    job.warnings.push(invalidAt(loadRestriction, entry, message, help));
  }
}

export async function buildKustomization(job: Job, request: KustomizeRequest): Promise<Rendered[]> {
  const { builder } = job;
  const { reference, asFlux = false } = request;
  const program = job.need("kustomize", "kubectl");
  const scan = await scanWithRemotes(job, request);
  if (scan.usesPlugin) throw new NotBuilt("uses a plugin");
  const contents = new Map([...scan.layers.values()].map((layer) => [layer, mergeContents(layer.contents)]));
  const charts = await inflateCharts(job, contents, asFlux);
  job.stopIfUnaffected();
  if (!asFlux && !builder.liftsLoadRestriction) warnOfUnrestricted(job, scan);

  const root = contents.get(scan.root) ?? {};
  const asked = listAt(root, "buildMetadata");
  contents.set(scan.root, { ...root, buildMetadata: [...new Set([...asked, ORIGINS])] });
  const kustomizations = [...contents].map(([layer, content]) => kustomizationFile(layer, content, reference));
  const fromRoot = (path: string) => path.slice(parse(path).root.length);
  const files = [...scan.files, ...charts, ...kustomizations].map(([path, file]) => [fromRoot(path), file] as const);
  const args = [program === "kubectl" ? "kustomize" : "build", `./${fromRoot(scan.root.path)}`];
  if (scan.unrestricted.length > 0) args.push("--load-restrictor=LoadRestrictionsNone");
  if (charts.length > 0) args.push("--enable-helm");
  const ran = await runOnCopy(builder, { program, args, files, reference });
  if (ran.complaint !== undefined) {
    // A patch may have been meant for what was left out.
    if (job.omission) throw new NotBuilt(job.omission);
    throw new BuildFailure(...explainFailure(scan, ran.complaint, reference));
  }
  if (!job.omission && charts.length === 0) job.warnings.push(...unmatchedNames(scan, ran.output));
  const describe = describerOf(scan, reference, asked.includes(ORIGINS));
  return documentTexts(ran.output).map((text) => ({ text, describe }));
}
