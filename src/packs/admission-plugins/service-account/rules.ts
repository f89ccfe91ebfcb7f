import type { Cluster } from "../../../admission/cluster.ts";
import { defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { forbidden, quote } from "../../../field/problem.ts";
import { own } from "../../../util/json.ts";
import { isSet } from "../../kubernetes/checks.ts";
import { Pod, type PodSpec, ServiceAccount, type Volume } from "../../kubernetes/kinds.generated.ts";
import { allContainers } from "../../kubernetes/pod/all-containers.ts";
import { checkExists, isListed } from "../known.ts";
import { DEFAULT_ACCOUNT, isMirror, MIRROR } from "./token.ts";

const ENFORCE = "kubernetes.io/enforce-mountable-secrets";
/** As Go reads a boolean. */
const TRUE = ["1", "t", "T", "true", "True", "TRUE"];
const DRIVERS_WITH_SECRET = ["cephfs", "cinder", "flexVolume", "iscsi", "rbd", "scaleIO", "storageos"] as const;

const upstream = { function: "Plugin.Validate" };

const limitsSecrets = (account: ServiceAccount | undefined) =>
  TRUE.includes(own(account?.metadata?.annotations, ENFORCE) ?? "");

const someLimitSecrets = (cluster: Cluster) => cluster.list(ServiceAccount).some(({ value }) => limitsSecrets(value));

const volumesOf = (spec: Field<PodSpec>) => spec.get("volumes").items();
const projectionsOf = (volume: Field<Volume>) => volume.get("projected").get("sources").items();
const pullSecretsOf = (spec: Field<PodSpec>) =>
  spec
    .get("imagePullSecrets")
    .items()
    .map((secret) => secret.get("name"));

/** Those of `secret` volumes and of variables. */
const mountedSecretsOf = (spec: Field<PodSpec>) => [
  ...volumesOf(spec).map((volume) => volume.get("secret").get("secretName")),
  ...allContainers(spec).flatMap((container) => [
    ...container
      .get("env")
      .items()
      .map((variable) => variable.get("valueFrom").get("secretKeyRef").get("name")),
    ...container
      .get("envFrom")
      .items()
      .map((source) => source.get("secretRef").get("name")),
  ]),
];

const otherSecretsOf = (volume: Field<Volume>) => [
  ...projectionsOf(volume).map((source) => source.get("secret").get("name")),
  ...DRIVERS_WITH_SECRET.map((driver) => volume.get(driver).get("secretRef").get("name")),
  volume.get("azureFile").get("secretName"),
  volume.get("csi").get("nodePublishSecretRef").get("name"),
];

export const accountExists = defineRule({
  id: "admission-plugins/service-account",
  kind: Pod,
  effect: "refused",
  operations: ["CREATE"],
  reads: [ServiceAccount],
  when: ["spec.serviceAccountName", "spec.serviceAccount"],
  appliesIn: (cluster) => isListed(cluster, ServiceAccount),
  upstream,
  summary: "A new Pod's ServiceAccount exists in its namespace.",
  check(pod, { cluster, namespace }) {
    const name = pod.get("spec").get("serviceAccountName");
    if (name.value === DEFAULT_ACCOUNT || isMirror(pod.value?.metadata)) return [];
    return checkExists(name, ServiceAccount, cluster, namespace);
  },
});

export const mountableSecrets = defineRule({
  id: "admission-plugins/mountable-secrets",
  kind: Pod,
  effect: "refused",
  operations: ["CREATE"],
  reads: [ServiceAccount],
  whenKnown: [ServiceAccount],
  appliesIn: someLimitSecrets,
  upstream: { function: "Plugin.limitSecretReferences" },
  summary: "Under an account that enforces mountable secrets, a new Pod uses only the secrets that the account lists.",
  *check(pod, { cluster, namespace }) {
    const spec = pod.get("spec");
    const name = spec.value?.serviceAccountName ?? "";
    const account = cluster.find(ServiceAccount, name, namespace).object?.value;
    if (!limitsSecrets(account)) return;
    for (const [list, used] of [
      ["secrets", mountedSecretsOf(spec)],
      ["imagePullSecrets", pullSecretsOf(spec)],
    ] as const) {
      const listed = new Set(account?.[list]?.map((secret) => secret.name));
      for (const secret of used.filter(({ value }) => value !== undefined && !listed.has(value))) {
        const limit = `the ServiceAccount ${quote(name)} allows only its own \`${list}\``;
        yield forbidden(secret, `${limit}, and ${quote(secret.value)} is not among them`, {
          help: `list it there, or remove the account's annotation \`${ENFORCE}\``,
        });
      }
    }
  },
});

export const mirrorPod = defineRule({
  id: "admission-plugins/mirror-pod",
  kind: Pod,
  effect: "refused",
  operations: ["CREATE"],
  when: [`metadata.annotations[${MIRROR}]`],
  upstream,
  summary: "A mirror pod names no ServiceAccount and no Secret, and asks for no token.",
  *check(pod) {
    if (pod.value?.metadata?.annotations?.[MIRROR] === undefined) return;
    const spec = pod.get("spec");
    const tokens = volumesOf(spec)
      .flatMap(projectionsOf)
      .map((source) => source.get("serviceAccountToken"));
    const secrets = [...pullSecretsOf(spec), ...mountedSecretsOf(spec), ...volumesOf(spec).flatMap(otherSecretsOf)];
    for (const field of [spec.get("serviceAccountName"), ...secrets, ...tokens].filter(isSet)) {
      yield forbidden(field, "a mirror pod cannot use a ServiceAccount, its token or a Secret", {
        help: `remove the annotation \`${MIRROR}\`, which is a kubelet's to set`,
      });
    }
  },
});
