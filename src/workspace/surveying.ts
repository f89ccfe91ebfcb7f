// Feeds a cluster's survey from the manifests that are judged, so that no source is parsed for its sake alone.
import type { Deferred, Survey } from "../admission/survey.ts";
import { readDocuments } from "../manifest/read.ts";
import type { Manifest, Source } from "../sources/source.ts";
import type { JsonObject } from "../util/json.ts";

/** Stands for the survey among the kinds on which a result depends. */
export const SURVEYED = "(surveyed)";

const KUSTOMIZATION = { apiVersion: "kustomize.config.k8s.io/v1beta1", kind: "Kustomization" };

/** A kustomization that is not built, or a patch, is no manifest. It still tells what the cluster will have. */
function objectsIn(source: Source): Iterable<{ readonly object: JsonObject | undefined }> {
  if (source.input?.toolRole !== "input") return source.manifests();
  return Array.from(readDocuments(source.input.text()), ({ object }) => ({ object: { ...KUSTOMIZATION, ...object } }));
}

/** Judges one source, and gives what is to be kept of each manifest. `see` must be shown each before it is judged. */
type Judge<T> = (source: Source, see?: (manifest: Manifest) => void) => Iterable<T>;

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
   * The results of these sources, in order. From the first source with a deferred check they are held back, until every
   * source has been surveyed. A source is judged again only if such a check then finds something.
   */
  *judge<T>(sources: readonly Source[], first: Judge<T>, again: Judge<T>): Iterable<T> {
    const { survey } = this;
    const held: { source: Source; results: T[]; deferred: readonly Deferred[] }[] = [];
    survey.isOpen = true;
    try {
      for (const source of sources) {
        const results: T[] = [];
        for (const result of first(source, this.seerOf(source))) {
          if (held.length > 0 || survey.hasDeferred) results.push(result);
          else yield result;
        }
        if (held.length > 0 || survey.hasDeferred) held.push({ source, results, deferred: survey.takeDeferred() });
      }
    } finally {
      survey.isOpen = false;
    }
    if (held.length > 0) this.complete();
    for (const { source, results, deferred } of held) {
      const isStale = deferred.some((one) => one.check().length > 0);
      // The results before the first deferred check have been given already.
      yield* isStale ? [...again(source)].slice(-results.length) : results;
    }
  }

  private seerOf({ id, input }: Source): ((manifest: Manifest) => void) | undefined {
    if (this.done.has(id) || input?.toolRole === "input") return undefined;
    this.done.add(id);
    return ({ object }) => object && this.survey.add(object, id);
  }

  private complete(): void {
    for (const source of this.all().filter(({ id }) => !this.done.has(id))) {
      this.done.add(source.id);
      for (const { object } of objectsIn(source)) if (object) this.survey.add(object, source.id);
    }
  }
}
