// An object below a kustomization is not yet what the cluster will see.
import { metadataText } from "../../../admission/metadata.ts";
import { startsWith, valueAt } from "../../../field/path.ts";
import { type Finding, quote } from "../../../field/problem.ts";
import { reportedBy } from "../../../field/rule-info.ts";
import type { Document } from "../../../manifest/document.ts";
import { repeatedKey } from "../../../manifest/rules.ts";
import { textOf } from "../../../manifest/text.ts";
import { clone, isObject, type JsonObject } from "../../../util/json.ts";
import type { PreparedDocument } from "../../prepare.ts";
import { isPattern } from "../references.ts";
import type { Kustomized } from "./includes.ts";
import type { Change } from "./kustomization.ts";

const SUPPLIED = "kustomize may still supply or change this, and this file is judged without being built";
const READ_AS_TEXT = "kustomize turns this into a string, but `kubectl apply -f` would not; put it in quotes";

/** Where kubectl would take the last value of a repeated key, kustomize gives up. */
function asKustomizeReads(finding: Finding): Finding {
  if (finding.rule !== repeatedKey.id) return finding;
  const { path, within, reason, help } = finding;
  const message = `the key ${quote(path.at(-1) ?? "items")} is repeated, and kustomize refuses a file that repeats a key`;
  return reportedBy({ ...repeatedKey, effect: "refused" }, { path, within, reason, message, help });
}

/** Gives the object its namespace, and says what else kustomize may do to it. */
export function kustomize(
  object: JsonObject,
  document: Document,
  text: string,
  kustomized: Kustomized,
): PreparedDocument {
  if (kustomized.namespace !== undefined) moveTo(kustomized.namespace, object);
  const sent = clone(object);
  const findings = kustomized.isListed ? document.findings.map(asKustomizeReads) : document.findings;
  const caveats = [
    { because: READ_AS_TEXT, keepsFix: true, applies: (error: Finding) => isReadAsText(error, document, text) },
    { because: SUPPLIED, applies: (error: Finding) => maySupply(error, sent, kustomized) },
  ];
  return { ...document, findings, caveats };
}

function moveTo(namespace: string, object: JsonObject): void {
  const { metadata, kind, subjects } = object;
  if (!isObject(metadata)) return;
  if (kind === "Namespace" && object.apiVersion === "v1") {
    metadata.name = namespace;
    return;
  }
  if ((kind === "RoleBinding" || kind === "ClusterRoleBinding") && Array.isArray(subjects)) {
    for (const subject of subjects.filter(isObject)) {
      const isOfTheBuild = !subject.namespace || subject.namespace === metadata.namespace || subject.name === "default";
      if (subject.kind === "ServiceAccount" && isOfTheBuild) subject.namespace = namespace;
    }
  }
  metadata.namespace = namespace;
}

/** kustomize reads `yes` and `on` as words, and writes each of an object's own annotations as a string. */
function isReadAsText({ reason, path, within }: Finding, document: Document, text: string): boolean {
  const value = reason === "FieldValueTypeInvalid" && !within ? document.locate(path).value : undefined;
  if (value === undefined) return false;
  const isAnnotation = path.length === 3 && startsWith(path, ["metadata", "annotations"]);
  return isAnnotation || /^(?:y|yes|on|n|no|off)$/i.test(textOf(text, value));
}

function maySupply({ reason, path }: Finding, sent: JsonObject, { layers }: Kustomized): boolean {
  const keys = path.filter((step) => typeof step === "string");
  const isMissing = reason === "FieldValueRequired" || valueAt(sent, path) === undefined;
  // kustomize itself needs the name.
  if (isMissing) return keys.join(".") !== "metadata.name";
  if (reason === "FieldValueNotFound") return true;
  const isSelection =
    reason === "FieldValueInvalid" && ["selector", "matchLabels", "labels"].includes(String(path.at(-1)));
  if (isSelection && layers.some(({ setsLabels }) => setsLabels)) return true;
  // Writing below a field cannot mend its name or its type.
  const isWhole = reason === "UnknownField" || reason === "FieldValueTypeInvalid";
  const reaches = (change: Change) => startsWith(keys, change.keys) || (!isWhole && startsWith(change.keys, keys));
  return layers.some((layer) => layer.changes().some((change) => appliesTo(change, sent) && reaches(change)));
}

/** A target may be a pattern, and its name may have the prefix or suffix of a layer in between. */
function appliesTo({ kind, name }: Change, object: JsonObject): boolean {
  const hasKind = kind === undefined || kind === object.kind || isPattern(kind);
  return hasKind && (name === undefined || name.includes(metadataText(object, "name")) || isPattern(name));
}
