// Where a change began, and which files it has touched since.
import { basename, dirname, join, relative, resolve } from "node:path";
import { groupBy } from "../../util/collections.ts";
import { UsageError } from "../../util/errors.ts";
import { foldersHolding, isWithin, realPath } from "../../util/files.ts";
import { diskFiles } from "../files.ts";
import { askGit, git, linesOf, unquoted } from "./git.ts";

/** A file of a commit. */
export interface TreeEntry {
  readonly type: "file" | "link" | "submodule";
  /** As Git lists it, and takes it back. */
  readonly line: string;
  readonly hash: string;
}

const TYPES: Readonly<Record<string, TreeEntry["type"]>> = { 120000: "link", 160000: "submodule" };

/** By absolute path. */
export function treeOf(root: string, commit: string): Map<string, TreeEntry> {
  const tree = new Map<string, TreeEntry>();
  for (const line of linesOf(git(root, ["ls-tree", "-r", "--full-tree", commit]))) {
    const tab = line.indexOf("\t");
    const [mode = "", , hash = ""] = line.slice(0, tab).split(" ");
    tree.set(join(root, unquoted(line.slice(tab + 1))), { type: TYPES[mode] ?? "file", line, hash });
  }
  return tree;
}

/** A revision is one of the repository in which the user stands, also for a path in one of its submodules. */
function rootOf(path: string): string {
  const folder = diskFiles.typeOf(path) === "folder" ? path : dirname(path);
  const printed = git(folder, ["rev-parse", "--show-toplevel"]).trimEnd();
  const root = realPath(printed) ?? printed;
  const outer = isWithin(root, process.cwd()) ? "" : askGit(root, ["rev-parse", "--show-superproject-working-tree"]);
  return outer ? rootOf(outer) : root;
}

/** What `name` has gained since the work tree branched off is no part of the change. */
function startOfChange(root: string, name: string, note: (text: string) => void): string {
  const named = askGit(root, ["rev-parse", "--verify", "--end-of-options", `${name}^{object}`]);
  if (!named) {
    throw new UsageError(`the repository ${root} has no revision \`${name}\`; a shallow clone must fetch it first`);
  }
  const common = askGit(root, ["merge-base", "HEAD", named]);
  if (common) return common;
  const parents = askGit(root, ["cat-file", "commit", "HEAD"]) ?? "";
  // CI often tests a shallow merge into the base, which is then the very commit to compare with.
  if (!parents.includes(`\nparent ${named}\n`)) {
    note(`found no commit that HEAD shares with \`${name}\`, so its tip is the base; a shallow clone must fetch more`);
  }
  return named;
}

export class Revision {
  /** As the user gave it. */
  readonly name: string;
  /** The real path of the repository. */
  readonly root: string;
  readonly tree: ReadonlyMap<string, TreeEntry>;
  /** The absolute paths of the files that have since been added, edited or deleted, committed or not. */
  readonly changed: ReadonlySet<string>;
  private readonly realFolders = new Map<string, string | undefined>();

  /** `path` is any file or folder of the repository. */
  constructor(name: string, path: string, note: (text: string) => void) {
    this.name = name;
    this.root = rootOf(path);
    const commit = startOfChange(this.root, name, note);
    this.tree = treeOf(this.root, commit);
    const edited = git(this.root, ["diff", "--name-only", "--no-renames", "--ignore-submodules=none", commit, "--"]);
    const added = git(this.root, ["ls-files", "--others", "--exclude-standard"]);
    this.changed = new Set(linesOf(edited + added).map((line) => join(this.root, unquoted(line))));
  }

  /** The path from the repository's root, or `undefined` for one outside it. It need not exist. */
  within(path: string): string | undefined {
    const inside = isWithin(this.root, path) ? path : realPath(path);
    return inside !== undefined && isWithin(this.root, inside) ? relative(this.root, inside) : undefined;
  }

  /** Whether a file of the work tree may read otherwise than it did. It goes by the links of the work tree. */
  hasChanged(file: string): boolean {
    const folder = dirname(file);
    if (!this.realFolders.has(folder)) this.realFolders.set(folder, realPath(folder));
    const path = join(this.realFolders.get(folder) ?? folder, basename(file));
    const entry = this.tree.get(path);
    if (entry?.type === "link") return this.changed.has(path) || this.hasChanged(realPath(path) ?? folder);
    if (entry) return this.changed.has(path);
    const submodule = [...foldersHolding(path)].find((outer) => this.tree.has(outer));
    return submodule === undefined || this.changed.has(submodule);
  }

  /** Whether a file at or below the path has changed. */
  touches(path: string): boolean {
    const real = realPath(path);
    return real !== undefined && [...this.changed].some((file) => isWithin(real, file) || isWithin(file, real));
  }

  /** Where a folder that the revision lacks was before: where most of its files' names have gone from. */
  formerPathOf(path: string): string | undefined {
    const absolute = resolve(path);
    const gone = [...this.changed].filter((file) => this.tree.has(file) && diskFiles.typeOf(file) === undefined);
    const goneByName = groupBy(gone, (file) => basename(file));
    const votes = [...this.changed]
      .filter((file) => file !== absolute && isWithin(absolute, file))
      .flatMap((file) => {
        const tail = file.slice(absolute.length);
        return (goneByName.get(basename(file)) ?? [])
          .filter((old) => old.endsWith(tail))
          .map((old) => old.slice(0, -tail.length));
      });
    const [first, second] = [...groupBy(votes, (folder) => folder).values()].sort((a, b) => b.length - a.length);
    return first?.[0] === undefined || first.length === second?.length ? undefined : relative(".", first[0]) || ".";
  }
}
