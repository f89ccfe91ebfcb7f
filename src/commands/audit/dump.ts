import type { Engine } from "../../admission/engine.ts";
import { metadataText } from "../../admission/metadata.ts";
import { documentsOf, isJudgeable } from "../../sources/documents.ts";
import type { Input } from "../../sources/input.ts";
import type { JsonObject } from "../../util/json.ts";
import { readState } from "../../workspace/state.ts";
import { whyCutShort } from "./cut-short.ts";
import { type Snapshot, sourceOf } from "./snapshot.ts";

/** Files that hold stored objects. The engine only says which of them are worth keeping. */
export async function openDump(engine: Engine, files: readonly Input[], namespace?: string): Promise<Snapshot> {
  // In a stored object, `${NAME}` is text and no placeholder.
  const inputs = files.map((input) => ({ ...input, variables: undefined }));
  const kept: JsonObject[][] = [];
  for (const input of inputs) {
    // A copy, since a string that was cut out of a file keeps the whole file alive.
    kept.push(structuredClone((await readState(engine, { inputs: [input] }, () => {})).inputs));
  }
  return {
    kept: kept.flat(),
    *objects(onPassOver) {
      for (const input of inputs) {
        const text = input.text();
        const source = sourceOf(input.file, text);
        // With no object at all, the command itself fails.
        const cut = inputs.length === 1 && text.trim() === "" ? undefined : whyCutShort(text);
        if (cut) yield { document: cut, source };
        for (const document of documentsOf(input, text, engine.packs, { onPassOver })) {
          if (cut && !isJudgeable(document)) continue;
          if (!namespace || ["", namespace].includes(metadataText(document.object ?? {}, "namespace"))) {
            yield { document, source };
          }
        }
      }
    },
  };
}
