import { Field } from "../field/field.ts";
import { checkAnnotations, checkLabels } from "../field/labels.ts";
import {
  asPrefix,
  checkName,
  dns1123LabelFault,
  dns1123SubdomainFault,
  type NameValidator,
  pathSegmentPrefixFault,
  qualifiedNameFault,
} from "../field/names.ts";
import { asWarning, type Finding, forbidden, invalid, type Problem, quote, required } from "../field/problem.ts";
import { allReportedBy, type RuleInfo, reportedBy } from "../field/rule-info.ts";
import { isObject, type JsonObject } from "../util/json.ts";
import type { KindDefinition } from "./definition.ts";
import type { Metadata, OwnerReference } from "./object-meta.ts";
import { RULES } from "./rules.ts";

/** What becomes of a finalizer that has no domain. */
type BareFinalizers = "refused" | "warned" | "allowed";

const STANDARD_FINALIZERS = ["kubernetes", "orphan", "foregroundDeletion"];
/** The built-in groups that check finalizers only as far as a custom resource's are checked. */
const LENIENT_GROUPS = [
  "admissionregistration.k8s.io",
  "apiextensions.k8s.io",
  "apiregistration.k8s.io",
  "coordination.k8s.io",
  "node.k8s.io",
  "policy",
];

/** Decoding has made `metadata` what its type says. */
export const metadataField = (resource: JsonObject): Field<Metadata> =>
  new Field<Metadata>(isObject(resource.metadata) ? resource.metadata : undefined, undefined, "metadata");

export function* checkFinalizers(finalizers: Field<readonly string[]>, bare: BareFinalizers): Iterable<Problem> {
  for (const finalizer of finalizers.items()) {
    const name = finalizer.value ?? "";
    const fault = qualifiedNameFault(name);
    if (fault) yield invalid(finalizer, `the finalizer ${quote(name)} ${fault}`);
    else if (bare !== "allowed" && !name.includes("/") && !STANDARD_FINALIZERS.includes(name)) {
      // An operator has chosen such a name, as Argo CD has, and would not know any other.
      if (bare === "warned" && name.includes(".")) continue;
      const help = `name its owner, as in \`example.com/${name}\``;
      const problem = invalid(finalizer, `the finalizer ${quote(name)} has no domain`, { help });
      yield bare === "warned" ? asWarning(problem) : problem;
    }
  }
  if (finalizers.value?.includes("orphan") && finalizers.value.includes("foregroundDeletion")) {
    yield invalid(finalizers, "the finalizers `orphan` and `foregroundDeletion` exclude each other");
  }
}

function* checkOwners(owners: Field<readonly OwnerReference[]>): Iterable<Problem> {
  let controllers = 0;
  for (const owner of owners.items()) {
    const { apiVersion = "", kind, controller } = owner.value ?? {};
    for (const key of ["apiVersion", "kind", "name", "uid"] as const) {
      if (!owner.get(key).value) yield invalid(owner.get(key), `an owner reference needs its \`${key}\``);
    }
    if (apiVersion.endsWith("/") || apiVersion.split("/").length > 2) {
      yield invalid(owner.get("apiVersion"), `${quote(apiVersion)} is neither \`version\` nor \`group/version\``);
    }
    if (kind === "Event" && (apiVersion === "v1" || apiVersion === "/v1")) {
      yield invalid(owner, "an Event cannot own an object");
    }
    if (controller && ++controllers > 1) yield invalid(owner.get("controller"), "only one owner can be the controller");
  }
}

/** All but the names: what holds on create, on update and in an embedded resource. */
export function checkContent(metadata: Field<Metadata>, namespaced: boolean, bare: BareFinalizers): Finding[] {
  const { namespace, labels, annotations, finalizers, ownerReferences } = metadata.value ?? {};
  const findings: Finding[] = [];
  const report = (rule: RuleInfo, problems: Iterable<Problem>) => {
    for (const problem of problems) findings.push(reportedBy(rule, problem));
  };
  if (namespaced && namespace) report(RULES.namespace, checkName(metadata.get("namespace"), dns1123LabelFault));
  if (labels) report(RULES.labels, checkLabels(metadata.get("labels")));
  if (annotations) report(RULES.annotations, checkAnnotations(metadata.get("annotations")));
  if (finalizers) report(RULES.finalizers, checkFinalizers(metadata.get("finalizers"), bare));
  if (ownerReferences) report(RULES.owners, checkOwners(metadata.get("ownerReferences")));
  return findings;
}

/** The API server restores the timestamps that are stored, so only setting a new one is a change. */
function* checkUpdate(metadata: Field<Metadata>, old: Metadata): Iterable<Problem> {
  const { uid, deletionTimestamp, deletionGracePeriodSeconds: grace } = metadata.value ?? {};
  yield* checkName(metadata.get("generateName"), pathSegmentPrefixFault);
  if (uid && old.uid && uid !== old.uid) {
    const help = "remove `uid` from the manifest";
    yield invalid(metadata.get("uid"), `\`uid\` cannot change from ${quote(old.uid)}`, { help });
  }
  if (deletionTimestamp !== undefined && old.deletionTimestamp === undefined) {
    yield invalid(metadata.get("deletionTimestamp"), "only a delete can set `deletionTimestamp`");
  }
  if (grace !== undefined && grace !== old.deletionGracePeriodSeconds) {
    yield invalid(metadata.get("deletionGracePeriodSeconds"), "only a delete can set `deletionGracePeriodSeconds`");
  }
  if (old.deletionTimestamp === undefined) return;
  const held = new Set(old.finalizers);
  for (const finalizer of metadata.get("finalizers").items()) {
    if (held.has(finalizer.value ?? "")) continue;
    yield forbidden(finalizer, `the object is being deleted, so it cannot get the finalizer ${quote(finalizer.value)}`);
  }
}

function* checkNames(metadata: Field<Metadata>, form: NameValidator): Iterable<Problem> {
  const { name, generateName } = metadata.value ?? {};
  if (generateName) yield* checkName(metadata.get("generateName"), asPrefix(form));
  if (name) yield* checkName(metadata.get("name"), form);
  else if (!generateName) yield required(metadata.get("name"), "an object needs a `name` or a `generateName`");
}

/** Both objects are decoded. `resourceVersion` is not checked, since kubectl drops it. */
export function checkMetadata(object: JsonObject, definition: KindDefinition, old?: JsonObject): Finding[] {
  const { style, group, kind, namespaced, nameForm = dns1123SubdomainFault } = definition;
  if (style === "configuration") return [];
  const metadata = metadataField(object);
  const isLenient = style === "custom" || LENIENT_GROUPS.includes(group) || (group === "" && kind === "Event");
  const ofIdentity = old
    ? allReportedBy(RULES.update, checkUpdate(metadata, metadataField(old).value ?? {}))
    : allReportedBy(RULES.name, checkNames(metadata, nameForm));
  return [...ofIdentity, ...checkContent(metadata, namespaced, isLenient ? "warned" : "refused")];
}
