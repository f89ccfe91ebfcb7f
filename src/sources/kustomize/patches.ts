// The patches of a kustomization, wherever they are written.
import type { Written } from "../build/written.ts";
import { fieldsAt } from "./references.ts";
import { fieldsOf, type Layer } from "./scan.ts";

export interface Patch {
  /** Which objects it applies to. Without one, a merge patch names its own. */
  readonly target: Written | undefined;
  /** Its whole text. */
  readonly content: Written;
  /** Each is a merge patch, or a list of JSON patch operations. */
  readonly documents: readonly Written[];
}

function patchFrom(layer: Layer, source: Written, target?: Written): Patch {
  const file = layer.files.get(source.text);
  return { target, content: file?.content() ?? source, documents: (file ?? source).documents() };
}

function patchesIn(layer: Layer, entry: Written): Patch[] {
  const sources = ["path", "patch", "paths", "patches", "jsonOp"].flatMap((key) => fieldsAt(entry, key));
  return sources.map((source) => patchFrom(layer, source, fieldsAt(entry, "target")[0]));
}

/** In the order in which kustomize applies them. */
export function patchesOf(layer: Layer): Patch[] {
  return [
    ...fieldsOf(layer, "patchesStrategicMerge").map((source) => patchFrom(layer, source)),
    ...[...fieldsOf(layer, "patches"), ...fieldsOf(layer, "patchesJson6902"), ...layer.plugins].flatMap((entry) =>
      patchesIn(layer, entry),
    ),
  ];
}

export function replacementsOf(layer: Layer): Written[] {
  const entries = [
    ...fieldsOf(layer, "replacements"),
    ...layer.plugins.flatMap((one) => fieldsAt(one, "replacements")),
  ];
  return entries.flatMap((entry) => {
    const documents = layer.files.get(entry.get("path").text)?.documents() ?? [entry];
    return documents.flatMap((document) => (Array.isArray(document.value) ? document.items : [document]));
  });
}
