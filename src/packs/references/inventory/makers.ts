// What well-known controllers make of their objects.
import { listAt, textAt, valueAt } from "../../../field/path.ts";
import type { Json, JsonObject } from "../../../util/json.ts";
import { EVERY_KIND, EVERY_NAMESPACE, keysAt, nameAt, type Offer } from "./offer.ts";

type Maker = (object: JsonObject, name: string) => Offer[];

const secret = (name: string, parts?: readonly string[]): Offer => ({ kind: "Secret", name, parts });
const configMap = (name: string): Offer => ({ kind: "ConfigMap", name });
const everywhere = (offer: Offer): Offer => ({ ...offer, namespace: EVERY_NAMESPACE });

/** A chart names what it makes after its release. Where it installs cannot always be told. */
const release = (...names: string[]) => names.map((name) => everywhere({ kind: EVERY_KIND, name, isStem: true }));

function externalSecret(spec: Json | undefined, name: string): Offer {
  const template = valueAt(spec, ["target", "template"]);
  const isOpen =
    listAt(spec, "dataFrom").length + listAt(template, "templateFrom").length > 0 ||
    textAt(spec, "target", "creationPolicy") === "Merge";
  const keys = [...listAt(spec, "data").map((entry) => nameAt(entry, "secretKey")), ...keysAt(template, "data")];
  const made = secret(nameAt(spec, "target", "name") || name, isOpen ? undefined : keys);
  return valueAt(spec, ["target", "manifest"]) ? { kind: EVERY_KIND, name: made.name } : made;
}

const generated = (kind: string, generators: Json[]): Offer[] =>
  generators.map((generator) => everywhere({ kind, name: nameAt(generator, "name") }));

const kustomization: Maker = (object) => [
  ...generated("ConfigMap", listAt(object, "configMapGenerator")),
  ...generated("Secret", listAt(object, "secretGenerator")),
  ...listAt(object, "helmCharts").flatMap((chart) => release(nameAt(chart, "releaseName"), nameAt(chart, "name"))),
];

const vaultSecret: Maker = ({ spec }) => [secret(nameAt(spec, "destination", "name"))];

/** By group and kind. */
export const MAKERS: Readonly<Record<string, Maker>> = {
  "argoproj.io/Application": ({ spec }, name) =>
    [valueAt(spec, ["source"]), ...listAt(spec, "sources")]
      .filter((source) => valueAt(source, ["chart"]) ?? valueAt(source, ["helm"]))
      .flatMap((source) => release(nameAt(source, "helm", "releaseName") || name, nameAt(source, "chart"))),
  "bitnami.com/SealedSecret": ({ spec }, name) => [
    secret(name, [...keysAt(spec, "encryptedData"), ...keysAt(spec, "template", "data")]),
  ],
  "cert-manager.io/Certificate": ({ spec }) => [secret(nameAt(spec, "secretName"))],
  "external-secrets.io/ClusterExternalSecret": ({ spec }, name) => [
    everywhere(externalSecret(valueAt(spec, ["externalSecretSpec"]), nameAt(spec, "externalSecretName") || name)),
  ],
  "external-secrets.io/ExternalSecret": ({ spec }, name) => [externalSecret(spec, name)],
  "helm.cattle.io/HelmChart": (_, name) => release(name),
  "helm.toolkit.fluxcd.io/HelmRelease": ({ spec }, name) =>
    release(
      nameAt(spec, "releaseName") || name,
      nameAt(spec, "values", "fullnameOverride"),
      textAt(spec, "targetNamespace") && `${textAt(spec, "targetNamespace")}-${name}`,
    ),
  "isindir.github.com/SopsSecret": ({ spec }) =>
    listAt(spec, "secretTemplates").map((template) => secret(nameAt(template, "name"))),
  "kustomize.config.k8s.io/Component": kustomization,
  "kustomize.config.k8s.io/Kustomization": kustomization,
  "objectbucket.io/ObjectBucketClaim": (_, name) => [secret(name), configMap(name)],
  "onepassword.com/OnePasswordItem": (_, name) => [secret(name)],
  "secrets-store.csi.x-k8s.io/SecretProviderClass": ({ spec }) =>
    listAt(spec, "secretObjects").map((entry) => secret(nameAt(entry, "secretName"))),
  "secrets.hashicorp.com/VaultDynamicSecret": vaultSecret,
  "secrets.hashicorp.com/VaultPKISecret": vaultSecret,
  "secrets.hashicorp.com/VaultStaticSecret": vaultSecret,
  "trust.cert-manager.io/Bundle": (_, name) => [secret(name), configMap(name)].map(everywhere),
};
