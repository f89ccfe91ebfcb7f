import type { Plugin } from "esbuild";

/** Each takes milliseconds to load, and most runs never call it. */
const LATE = /^node:(?:child_process|crypto|os|tty)$/;

/** Loads those modules of Node when a member is first read, wherever in the bundle they are imported. */
export const lateBuiltins: Plugin = {
  name: "late-builtins",
  setup(build) {
    build.onResolve({ filter: LATE }, ({ path, namespace }) =>
      namespace === "late" ? { path, external: true } : { path, namespace: "late" },
    );
    // The proxy is the prototype, since esbuild copies a module's own members at once.
    build.onLoad({ filter: LATE, namespace: "late" }, ({ path }) => ({
      contents: `module.exports = Object.create(new Proxy({}, { get: (_, key) => key === "__esModule" ? undefined : require("${path}")[key] }));`,
    }));
  },
};
