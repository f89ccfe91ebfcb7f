// The fields of a pod that came with 1.37, each behind a gate that is off.
import type { Field } from "../../../field/field.ts";
import type { Gate } from "../gates.ts";
import type { Volume } from "../kinds.generated.ts";
import type { PodView } from "./view.ts";

export const ALPHA_FIELDS_SINCE = 37;

const probesOf = ({ containers }: PodView) =>
  containers.flatMap((container) =>
    (["livenessProbe", "readinessProbe", "startupProbe"] as const).map((key) => container.get(key)),
  );

const hooksOf = ({ containers }: PodView) =>
  containers.flatMap((container) =>
    (["postStart", "preStop"] as const).map((key) => container.get("lifecycle").get(key)),
  );

function ownersOf(volume: Field<Volume>): Field<unknown>[] {
  const sources = volume.get("projected").get("sources").items();
  const files: Field<{ readonly user?: number | bigint }>[] = [
    ...[volume, ...sources].flatMap((holder: Field<Pick<Volume, "secret" | "configMap" | "downwardAPI">>) => [
      ...holder.get("secret").get("items").items(),
      ...holder.get("configMap").get("items").items(),
      ...holder.get("downwardAPI").get("items").items(),
    ]),
    ...sources.flatMap((source) => [
      source.get("serviceAccountToken"),
      source.get("clusterTrustBundle"),
      source.get("podCertificate"),
    ]),
  ];
  return [
    ...(["secret", "configMap", "downwardAPI", "projected"] as const).map((key) => volume.get(key).get("defaultUser")),
    ...files.map((file) => file.get("user")),
  ];
}

export const ALPHA_FIELDS: readonly (readonly [Gate, (pod: PodView) => readonly Field<unknown>[]])[] = [
  ["AtomicWriteVolumeUserFields", ({ volumes }) => volumes.flatMap(ownersOf)],
  ["EmptyDirVolumeMode", ({ volumes }) => volumes.map((volume) => volume.get("emptyDir").get("mode"))],
  ["EvictionRequestAPI", ({ spec }) => [spec.get("evictionResponders")]],
  ["GRPCContainerProbeTLS", (pod) => probesOf(pod).map((probe) => probe.get("grpc").get("mode"))],
  [
    "H2CContainerProbe",
    (pod) =>
      [...probesOf(pod).map((probe) => probe.get("httpGet")), ...hooksOf(pod).map((hook) => hook.get("httpGet"))].map(
        (action) => action.get("protocol"),
      ),
  ],
  [
    "VolumeBindMountOptions",
    (pod) =>
      pod.containers.flatMap((container) => pod.mountsOf(container).map((mount) => mount.get("bindMountOptions"))),
  ],
];
