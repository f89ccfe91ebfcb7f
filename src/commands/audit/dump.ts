import type { Engine } from "../../admission/engine.ts";
import { metadataText } from "../../admission/metadata.ts";
import { fileSource, isJudgeable } from "../../sources/documents.ts";
import type { Input } from "../../sources/input.ts";
import { manifestIn, textFile } from "../../sources/source.ts";
import { indexerFor } from "../../workspace/indexing.ts";
import { whyCutShort } from "./cut-short.ts";
import type { Snapshot } from "./snapshot.ts";

/** Files that hold stored objects. The engine only says which of them are worth keeping. */
export function openDump(engine: Engine, files: readonly Input[], namespace?: string): Snapshot {
  // In a stored object, `${NAME}` is text and no placeholder.
  const inputs = files.map((input) => ({ ...input, variables: undefined }));
  const index = indexerFor(engine);
  return {
    // A copy, since a string that was cut out of a file keeps the whole file alive.
    kept: inputs.flatMap((input) =>
      structuredClone(index(fileSource(input, engine.packs)).map(({ object }) => object)),
    ),
    *objects(onPassOver) {
      for (const input of inputs) {
        const text = input.text();
        // With no object at all, the command itself fails.
        const cut = inputs.length === 1 && text.trim() === "" ? undefined : whyCutShort(text);
        if (cut) yield { manifest: manifestIn(textFile(input.file, text), cut) };
        for (const manifest of fileSource({ ...input, text: () => text }, engine.packs).manifests({ onPassOver })) {
          if (cut && !isJudgeable(manifest)) continue;
          if (!namespace || ["", namespace].includes(metadataText(manifest.object ?? {}, "namespace"))) {
            yield { manifest };
          }
        }
      }
    },
  };
}
