// An Application's `helm` settings.

import { join } from "node:path";
import picomatch from "picomatch";
import { scalarText } from "../../util/json.ts";
import { DOWNLOADED_FILE, fileTree } from "../build/download.ts";
import { failureAt } from "../build/fault.ts";
import type { Job } from "../build/job.ts";
import { filesBelow, type Place, slashPath, type Tree } from "../build/tree.ts";
import type { Written } from "../build/written.ts";
import type { Parameter, Release } from "../helm/render.ts";

export interface HelmSource {
  readonly chart: Place;
  readonly settings: Written;
  /** Fills in Argo CD's build environment. */
  expand(text: string): string;
  /** The repository of the source whose `ref` has this name. */
  referenced(name: string): Promise<Tree> | undefined;
}

/** The folder that a file is named from, and its path from there. */
async function startOf(job: Job, { chart, expand, referenced }: HelmSource, file: Written): Promise<[Place, string]> {
  const [, ref, rest = ""] = /^\$([\w-]+)\/(.*)/s.exec(file.text) ?? [];
  const other = ref === undefined ? undefined : await referenced(ref);
  if (other) return [{ tree: other, path: other.top }, expand(rest)];
  if (ref !== undefined && !ref.startsWith("ARGOCD_"))
    throw failureAt(file, `no source of the Application has the \`ref\` \`${ref}\``);
  const path = expand(file.text);
  if (/^https?:\/\//.test(path)) {
    const tree = await fileTree(job, path, file);
    return [{ tree, path: tree.top }, DOWNLOADED_FILE];
  }
  return [path.startsWith("/") ? { ...chart, path: chart.tree.top } : chart, path];
}

async function filesAt(job: Job, source: HelmSource, file: Written, mayBeMissing: boolean): Promise<Written[]> {
  const [{ tree, path: from }, path] = await startOf(job, source, file);
  const { base, glob, isGlob } = picomatch.scan(path);
  const start = join(from, isGlob ? base : path);
  job.watch(start);
  const matches = isGlob && tree.typeOf(start) === "folder" ? picomatch(glob, { dot: true }) : undefined;
  const found = matches ? filesBelow(tree, start).filter((one) => matches(slashPath(start, one))) : [];
  if (found.length === 0 && mayBeMissing && tree.typeOf(join(from, path)) === undefined) return [];
  const paths = found.length > 0 ? found : [job.resolve(tree, from, file, path)];
  if (paths.some((one) => tree.typeOf(one) !== "file")) throw failureAt(file, "this is a folder, not a file");
  return paths.map((one) => job.read(tree, one).content());
}

/** A comma would start another parameter, unless the value is a list in braces. */
const escaped = (value: string) => (/^\{.*\}$/s.test(value) ? value : value.replace(/(?<!\\),/g, "\\,"));

export async function helmSettings(job: Job, source: HelmSource): Promise<Omit<Release, "chart" | "reference">> {
  const { settings, expand } = source;
  const values: Written[] = [];
  for (const file of settings.get("valueFiles").items) {
    values.push(...(await filesAt(job, source, file, settings.get("ignoreMissingValueFiles").isTrue)));
  }
  const inline = [settings.get("valuesObject"), settings.get("values")].find(({ exists }) => exists);
  const parameters = settings.get("parameters").items.map(
    (one): Parameter => ({
      flag: one.get("forceString").isTrue ? "set-string" : "set",
      name: one.get("name").text,
      value: one.get("value").derive(escaped(expand(scalarText(one.get("value").value)))),
    }),
  );
  for (const one of settings.get("fileParameters").items) {
    const files = await filesAt(job, source, one.get("path"), false);
    parameters.push(...files.map((value): Parameter => ({ flag: "set-literal", name: one.get("name").text, value })));
  }
  return {
    values: inline ? [...values, inline] : values,
    parameters,
    skipsCrds: settings.get("skipCrds").isTrue,
    skipsSchema: settings.get("skipSchemaValidation").isTrue,
    // Argo CD has no hook that stands for a test, and applies none.
    skipsTests: true,
    kubeVersion: settings.get("kubeVersion").text,
    apiVersions: settings.get("apiVersions").items.map(({ text }) => text),
  };
}
