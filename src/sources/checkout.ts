import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { UsageError } from "../util/errors.ts";
import { isWithin } from "../util/files.ts";
import { missingTool, runTool, type ToolOptions } from "./tools.ts";

/** The files of a repository at one revision, in a temporary folder. */
interface Checkout {
  /** Where a path of the work tree would be; `undefined` for one outside the repository. */
  counterpart(path: string): string | undefined;
}

const git = (folder: string, args: readonly string[], options?: ToolOptions) =>
  runTool("git", ["-C", folder, ...args], options) ?? missingTool("--base", "`git`");

function treeOf(root: string, revision: string): string {
  try {
    return git(root, ["rev-parse", "--verify", "--end-of-options", `${revision}^{tree}`]).trim();
  } catch {
    throw new UsageError(`the repository ${root} has no revision \`${revision}\`; a shallow clone must fetch it first`);
  }
}

/** Checks out the `wanted` files of the repository that holds `path`. Its index and work tree are not touched. */
export function withCheckout<T>(
  { path, revision, wanted }: { path: string; revision: string; wanted(file: string): boolean },
  use: (checkout: Checkout) => T,
): T {
  const root = realpathSync(
    git(statSync(path).isDirectory() ? path : dirname(path), ["rev-parse", "--show-toplevel"]).trim(),
  );
  const tree = treeOf(root, revision);
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "usher-base-")));
  const copy = join(scratch, "tree");
  try {
    const env = { GIT_INDEX_FILE: join(scratch, "index") };
    git(root, ["read-tree", tree], { env });
    const files = git(root, ["ls-files", "-z"], { env }).split("\0");
    const input = files.filter((file) => file !== "" && wanted(join(root, file))).join("\0");
    git(root, ["checkout-index", "-z", "--stdin", `--prefix=${copy}/`], { env, input });
    // Tells a folder walk where the repository starts.
    mkdirSync(join(copy, ".git"), { recursive: true });
    return use({
      counterpart(inWorkTree) {
        const real = existsSync(inWorkTree) ? realpathSync(inWorkTree) : undefined;
        return real !== undefined && isWithin(root, real) ? join(copy, relative(root, real)) : undefined;
      },
    });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
