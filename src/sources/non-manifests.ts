// A repository holds much YAML and JSON that is not meant for a cluster.

import { metadataText } from "../admission/metadata.ts";
import { valueAt } from "../field/path.ts";
import type { Document } from "../manifest/document.ts";
import { readDocuments } from "../manifest/read.ts";
import { limit, syntax } from "../manifest/rules.ts";
import { endOfLine, startOfLine, textOf } from "../manifest/text.ts";
import { type JsonObject, scalarText } from "../util/json.ts";
import { lazy } from "../util/lazy.ts";
import type { Input } from "./input.ts";
import { holdsPlaceholder } from "./placeholders.ts";

/** API groups of files that a tool or a component reads, and that no cluster serves. */
const TOOL_GROUPS = new Set([
  ...["builtin", "kpt.dev", "skaffold", "kind.x-k8s.io", "k3d.io", "ctlptl.dev", "eksctl.io", "backstage.io"],
  ...["kubeadm.k8s.io", "audit.k8s.io", "apiserver.k8s.io", "client.authentication.k8s.io"],
  ...[
    "clusterctl.cluster.x-k8s.io",
    "kuttl.dev",
    "tanka.dev",
    "chainsaw.kyverno.io",
    "cli.kyverno.io",
    "krew.googlecontainertools.github.com",
  ],
]);
const LOCAL_CONFIG = ["metadata", "annotations", "config.kubernetes.io/local-config"];

/** Also with zero bytes between its letters: a manifest in an encoding that kubectl refuses must not go unseen. */
const hasApiVersion = (text: string) => text.includes("apiVersion") || /a\0+p\0+i\0+V\0+e/.test(text);

const isUnparsed = ({ findings }: Document) => findings.some(({ rule }) => rule === syntax.id);

/** Whether a whole file that a folder walk found is passed over. */
export function isOtherFile({ toolRole }: Input, text: string): boolean {
  if (toolRole === "input" || !(hasApiVersion(text) || text.includes("kind"))) return true;
  const wanted = (piece: string) => piece.includes("{{");
  if (!wanted(text)) return false;
  for (const document of readDocuments(text, { wanted })) if (isUnparsed(document)) return true;
  return false;
}

/** Tells the same of each document of any other such file. */
export function otherDocumentsOf(input: Input, text: string): (document: Document) => boolean {
  const mayBeBrokenManifest = lazy(() => hasApiVersion(text) && !text.includes("{{") && !text.includes("{%"));
  return (document) =>
    isUnparsed(document) && input.toolRole === undefined
      ? !mayBeBrokenManifest() || holdsPlaceholder(faultyLine(text, document))
      : isOtherDocument(input, text, document);
}

function faultyLine(text: string, { piece, start }: Document): string {
  const source = textOf(text, piece);
  return source.slice(startOfLine(source, start() - piece.offset), endOfLine(source, start() - piece.offset));
}

function isOtherDocument({ toolRole }: Input, text: string, document: Document): boolean {
  const { object, findings, piece } = document;
  // Of what goes into a ConfigMap, only an operator's own configuration is judged.
  if (toolRole === "data" && (object === undefined || object.metadata !== undefined)) return true;
  if (object !== undefined) return !isManifest(object);
  const isPastLimit = findings.some(({ rule }) => rule === limit.id);
  return !isPastLimit || !/apiVersion"?: *["']?\w/.test(textOf(text, piece));
}

function isManifest(object: JsonObject): boolean {
  const { apiVersion, kind, metadata } = object;
  if (typeof apiVersion === "string" && isForTool(apiVersion, object)) return false;
  if (apiVersion === undefined && kind === undefined) return false;
  if (apiVersion === undefined || kind === undefined) return metadataText(object, "name") !== "";
  // A kubeconfig, or a file of a tool that only borrows the two words.
  const isBorrowed = apiVersion === "v1" ? kind === "Config" : !scalarText(apiVersion).includes("/");
  return metadata !== undefined || !isBorrowed;
}

function isForTool(apiVersion: string, object: JsonObject): boolean {
  const slash = apiVersion.indexOf("/");
  const group = slash < 0 ? apiVersion : apiVersion.slice(0, slash);
  return TOOL_GROUPS.has(group) || group.endsWith(".config.k8s.io") || valueAt(object, LOCAL_CONFIG) === "true";
}
