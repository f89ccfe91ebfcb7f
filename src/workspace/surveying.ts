// Feeds a cluster's survey from the manifests that are judged, so that no source is parsed for its sake alone.
import type { Deferred, Survey } from "../admission/survey.ts";
import { readDocuments } from "../manifest/read.ts";
import type { ManifestOptions, Source } from "../sources/source.ts";
import type { JsonObject } from "../util/json.ts";
import { batchesOf, mapByKind, type Read } from "./batches.ts";

/** Stands for the survey among the kinds on which a result depends. */
export const SURVEYED = "(surveyed)";

const KUSTOMIZATION = { apiVersion: "kustomize.config.k8s.io/v1beta1", kind: "Kustomization" };

/** A kustomization that is not built, or a patch, is no manifest. It still tells what the cluster will have. */
function objectsIn(source: Source): Iterable<{ readonly object: JsonObject | undefined }> {
  if (source.input?.toolRole !== "input") return source.manifests();
  return Array.from(readDocuments(source.input.text()), ({ object }) => ({ object: { ...KUSTOMIZATION, ...object } }));
}

function* judgeAgain<T>(source: Source, judge: (read: Read) => T): Iterable<T> {
  for (const batch of batchesOf([source])) yield* mapByKind(batch, judge);
}

/** The results of one source that are held back, and the checks that they wait for. */
interface Held<T> {
  readonly source: Source;
  readonly results: T[];
  readonly deferred: Deferred[];
}

export class Surveying {
  private readonly survey: Survey;
  private readonly all: () => readonly Source[];
  private readonly done = new Set<string>();

  constructor(survey: Survey, all: () => readonly Source[]) {
    this.survey = survey;
    this.all = all;
  }

  /** Says whether that may change what is found in other sources. */
  replace(source: Source): boolean {
    this.done.add(source.id);
    return this.survey.replace(
      source.id,
      [...objectsIn(source)].flatMap(({ object }) => (object ? [object] : [])),
    );
  }

  /**
   * The results of these sources, in order. From the first deferred check on they are held back, until every source has
   * been surveyed. A source is judged again only if such a check then finds something.
   */
  *judge<T>(sources: readonly Source[], judge: (read: Read) => T, reading?: ManifestOptions): Iterable<T> {
    const held: Held<T>[] = [];
    for (const { source, result, deferred } of this.judgeWhileOpen(sources, judge, reading)) {
      const last = held.at(-1);
      if (!last && deferred.length === 0) yield result;
      else if (last?.source === source) {
        last.results.push(result);
        last.deferred.push(...deferred);
      } else held.push({ source, results: [result], deferred: [...deferred] });
    }
    if (held.length > 0) this.complete();
    for (const { source, results, deferred } of held) {
      if (deferred.every((one) => one.check().length === 0)) yield* results;
      // The results before the first deferred check have been given already.
      else yield* [...judgeAgain(source, judge)].slice(-results.length);
    }
  }

  /** Each batch is surveyed first, since judging edits its objects. */
  private *judgeWhileOpen<T>(sources: readonly Source[], judge: (read: Read) => T, reading?: ManifestOptions) {
    const { survey, done } = this;
    const unseen = new Set(sources.filter(({ id, input }) => !done.has(id) && input?.toolRole !== "input"));
    for (const { id } of unseen) done.add(id);
    survey.isOpen = true;
    try {
      for (const batch of batchesOf(sources, reading)) {
        for (const { source, manifest } of batch) {
          if (manifest.object && unseen.has(source)) survey.add(manifest.object, source.id);
        }
        yield* mapByKind(batch, (read) => ({
          source: read.source,
          result: judge(read),
          deferred: survey.takeDeferred(),
        }));
      }
    } finally {
      survey.isOpen = false;
    }
  }

  private complete(): void {
    for (const source of this.all().filter(({ id }) => !this.done.has(id))) {
      this.done.add(source.id);
      for (const { object } of objectsIn(source)) if (object) this.survey.add(object, source.id);
    }
  }
}
