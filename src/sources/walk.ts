import { existsSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { foldersAbove, isWithin, reading, readText } from "../util/files.ts";

const READ = /\.(?:ya?ml|json)$|^Kustomization$/;

/** The patterns of one `.gitignore`, and of those above it. */
interface Ignores {
  /** The absolute path of its folder, with a final separator. */
  readonly prefix: string;
  readonly patterns: Ignore;
  readonly above: Ignores | undefined;
}

function withIgnoresOf(folder: string, above: Ignores | undefined): Ignores | undefined {
  const file = join(folder, ".gitignore");
  if (!existsSync(file)) return above;
  const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add(readText(file));
  return { prefix: join(resolve(folder), sep), patterns, above };
}

function isIgnored(path: string, isFolder: boolean, innermost: Ignores | undefined): boolean {
  for (let ignores = innermost; ignores !== undefined; ignores = ignores.above) {
    const name = resolve(path).slice(ignores.prefix.length).replaceAll(sep, "/");
    const { ignored, unignored } = ignores.patterns.test(isFolder ? `${name}/` : name);
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** `undefined` for a link that dangles or loops. */
function targetOf(link: string): Stats | undefined {
  return existsSync(link) ? statSync(link) : undefined;
}

/** The YAML and JSON files below a folder that Git does not ignore, sorted. Each comes once, whatever links to it. */
export function walkFolder(root: string): string[] {
  const realRoot = realpathSync(root);
  const files: string[] = [];
  const seen = new Set([realRoot]);
  /** Links are followed last, so that a file is known by its real name. */
  const links: { readonly path: string; readonly name: string; readonly ignores: Ignores | undefined }[] = [];

  function take(
    path: string,
    name: string,
    real: string,
    kind: Pick<Stats, "isFile" | "isDirectory">,
    ignores?: Ignores,
  ) {
    const isWanted = kind.isDirectory() ? name !== ".git" : kind.isFile() && READ.test(name);
    if (!isWanted || seen.has(real) || isIgnored(path, kind.isDirectory(), ignores)) return;
    seen.add(real);
    if (kind.isDirectory()) visit(path, real, ignores);
    else files.push(path);
  }

  function visit(folder: string, real: string, above: Ignores | undefined): void {
    const ignores = withIgnoresOf(folder, above);
    for (const entry of reading(folder, () => readdirSync(folder, { withFileTypes: true }))) {
      const { name } = entry;
      if (entry.isSymbolicLink()) links.push({ path: join(folder, name), name, ignores });
      else take(join(folder, name), name, join(real, name), entry, ignores);
    }
  }

  let above: Ignores | undefined;
  for (const folder of foldersAbove(root)) above = withIgnoresOf(folder, above);
  // Whoever names an ignored folder, such as one of rendered output, wants it read.
  visit(root, realRoot, isIgnored(root, true, above) ? undefined : above);
  for (const { path, name, ignores } of links) {
    const target = targetOf(path);
    if (target === undefined) continue;
    const real = realpathSync(path);
    if (!isWithin(real, realRoot)) take(path, name, real, target, ignores);
  }
  return files.sort();
}
