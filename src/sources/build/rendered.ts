// A tool's output, as manifests.

import { metadataText } from "../../admission/metadata.ts";
import { missingNamespace } from "../../config/build-rules.ts";
import { required } from "../../field/problem.ts";
import { reportedBy } from "../../field/rule-info.ts";
import type { Document } from "../../manifest/document.ts";
import { splitPieces } from "../../manifest/pieces.ts";
import { readDocuments } from "../../manifest/read.ts";
import { isObject, type JsonObject, scalarText } from "../../util/json.ts";
import { lazy } from "../../util/lazy.ts";
import type { Manifest, Manifests } from "../source.ts";
import type { ServedApis } from "./apis.ts";
import { type Places, uneditable, Written } from "./written.ts";

/** One document of a tool's output. Only its text is held, and each pass parses it anew. */
export interface Rendered {
  readonly text: string;
  /** `pristine` gives the object as it was built, whatever the engine has since done to the document's. */
  describe(document: Document, pristine: () => JsonObject): Places & Partial<Manifest>;
}

export const documentTexts = (output: string) => Array.from(splitPieces(output), ({ text }) => text);

function* manifestsIn({ text, describe }: Rendered): Iterable<Manifest> {
  const again = lazy(() => [...readDocuments(text)]);
  for (const [index, document] of [...readDocuments(text)].entries()) {
    const { object, findings, template } = document;
    yield { object, findings, template, ...describe(document, () => again()[index]?.object ?? {}) };
  }
}

export const writtenOf = (rendered: Rendered) =>
  Array.from(manifestsIn(rendered), (one) => new Written(one.object, one));

export function manifestsOf(rendered: readonly Rendered[]): Manifests {
  return function* (options) {
    for (const one of rendered) if (options?.wanted?.(one.text) !== false) yield* manifestsIn(one);
  };
}

/** What a deployer does to each object. `undefined` leaves it out. */
export function mapManifests(
  manifests: Manifests,
  change: (object: JsonObject, manifest: Manifest) => Manifest | undefined,
): Manifests {
  return function* (options) {
    for (const manifest of manifests(options)) {
      const changed = manifest.object ? change(manifest.object, manifest) : manifest;
      if (changed) yield changed;
    }
  };
}

/** As the server does, the engine takes it off again if the kind has no namespace. */
export function defaultNamespace(object: JsonObject, namespace: string, apis: ServedApis): void {
  const { metadata } = object;
  if (!namespace || !isObject(metadata) || metadata.namespace) return;
  if (apis.isNamespaced(object) !== false) metadata.namespace = namespace;
}

/** Gives an object its deployer's namespace. If it is that of a chart's release, the chart has only passed it on. */
export function inNamespace(manifest: Manifest, namespace: Written, apis: ServedApis): Manifest {
  const { object = {}, template } = manifest;
  const own = metadataText(object, "namespace");
  defaultNamespace(object, namespace.text, apis);
  if (namespace.text === "" || (own !== "" && !(template && own === namespace.text))) return manifest;
  return {
    ...manifest,
    locate: (path, within) =>
      path.join(".") === "metadata.namespace" ? uneditable(namespace.locate()) : manifest.locate(path, within),
  };
}

/** Unlike kubectl, a deployer does not fall back on `default`. `remedy` names its own setting. */
export function requireNamespace(manifest: Manifest, apis: ServedApis, remedy: string): Manifest {
  const { object, findings } = manifest;
  if (!object || metadataText(object, "namespace") || !apis.isNamespaced(object)) return manifest;
  const problem = required({ path: ["metadata", "namespace"] }, "the object has no namespace, and gets none", {
    help: `set it here, in a kustomization, or as ${remedy}`,
  });
  return { ...manifest, findings: [...findings, reportedBy(missingNamespace, problem)] };
}

/** A label or an annotation, as deployers read their switches. */
export function switchOf({ metadata }: JsonObject, key: string): string {
  const maps = isObject(metadata) ? [metadata.annotations, metadata.labels] : [];
  return scalarText(maps.map((map) => (isObject(map) ? map[key] : undefined)).find(Boolean));
}
