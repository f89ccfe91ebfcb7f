// The files of a revision, in a temporary folder. The repository's index and work tree are not touched.
import { mkdirSync, rmSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { withTemporaryFolder } from "../../util/temporary.ts";
import { diskFiles, type Files } from "../files.ts";
import { askGit, git } from "./git.ts";
import { type Revision, type TreeEntry, treeOf } from "./revision.ts";

interface CheckoutOptions {
  /** Chooses among the plain files, by absolute path. Links always come. */
  wanted(file: string): boolean;
  note(text: string): void;
}

interface Copy {
  readonly from: string;
  readonly to: string;
  /** A file that is free for Git to keep its index in. */
  readonly index: string;
}

function checkOut(tree: ReadonlyMap<string, TreeEntry>, { from, to, index }: Copy, options: CheckoutOptions): void {
  // All that a commit holds is tracked, whatever its `.gitignore` files say.
  const entries = [...tree].filter(
    ([path, { type }]) => type === "link" || (options.wanted(path) && basename(path) !== ".gitignore"),
  );
  const env = { GIT_INDEX_FILE: index };
  const input = entries.map(([, { line }]) => `${line}\n`).join("");
  git(from, ["-c", "core.splitIndex=false", "update-index", "--index-info"], { env, input });
  git(from, ["checkout-index", "--all", `--prefix=${to}/`], { env });
  rmSync(index, { force: true });
  for (const [path, { type, hash }] of entries) {
    if (type !== "submodule" || !diskFiles.typeOf(join(path, ".git"))) continue;
    if (askGit(path, ["cat-file", "-e", hash]) === undefined) {
      options.note(
        `the objects of ${relative(".", path)} are judged as new, since that submodule lacks its old commit`,
      );
    } else {
      const copy = { from: path, to: join(to, relative(from, path)), index };
      checkOut(treeOf(path, hash), copy, { ...options, wanted: () => true });
    }
  }
}

/** What lies outside the repository has no revision, and stays where it is. */
function filesIn(copy: string, revision: Revision): Files {
  function onDisk(path: string): string {
    const inside = revision.within(path);
    return inside === undefined ? path : join(copy, inside);
  }
  return {
    onDisk,
    typeOf: (path) => diskFiles.typeOf(onDisk(path)),
    read: (file) => diskFiles.read(onDisk(file)),
    walk(folder) {
      const root = onDisk(folder);
      return diskFiles.walk(root).map((file) => join(folder, relative(root, file)));
    },
    escapes: (from, path) => diskFiles.escapes(onDisk(from), onDisk(path)),
  };
}

/** Lends the files of a revision. They are gone once `use` has ended. */
export function withRevision<T>(revision: Revision, options: CheckoutOptions, use: (files: Files) => Promise<T>) {
  return withTemporaryFolder("usher-base-", (scratch) => {
    const copy = join(scratch, "tree");
    // Marks where the repository starts, for walks and for links.
    mkdirSync(join(copy, ".git"), { recursive: true });
    checkOut(revision.tree, { from: revision.root, to: copy, index: join(scratch, "index") }, options);
    return use(filesIn(copy, revision));
  });
}
