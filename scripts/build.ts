// Builds dist/: the command as one CommonJS bundle with its code cache, and the library with its types.
import { isAscii } from "node:buffer";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import { writeBillOfMaterials } from "./build/bill-of-materials.ts";
import { buildKubeconfigChunk, useKubeconfigChunk } from "./build/kubeconfig.ts";
import { lateBuiltins } from "./build/late-builtins.ts";

/** What every `usher check` needs, or what is too small to load apart. The other dependencies stay outside, and are loaded on first use. */
const BUNDLED = ["@exodus/bytes", "commander", "ignore", "js-yaml", "p-limit"];

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const common: BuildOptions = {
  bundle: true,
  platform: "node",
  target: "node20",
  logLevel: "warning",
  plugins: [useKubeconfigChunk],
};

rmSync("dist", { recursive: true, force: true });
const kubeconfig = await buildKubeconfigChunk(common);
const command = await build({
  ...common,
  entryPoints: ["src/commands/main.ts"],
  outfile: "dist/cli.cjs",
  format: "cjs",
  minify: true,
  metafile: true,
  plugins: [useKubeconfigChunk, lateBuiltins],
  // The launcher runs it as a script, and calls what that gives.
  banner: { js: "(function (require, __filename) {" },
  footer: { js: "})" },
  external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
  // `import()` throws inside a cached script, so it becomes a late `require`.
  supported: { "dynamic-import": false },
  // Only `createRequire` reads it, and that takes a path as well.
  define: { "import.meta.url": "__filename" },
});
if (!isAscii(readFileSync("dist/cli.cjs"))) throw new Error("a pattern holds a character outside ASCII: escape it");
writeBillOfMaterials([kubeconfig, command.metafile]);
// Split, so that a program that only checks does not load the server.
await build({
  ...common,
  entryPoints: ["src/index.ts"],
  outdir: "dist",
  format: "esm",
  splitting: true,
  packages: "external",
});
execFileSync("npx", ["tsc", "--project", "tsconfig.build.json"], { stdio: "inherit" });

// The launcher saves the code cache after its first check. Every run loads all of it, so it holds only what most runs need.
spawnSync(process.execPath, ["bin/usher.js", "check", "examples/shop"]);
