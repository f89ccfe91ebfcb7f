// Deployers name a repository by its URL. This tells which URLs mean the one that is being checked.
import { basename, join } from "node:path";
import { nearest } from "../../field/suggest.ts";
import { askGit, linesOf } from "../git/git.ts";
import type { Tree } from "./tree.ts";
import { descendantsOf, type Written } from "./written.ts";

export interface NamedRepository {
  readonly url: string;
  /** The folders that are asked of it. */
  readonly paths: readonly string[];
}

/** The same for `https://host/org/repo` and `git@host:org/repo.git`. */
const normalized = (url: string) =>
  url
    .toLowerCase()
    .replace(/^[\w+]+:\/\/|(?:\.git)?\/*$/g, "")
    .replace(/^[^/]*@/, "")
    .replace(/:(?:\d+\/)?/, "/");

/** A pattern or a template stands for the folder above its first open step. */
function fixedPart(path: string): string[] {
  const fixed = path.replace(/[^/]*[*?[{].*/s, "");
  return fixed === "" ? [] : [fixed];
}

/** The sources and the Git generators of an Application or an ApplicationSet. */
export function repositoriesIn(declaration: Written): NamedRepository[] {
  const holders = descendantsOf(declaration.get("spec")).filter(
    (one) => one.get("repoURL").text && !one.get("chart").exists,
  );
  return holders.map((holder) => ({
    url: holder.get("repoURL").text,
    paths: [holder, ...holder.get("directories").items, ...holder.get("files").items].flatMap((one) =>
      fixedPart(one.get("path").text),
    ),
  }));
}

/**
 * Git's remotes decide, and a fork has the name of what it forks. A checkout may have no remote, or only a mirror. The
 * URL is then the one whose folders are here.
 */
export function recognizer(tree: Tree, named: readonly NamedRepository[]): (url: string) => boolean {
  const listed = named.length === 0 ? [] : linesOf(askGit(tree.top, ["remote", "--verbose"]));
  const remotes = listed.map((line) => normalized(line.split(/\s+/)[1] ?? ""));
  const isHere = (path: string) => /\w/.test(path) && tree.typeOf(join(tree.top, path)) !== undefined;
  const topNames = () => tree.list(tree.top).map((path) => basename(path));
  const isNearlyHere = (name: string) => isHere(name) || nearest(name, topNames()) !== undefined;
  const startsHere = (path: string) =>
    isNearlyHere(
      path
        .replace(/^[./]+/, "")
        .split("/", 1)
        .join(""),
    );
  const isOnly = new Set(named.map(({ url }) => normalized(url))).size === 1;
  const tests: ((one: NamedRepository) => boolean)[] = [
    ({ url }) => remotes.some((remote) => basename(remote) === basename(normalized(url))),
    ({ paths }) => paths.some(isHere),
    ({ paths }) => isOnly && paths.some(startsHere),
  ];
  const found = tests.map((test) => named.filter(test)).find(({ length }) => length > 0) ?? [];
  const ours = new Set([...remotes, ...found.map(({ url }) => normalized(url))]);
  return (url) => ours.has(normalized(url));
}
