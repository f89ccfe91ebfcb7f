// The kubeconfig loader of @kubernetes/client-node, as a chunk that only `--live` loads.
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";

const ENTRY = "@kubernetes/client-node/dist/config.js";
const CHUNK = "kubeconfig.cjs";

/** Makes the other bundles load the chunk in place of the package. */
export const useKubeconfigChunk: Plugin = {
  name: "use-kubeconfig-chunk",
  setup: (bundle) =>
    bundle.onResolve({ filter: /^@kubernetes\/client-node\// }, () => ({ path: `./${CHUNK}`, external: true })),
};

/** The generated API client and its `fetch` are most of the package, and serve only methods that we never call. */
const withoutApiClient: Plugin = {
  name: "without-api-client",
  setup(bundle) {
    bundle.onResolve({ filter: /^(\.\/gen\/index\.js|node-fetch)$/ }, ({ path }) => ({ path, namespace: "empty" }));
    bundle.onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: "module.exports = {};" }));
  },
};

export async function buildKubeconfigChunk(common: BuildOptions): Promise<Metafile> {
  const { metafile } = await build({
    ...common,
    stdin: { contents: `export { KubeConfig } from "${ENTRY}";`, resolveDir: "." },
    outfile: `dist/${CHUNK}`,
    format: "cjs",
    // Without its white space, Node could not see the export from an ES module.
    minifyIdentifiers: true,
    minifySyntax: true,
    external: ["js-yaml"],
    plugins: [withoutApiClient],
    banner: { js: "// The licences of what is bundled here are in LICENSES.txt." },
    metafile: true,
  });
  return metafile;
}
