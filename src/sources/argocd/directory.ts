// A source of plain manifests.
import picomatch from "picomatch";
import { valueAt } from "../../field/path.ts";
import { readDocuments } from "../../manifest/read.ts";
import { textOf } from "../../manifest/text.ts";
import type { Job } from "../build/job.ts";
import { filesBelow, type Place, slashPath, type TreeFile } from "../build/tree.ts";
import type { Written } from "../build/written.ts";
import type { Manifests } from "../source.ts";
import { manifestIn } from "../source.ts";

const SKIP_MARK = "+argocd:skip-file-rendering";

/** In Argo CD's patterns a `*` crosses folders. */
const matcher = ({ text }: Written) => (text === "" ? undefined : picomatch(text, { bash: true, dot: true }));

/** A file that does not parse stops Argo CD only if it looks like a manifest. */
const looksLikeManifest = (text: string) =>
  ["apiVersion", "kind", "metadata"].every((key) => new RegExp(`${key}"?:`).test(text));

function manifestsOfFile(file: TreeFile): Manifests {
  return function* (options) {
    const content = file.content();
    if (content.text.includes(SKIP_MARK) || !looksLikeManifest(content.text)) return;
    for (const document of readDocuments(content.text, options)) {
      const { object, piece } = document;
      if (object ? valueAt(object, ["kind"]) === undefined : textOf(content.text, piece).trim() === "") continue;
      const own = manifestIn(content.start().file, document);
      yield file.original ? own : { ...own, start: () => content.start(), locate: () => content.locate() };
    }
  };
}

export function readDirectory(job: Job, { tree, path: top }: Place, settings: Written): Manifests {
  const [include, exclude] = [matcher(settings.get("include")), matcher(settings.get("exclude"))];
  const isWanted = (name: string) =>
    (include?.(name) ?? true) && !exclude?.(name) && !name.startsWith(".argocd-source");
  const paths = filesBelow(tree, top, () => settings.get("recurse").isTrue).filter((path) =>
    isWanted(slashPath(top, path)),
  );
  job.watch(top);
  if (paths.some((path) => path.endsWith(".jsonnet"))) job.omission = "uses Jsonnet";
  const files = paths.filter((path) => /\.(?:ya?ml|json)$/.test(path)).map((path) => job.read(tree, path, "objects"));
  return function* (options) {
    for (const file of files) yield* manifestsOfFile(file)(options);
  };
}
