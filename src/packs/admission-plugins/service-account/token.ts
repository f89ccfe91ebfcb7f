import { type Draft, defineMutation } from "../../../admission/rule.ts";
import { own } from "../../../util/json.ts";
import { type ObjectMeta, Pod, type PodSpec, ServiceAccount, type Volume } from "../../kubernetes/kinds.generated.ts";
import { containersOf, itemsOf } from "../../kubernetes/pod/defaults.ts";

export const DEFAULT_ACCOUNT = "default";
export const MIRROR = "kubernetes.io/config.mirror";

const MOUNT_PATH = "/var/run/secrets/kubernetes.io/serviceaccount";
const VOLUME_PREFIX = "kube-api-access-";
/** With a stand-in for the five letters that the API server draws. */
const VOLUME_NAME = `${VOLUME_PREFIX}xxxxx`;

/** A kubelet's copy of a pod that it runs from a file. */
export const isMirror = (metadata: Pick<ObjectMeta, "annotations"> | undefined) =>
  own(metadata?.annotations, MIRROR) !== undefined;

const tokenVolume = (): Draft<Volume> => ({
  name: VOLUME_NAME,
  projected: {
    sources: [
      { serviceAccountToken: { expirationSeconds: 3607, path: "token" } },
      { configMap: { name: "kube-root-ca.crt", items: [{ key: "ca.crt", path: "ca.crt" }] } },
      {
        downwardAPI: {
          items: [{ path: "namespace", fieldRef: { apiVersion: "v1", fieldPath: "metadata.namespace" } }],
        },
      },
    ],
    defaultMode: 0o644,
  },
});

function mountToken(spec: Draft<PodSpec>): void {
  const known = itemsOf(spec.volumes).find(({ name }) => name?.startsWith(VOLUME_PREFIX));
  const lacking = containersOf(spec).filter(({ volumeMounts }) =>
    itemsOf(volumeMounts).every(({ mountPath }) => mountPath !== MOUNT_PATH),
  );
  for (const container of lacking) {
    const mount = { name: known?.name ?? VOLUME_NAME, readOnly: true, mountPath: MOUNT_PATH };
    container.volumeMounts = [...(container.volumeMounts ?? []), mount];
  }
  if (!known && lacking.length > 0) spec.volumes = [...(spec.volumes ?? []), tokenVolume()];
}

export const accountSettings = defineMutation({
  id: "admission-plugins/service-account-settings",
  kind: Pod,
  stage: "plugin",
  operations: ["CREATE"],
  reads: [ServiceAccount],
  summary: "A new Pod runs as `default` unless it names an account, and gets that account's token and pull secrets.",
  apply({ metadata, spec }, { cluster, namespace }) {
    if (!spec || isMirror(metadata)) return;
    spec.serviceAccountName ||= DEFAULT_ACCOUNT;
    spec.serviceAccount = spec.serviceAccountName;
    const account = cluster.find(ServiceAccount, spec.serviceAccountName, namespace).object?.value;
    if (spec.automountServiceAccountToken ?? account?.automountServiceAccountToken ?? true) mountToken(spec);
    if (!spec.imagePullSecrets?.length && account?.imagePullSecrets?.length) {
      spec.imagePullSecrets = account.imagePullSecrets.map((secret) => ({ ...secret }));
    }
  },
});
