import { Field } from "../field/field.ts";
import type { Finding, Fix } from "../field/problem.ts";
import type { Document, Location } from "../manifest/document.ts";
import { readDocuments } from "../manifest/read.ts";
import { conform } from "../schema/conform.ts";
import { apiVersionOf } from "../schema/definition.ts";
import type { JsonObject } from "../util/json.ts";
import type { World } from "./cluster-view.ts";
import { groupKind, kindOf } from "./kind.ts";
import type { Embedding } from "./pack.ts";

/** For a document that is no manifest. It is state as the object `{ text }`. */
export interface TextEmbedding<T> extends Embedding<T> {
  readonly isText: true;
}

export interface Embedded {
  /** `undefined` if it does not parse. */
  readonly object: JsonObject | undefined;
  readonly readingFindings: readonly Finding[];
  /** Moves a finding about the embedded object to its place in the host. */
  inHost(finding: Finding): Finding;
}

function fixInHost(fix: Fix | undefined, location: Location): Fix | undefined {
  const span = typeof fix?.replace === "string" ? location[fix.replace] : undefined;
  return fix && span && { replace: span, text: fix.text };
}

function embedded(document: Document, text: Field<string>): Embedded {
  return {
    object: document.object,
    readingFindings: document.findings,
    inHost(finding) {
      if (finding.path.length === 0 && finding.within) return { ...finding, path: text.path };
      const location = document.locate(finding.path, finding.within);
      return { ...finding, path: text.path, within: location.span, fix: fixInHost(finding.fix, location) };
    },
  };
}

/** The document of the embedding's kind that the host holds, if it holds one. */
function findEmbedded(embedding: Embedding, host: Field<unknown>): Embedded | undefined {
  const text = embedding.find(host);
  if (!text?.value?.includes(embedding.marker)) return undefined;
  if ("isText" in embedding) {
    const object = { apiVersion: apiVersionOf(embedding.kind), kind: embedding.kind.kind, text: text.value };
    return { object, readingFindings: [], inHost: (finding) => ({ ...finding, path: text.path }) };
  }
  const [document] = readDocuments(text.value);
  if (!document || (document.object && groupKind(kindOf(document.object)) !== groupKind(embedding.kind))) {
    return undefined;
  }
  return embedded(document, text);
}

/** The documents that an object holds, as a ConfigMap holds an operator's configuration. */
export function embeddedIn({ registry, catalogue }: World, host: JsonObject): Embedded[] {
  const { embeddings } = registry.hooksOf(kindOf(host));
  const shape = embeddings[0] && catalogue.shapeOf(embeddings[0].host);
  const field = new Field(shape ? conform(host, shape) : host);
  return embeddings.map((embedding) => findEmbedded(embedding, field)).filter((found) => found !== undefined);
}
