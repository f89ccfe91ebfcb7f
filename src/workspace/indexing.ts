// The first pass over a cluster's sources. It searches their text, and parses only what somebody has asked for.
import { resolve } from "node:path";
import type { Engine } from "../admission/engine.ts";
import type { Provenance } from "../admission/nearest.ts";
import { definingKinds, markersOf } from "../admission/pack.ts";
import { isJudgeable } from "../sources/documents.ts";
import type { Manifest, Source } from "../sources/source.ts";
import type { JsonObject } from "../util/json.ts";
import { escapeRegExp } from "../util/regexp.ts";

export type Judgeable = Manifest & { readonly object: JsonObject };

/** Learns what it needs from the indexing pass, so that it need not read the sources itself. */
export interface Observer {
  /** Whether a file, or one document of it, must be parsed for its sake. It is asked about each, and may be shown others too. */
  wanted(text: string, source: Source): boolean;
  /** It must not edit the object. */
  see(manifest: Judgeable, source: Source): void;
}

/** An input that can change the verdict on another. */
export interface Kept {
  readonly object: JsonObject;
  readonly from: Provenance;
}

/** A search of the text that passes every document of these kinds, and few others. */
export function searchFor(kinds: readonly { kind: string }[], markers: readonly string[] = []) {
  const names = `\\b(?:${kinds.map(({ kind }) => escapeRegExp(kind)).join("|")})(?:List)?\\b`;
  const search = new RegExp([names, ...markers.map(escapeRegExp)].join("|"));
  return (text: string) => search.test(text);
}

/** Gives a reader of the objects of a source that rules look up, or that define a kind. */
export function indexerFor(engine: Engine, observers: readonly Observer[] = []): (source: Source) => Kept[] {
  const markers = markersOf(engine.packs);
  const mayMatter = searchFor([...engine.reads, ...definingKinds(engine.packs)], markers);
  return (source) => {
    const kept: Kept[] = [];
    const wanted = (text: string) =>
      observers.filter((observer) => observer.wanted(text, source)).length > 0 || mayMatter(text);
    for (const manifest of source.manifests({ wanted })) {
      if (!isJudgeable(manifest)) continue;
      for (const observer of observers) observer.see(manifest, source);
      if (!engine.matters(manifest.object)) continue;
      const file = source.input?.file ?? manifest.start().file.name;
      kept.push({ object: manifest.object, from: { file, path: resolve(source.path) } });
    }
    return kept;
  };
}
