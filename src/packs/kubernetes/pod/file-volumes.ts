// The volumes whose files the kubelet writes: `secret`, `configMap`, `downwardAPI` and `projected`.
import type { Field } from "../../../field/field.ts";
import { checkSelector } from "../../../field/labels.ts";
import { checkName, dns1123SubdomainFault, type NameValidator } from "../../../field/names.ts";
import { invalid, type Problem, required } from "../../../field/problem.ts";
import {
  exactlyOneOf,
  inRange,
  NONE,
  nameOf,
  needed,
  neededName,
  neededOneOf,
  notAllowed,
  optionalName,
  type Problems,
  unique,
} from "../checks.ts";
import type {
  ClusterTrustBundleProjection,
  DownwardAPIVolumeFile,
  KeyToPath,
  PodCertificateProjection,
  ProjectedVolumeSource,
  VolumeProjection,
} from "../kinds.generated.ts";
import { checkFieldRef, checkResourceFieldRef } from "./downward-api.ts";
import { filePathFault } from "./paths.ts";

const PROJECTIONS = [
  "secret",
  "configMap",
  "downwardAPI",
  "serviceAccountToken",
  "clusterTrustBundle",
  "podCertificate",
] as const;
const CERTIFICATE_PATHS = ["credentialBundlePath", "keyPath", "certificateChainPath"] as const;
const KEY_TYPES = ["RSA3072", "RSA4096", "ECDSAP256", "ECDSAP384", "ECDSAP521", "ED25519"];

export function checkMode(mode: Field<number>): Problems {
  const { value = 0 } = mode;
  if (value >= 0 && value <= 0o777) return NONE;
  const digits = String(value);
  const help = /^[0-7]{3}$/.test(digits) ? `write \`0${digits}\`, or ${Number.parseInt(digits, 8)} in JSON` : undefined;
  return [invalid(mode, `${nameOf(mode)} must be from 0 to 511 (octal 0777), but is ${value}`, { help })];
}

export function* checkKeyItems(items: Field<readonly KeyToPath[]>): Iterable<Problem> {
  for (const item of items.items()) {
    yield* needed(item.get("key"));
    yield* neededName(item.get("path"), filePathFault);
    yield* checkMode(item.get("mode"));
  }
}

export function* checkDownwardItems(items: Field<readonly DownwardAPIVolumeFile[]>): Iterable<Problem> {
  for (const item of items.items()) {
    const resource = item.get("resourceFieldRef");
    yield* neededName(item.get("path"), filePathFault);
    yield* checkMode(item.get("mode"));
    yield* exactlyOneOf(item, ["fieldRef", "resourceFieldRef"]);
    yield* checkFieldRef(item.get("fieldRef"), "file");
    yield* checkResourceFieldRef(resource);
    if (resource.present) yield* needed(resource.get("containerName"));
  }
}

const signerNameFault: NameValidator = (text) => {
  const [domain = "", name, extra] = text.split("/", 3);
  const sound = name !== undefined && extra === undefined && domain.includes(".") && !dns1123SubdomainFault(domain);
  return sound && name.split(".").every((part) => !dns1123SubdomainFault(part))
    ? undefined
    : "must be a domain and a name, such as `example.com/signer`";
};

/** The name of a signer's bundle starts with the signer's own, and a colon. */
const bundleNameFault: NameValidator = (text) => dns1123SubdomainFault(text.slice(text.lastIndexOf(":") + 1));

function* checkTrustBundle(bundle: Field<ClusterTrustBundleProjection>): Iterable<Problem> {
  const [name, signer] = [bundle.get("name"), bundle.get("signerName")];
  if (name.present === signer.present)
    yield invalid(bundle, "a trust bundle needs exactly one of `name` and `signerName`");
  yield* checkName(name, bundleNameFault);
  yield* checkName(signer, signerNameFault);
  if (name.present) yield* notAllowed(bundle.get("labelSelector"), "together with `name`");
  else yield* checkSelector(bundle.get("labelSelector"));
  yield* neededName(bundle.get("path"), filePathFault);
}

function* checkCertificate(certificate: Field<PodCertificateProjection>): Iterable<Problem> {
  yield* neededName(certificate.get("signerName"), signerNameFault);
  yield* neededOneOf(certificate.get("keyType"), KEY_TYPES);
  yield* inRange(certificate.get("maxExpirationSeconds"), 3600, 91 * 24 * 3600);
  for (const key of CERTIFICATE_PATHS) yield* optionalName(certificate.get(key), filePathFault);
  if (!CERTIFICATE_PATHS.some((key) => certificate.value?.[key])) {
    yield required(certificate, "a pod certificate needs a path to be written to, such as `credentialBundlePath`");
  }
}

function* checkProjection(source: Field<VolumeProjection>): Iterable<Problem> {
  if (PROJECTIONS.some((key) => source.value?.[key])) yield* exactlyOneOf(source, PROJECTIONS);
  for (const object of [source.get("secret"), source.get("configMap")]) {
    if (object.present) yield* needed(object.get("name"));
    yield* checkKeyItems(object.get("items"));
  }
  yield* checkDownwardItems(source.get("downwardAPI").get("items"));
  const token = source.get("serviceAccountToken");
  if (token.present) yield* neededName(token.get("path"), filePathFault);
  yield* inRange(token.get("expirationSeconds"), 600, 2 ** 32);
  if (source.value?.clusterTrustBundle) yield* checkTrustBundle(source.get("clusterTrustBundle"));
  if (source.value?.podCertificate) yield* checkCertificate(source.get("podCertificate"));
}

export function pathsOf(items: Field<readonly { readonly path?: string }[]>): Field<string>[] {
  return items.items().map((item) => item.get("path"));
}

/** The paths that a source writes, apart from a token's. */
export function projectedPaths(source: Field<VolumeProjection>): Field<string>[] {
  return [
    ...pathsOf(source.get("secret").get("items")),
    ...pathsOf(source.get("configMap").get("items")),
    ...pathsOf(source.get("downwardAPI").get("items")),
    source.get("clusterTrustBundle").get("path"),
    ...CERTIFICATE_PATHS.map((key) => source.get("podCertificate").get(key)),
  ];
}

export function* checkProjected(projected: Field<ProjectedVolumeSource>): Iterable<Problem> {
  const sources = projected.get("sources").items();
  yield* checkMode(projected.get("defaultMode"));
  for (const source of sources) yield* checkProjection(source);
  yield* unique(sources.flatMap(projectedPaths), "path");
}
