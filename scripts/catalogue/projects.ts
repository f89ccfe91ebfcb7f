// The list of projects, and their CRDs from a local copy or from their repository.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import yaml from "js-yaml";
import { LENIENCIES, type Project } from "../../src/catalogue/built-in/projects.ts";
import { isObject } from "../../src/util/json.ts";
import type { Crd } from "../tables/crds.ts";

type Listed = Omit<Project, "kinds" | "unserved"> & { readonly paths: readonly string[] };

export function readProjects(): Listed[] {
  const [, ...lines] = readFileSync("scripts/catalogue/projects.tsv", "utf8").trim().split("\n");
  return lines.map((line) => {
    const [name, repository, release, paths, licence, lenient] = line.split("\t");
    if (!name || !repository || !release || !paths || !licence || !lenient)
      throw new Error(`needs six columns: ${line}`);
    return {
      name,
      repository,
      release,
      paths: paths.split(" "),
      licence,
      lenientAbout: LENIENCIES.filter((one) => lenient.split(" ").includes(one)),
    };
  });
}

const isCrd = (object: unknown): object is Crd =>
  isObject(object) && object.kind === "CustomResourceDefinition" && object.apiVersion === "apiextensions.k8s.io/v1";

function crdsAt(path: string): Crd[] {
  if (statSync(path).isDirectory()) return readdirSync(path).flatMap((name) => crdsAt(join(path, name)));
  if (!/\.(?:ya?ml|json)$/.test(path)) return [];
  const documents = yaml.loadAll(readFileSync(path, "utf8"), undefined, { schema: yaml.CORE_SCHEMA, json: true });
  return documents.flatMap((one) => (isObject(one) && Array.isArray(one.items) ? one.items : [one])).filter(isCrd);
}

function fetched({ repository, release, paths }: Listed): Crd[] {
  const folder = mkdtempSync(join(tmpdir(), "usher-catalogue-"));
  const git = (...args: string[]) => execFileSync("git", args, { cwd: folder, stdio: "inherit" });
  try {
    git("init", "--quiet");
    git("fetch", "--quiet", "--depth=1", "--", repository, release);
    git("checkout", "--quiet", "FETCH_HEAD", "--", ...paths);
    return crdsAt(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function copied({ name, paths }: Listed, folder: string): Crd[] {
  const list = join(folder, `${name}.json`);
  return existsSync(list) ? crdsAt(list) : paths.flatMap((path) => crdsAt(join(folder, path)));
}

/** In the order of their kinds, so that a table does not depend on how its project files them. */
export function crdsOf(project: Listed, localCopy: string | undefined): Crd[] {
  const crds = localCopy === undefined ? fetched(project) : copied(project, localCopy);
  if (crds.length === 0) throw new Error(`found no CRD of ${project.name} in ${project.paths.join(", ")}`);
  const byKind = new Map(crds.map((crd) => [`${crd.spec.group}/${crd.spec.names.kind}`, crd]));
  return [...byKind].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, crd]) => crd);
}
