// Compares what usher builds for each Flux Kustomization of a repository with `flux build --dry-run`.
import { spawnSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { listAt, textAt, valueAt } from "../../src/field/path.ts";
import { readQuietly } from "../../src/manifest/read.ts";
import { gather } from "../../src/sources/gather.ts";
import type { Source } from "../../src/sources/source.ts";
import { fingerprint, type Json, stringify } from "../../src/util/json.ts";
import { withTemporaryFolder } from "../../src/util/temporary.ts";

const nameOf = (object: Json) =>
  `${textAt(object, "kind")} ${textAt(object, "metadata", "namespace")}/${textAt(object, "metadata", "name")}`;
const objectsOf = (source: Source) => [...source.manifests()].flatMap(({ object }) => object ?? []);

/** The command prints no Secret that SOPS has encrypted as it is written. */
const isComparable = (object: Json) =>
  textAt(object, "kind") !== "Secret" || !/ENC\[|RU5DW|SOPS/.test(stringify(object));

function differencesOf(ours: readonly Json[], theirs: readonly Json[]): string[] {
  const [left, right] = [new Set(ours.map(fingerprint)), new Set(theirs.map(fingerprint))];
  const odd = [
    ...ours.filter((one) => !right.has(fingerprint(one))),
    ...theirs.filter((one) => !left.has(fingerprint(one))),
  ];
  return [...new Set(odd.filter(isComparable).map(nameOf))];
}

function fluxBuild(declaration: Json, path: string, scratch: string): Json[] {
  const file = join(scratch, "kustomization.json");
  writeFileSync(file, stringify(declaration));
  const [name, namespace] = [textAt(declaration, "metadata", "name"), textAt(declaration, "metadata", "namespace")];
  const args = [
    "build",
    "kustomization",
    name,
    `--namespace=${namespace}`,
    `--path=${path}`,
    `--kustomization-file=${file}`,
    "--dry-run",
  ];
  const { status, stdout, stderr } = spawnSync("flux", args, { encoding: "utf8", maxBuffer: 1 << 28 });
  if (status !== 0) throw new Error(`flux cannot build ${nameOf(declaration)}: ${stderr}`);
  return readQuietly(stdout);
}

/** A root is `skipped` if usher has not built all of it, since flux would fetch the rest. */
export async function compareWithFlux(repository: string) {
  const none = {
    packs: [],
    clusters: [],
    target: {},
    ignores: () => false,
    readStdin: () => new Uint8Array(),
    note() {},
  };
  const units = await gather({ ...none, paths: [resolve(repository)], build: true });
  const outcome = { roots: 0, objects: 0, skipped: [] as string[], differences: [] as string[] };
  await withTemporaryFolder("usher-flux-", (scratch) => {
    // The command edits the kustomization where it lies.
    const copy = join(scratch, "tree");
    cpSync(repository, copy, { recursive: true, verbatimSymlinks: true });
    for (const { sources, notBuilt = [] } of units) {
      const declarations = new Map(sources.flatMap(objectsOf).map((object) => [nameOf(object), object]));
      for (const source of sources.filter(({ id }) => id.startsWith("Kustomization "))) {
        const declaration = declarations.get(source.id) ?? {};
        // A dry run reads no ConfigMap and no Secret.
        const readsCluster = listAt(valueAt(declaration, ["spec", "postBuild"]), "substituteFrom").length > 0;
        const ours = objectsOf(source);
        if (notBuilt.includes(source.id)) {
          outcome.skipped.push(source.id);
          continue;
        }
        const theirs = fluxBuild(declaration, join(copy, relative(repository, source.path)), scratch);
        const note = readsCluster ? " (reads the cluster's variables)" : "";
        outcome.roots++;
        outcome.objects += ours.length;
        outcome.differences.push(...differencesOf(ours, theirs).map((name) => `${source.id}: ${name}${note}`));
      }
    }
  });
  return outcome;
}
