// Which old object each of today's objects replaces.
import { resolve, sep } from "node:path";
import { Engine, type EngineOptions } from "../../admission/engine.ts";
import { metadataText } from "../../admission/metadata.ts";
import { nearestOf } from "../../admission/nearest.ts";
import { isError } from "../../field/rule-info.ts";
import { isJudgeable } from "../../sources/documents.ts";
import type { Source } from "../../sources/source.ts";
import { groupBy } from "../../util/collections.ts";
import { equal, type JsonObject } from "../../util/json.ts";
import type { Judgeable } from "../indexing.ts";

/** An object in a source, at one revision. */
export interface Placed {
  /** Its group, kind, namespace and name. */
  readonly key: string;
  readonly source: Source;
  readonly manifest: Judgeable;
}

export type KeyOf = (object: JsonObject) => string;

/** It knows no CRD, so that both sides agree on which kinds have a namespace. */
export function keysFor(options: EngineOptions): KeyOf {
  const engine = new Engine(options);
  return (object) => {
    const { groupKind, namespace, name } = engine.identityOf(object);
    return `${groupKind} ${namespace}/${name || metadataText(object, "generateName")}`;
  };
}

export const placeOf = ({ source, key }: Omit<Placed, "manifest">) => `${source.id}\0${key}`;

export function* placedIn(
  sources: readonly Source[],
  keyOf: KeyOf,
  onBroken?: (source: Source) => void,
): Iterable<Placed> {
  for (const source of sources) {
    for (const manifest of source.manifests()) {
      if (isJudgeable(manifest)) yield { key: keyOf(manifest.object), source, manifest };
      else if (manifest.findings.some(isError)) onBroken?.(source);
    }
  }
}

/** How many of the last steps of two paths agree. */
function sharedTail(left: string, right: string): number {
  const [a, b] = [left.split(sep).reverse(), right.split(sep).reverse()];
  const differs = a.findIndex((step, index) => step !== b[index]);
  return differs < 0 ? a.length : differs;
}

/** A renamed folder keeps the ends of its files' paths, and a renamed file their beginnings. */
function likeliest(moved: Placed, candidates: readonly Placed[]): Placed | undefined {
  const byTail = groupBy(candidates, ({ source }) => sharedTail(source.path, moved.source.path));
  const rivals = (byTail.get(Math.max(...byTail.keys())) ?? []).map((placed) => ({
    placed,
    from: { file: placed.source.id, path: resolve(placed.source.path) },
  }));
  const choose = nearestOf(rivals, (a, b) => equal(a.placed.manifest.object, b.placed.manifest.object));
  return choose(resolve(moved.source.path))?.placed;
}

/**
 * By the place of each of today's objects, the old one of its name: that of the same source, or else one that has left
 * its source. One that is still where it was belongs to another cluster.
 */
export function pair(today: readonly Placed[], old: readonly Placed[]): Map<string, Placed> {
  const places = new Set(today.map(placeOf));
  const stayed = new Map(old.map((placed) => [placeOf(placed), placed]));
  const left = groupBy(
    old.filter((placed) => !places.has(placeOf(placed))),
    ({ key }) => key,
  );
  const pairs = new Map<string, Placed>();
  for (const placed of today) {
    const candidates = left.get(placed.key);
    const previous = stayed.get(placeOf(placed)) ?? (candidates && likeliest(placed, candidates));
    if (previous) pairs.set(placeOf(placed), previous);
  }
  return pairs;
}
