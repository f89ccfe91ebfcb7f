// What is bundled is not in the lockfile of whoever installs usher, so their audits need to be told of it.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";

function componentAt(folder: string) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const purl = `pkg:npm/${name.replace("@", "%40")}@${version}`;
  return { type: "library", "bom-ref": purl, name, version, purl, licenses: [{ expression: license }] };
}

function noticeOf(folder: string): string {
  const { name, version, licenses } = componentAt(folder);
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), "utf8"));
  return [`== ${name} ${version} (${licenses[0]?.expression}) ==`, ...texts].join("\n\n");
}

/** Writes a CycloneDX bill of materials, and the licences, of every package that went into these bundles. */
export function writeBillOfMaterials(bundles: readonly (Metafile | undefined)[]): void {
  const files = bundles.flatMap((bundle) => Object.keys(bundle?.inputs ?? {}));
  const folders = [
    ...new Set(files.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [])),
  ].sort();
  const bill = {
    bomFormat: "CycloneDX",
    specVersion: "1.5",
    version: 1,
    metadata: { component: { ...componentAt("."), type: "application" } },
    components: folders.map(componentAt),
  };
  writeFileSync("dist/sbom.cdx.json", `${JSON.stringify(bill, undefined, 2)}\n`);
  writeFileSync("dist/LICENSES.txt", folders.map(noticeOf).join("\n\n"));
}
