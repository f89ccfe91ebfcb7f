// Manifests are read in batches, and each batch is judged kind by kind. The reader and the rules of several kinds are
// more code than a processor's caches hold, so a check in the order of the files takes a third longer.
import type { Manifest, ManifestOptions, Source } from "../sources/source.ts";
import { groupBy } from "../util/collections.ts";
import { mostBytesOf, scalarText } from "../util/json.ts";
import { markingRepeats } from "./repeated-objects.ts";

/** About 80 usual objects. Larger ones come fewer at a time, so that memory stays bounded. */
const BATCH_BYTES = 500_000;

export interface Read {
  readonly source: Source;
  readonly manifest: Manifest;
}

/** The manifests of these sources, in order. */
export function* batchesOf(sources: readonly Source[], reading?: ManifestOptions): Iterable<readonly Read[]> {
  let batch: Read[] = [];
  let bytes = 0;
  for (const source of sources) {
    const marked = markingRepeats();
    let isFirst = true;
    for (const manifest of source.manifests(reading)) {
      batch.push({ source, manifest: marked(manifest) });
      // A manifest keeps its whole file in memory.
      bytes += mostBytesOf(manifest.object) + (isFirst ? manifest.start().file.text.length : 0);
      isFirst = false;
      if (bytes < BATCH_BYTES) continue;
      yield batch;
      [batch, bytes] = [[], 0];
    }
  }
  yield batch;
}

const kindIn = ({ object }: Manifest) => `${scalarText(object?.apiVersion)} ${scalarText(object?.kind)}`;

/** As `batch.map(work)`, but those of one kind are worked on in a row. */
export function mapByKind<T>(batch: readonly Read[], work: (read: Read) => T): T[] {
  const results = new Array<T>(batch.length);
  for (const same of groupBy(batch.entries(), ([, { manifest }]) => kindIn(manifest)).values()) {
    for (const [index, read] of same) results[index] = work(read);
  }
  return results;
}
