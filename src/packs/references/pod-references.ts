// The objects that a pod cannot start without.
import { type Context, defineRule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { type KeyToPath, ServiceAccount, type Volume } from "../kubernetes/kinds.generated.ts";
import type { PodView } from "../kubernetes/pod/view.ts";
import { inPodOf, POD_HOLDERS, type PodHolder, podOf, viewOf } from "../kubernetes/workloads/templates.ts";
import { INVENTORY } from "./inventory/index.ts";
import { checkReferences, type Reference } from "./reference.ts";

const NO_START = "the container will not start";
const NO_MOUNT = "the volume cannot be mounted";
/** KAI gives a pod ConfigMaps with this prefix, and makes them when it binds the pod. */
const SHARED_GPU = "runai/shared-gpu-configmap";

interface Source {
  readonly name?: string;
  readonly optional?: boolean;
  readonly items?: readonly KeyToPath[];
}

function ofEnvironment({ containers }: PodView): Reference[] {
  const references: Reference[] = [];
  const add = (kind: string, source: Field<Source>, part?: Field<string>) => {
    if (source.present && !source.value?.optional)
      references.push({ kind, name: source.get("name"), part, consequence: NO_START });
  };
  for (const container of containers) {
    for (const source of container.get("envFrom").items()) {
      add("ConfigMap", source.get("configMapRef"));
      add("Secret", source.get("secretRef"));
    }
    container.value?.env?.forEach(({ valueFrom }, index) => {
      if (!valueFrom?.configMapKeyRef && !valueFrom?.secretKeyRef) return;
      const from = container.get("env").item(index).get("valueFrom");
      const source = from.get(valueFrom.secretKeyRef ? "secretKeyRef" : "configMapKeyRef");
      add(valueFrom.secretKeyRef ? "Secret" : "ConfigMap", source, source.get("key"));
    });
  }
  return references;
}

function ofFiles(kind: string, source: Field<Omit<Source, "name">>, name: Field<string>): Reference[] {
  if (!source.present || source.value?.optional) return [];
  const keys = source.get("items").items();
  const parts = keys.length > 0 ? keys.map((item) => item.get("key")) : [undefined];
  return parts.map((part) => ({ kind, name, part, consequence: NO_MOUNT }));
}

function ofVolume(volume: Field<Volume>): Reference[] {
  const named = (kind: string, source: Field<Source>) => ofFiles(kind, source, source.get("name"));
  if (volume.value?.configMap) return named("ConfigMap", volume.get("configMap"));
  if (volume.value?.secret) return ofFiles("Secret", volume.get("secret"), volume.get("secret").get("secretName"));
  const sources = volume.get("projected").get("sources").items();
  return sources.flatMap((source) => [
    ...named("ConfigMap", source.get("configMap")),
    ...named("Secret", source.get("secret")),
  ]);
}

/** The kubelet sets up only the volumes that a container mounts. */
const isMounted = ({ containers }: PodView, volume: Field<Volume>) =>
  containers.some(({ value }) => value?.volumeMounts?.some(({ name }) => name === volume.value?.name));

function ofData(pod: PodView): Reference[] {
  const references = ofEnvironment(pod);
  for (const volume of pod.volumes) if (isMounted(pod, volume)) references.push(...ofVolume(volume));
  for (const secret of pod.spec.get("imagePullSecrets").items()) {
    references.push({
      kind: "Secret",
      name: secret.get("name"),
      consequence: "images are pulled without it",
      isDispensable: true,
    });
  }
  const madeLater = pod.metadata.value?.annotations?.[SHARED_GPU];
  return madeLater ? references.filter(({ name }) => !name.value?.startsWith(madeLater)) : references;
}

const ofClaims = ({ volumes }: PodView): Reference[] =>
  volumes
    .filter(({ value }) => value?.persistentVolumeClaim)
    .map((volume) => ({
      kind: "PersistentVolumeClaim",
      name: volume.get("persistentVolumeClaim").get("claimName"),
      consequence: "the pod will stay pending",
    }));

const ofAccount = ({ spec }: PodView): Reference[] => [
  { kind: ServiceAccount.kind, name: spec.get("serviceAccountName"), consequence: "the pod will be refused" },
];

const checkPod = (find: (pod: PodView) => Reference[]) => (object: Field<PodHolder>, context: Context<PodHolder>) =>
  checkReferences(object, context, (one) =>
    find(one === object ? podOf(object, context) : viewOf(one, { target: context.target, old: undefined })),
  );

export const missingData = defineRule({
  id: "references/config-map-or-secret",
  kind: POD_HOLDERS,
  effect: "harms",
  summary: "A ConfigMap or a Secret that a pod reads must exist, and have the keys that the pod names.",
  check: checkPod(ofData),
});

export const missingClaim = defineRule({
  id: "references/claim",
  kind: POD_HOLDERS,
  effect: "harms",
  summary: "The PersistentVolumeClaim of a pod's volume must exist.",
  when: inPodOf(["spec.volumes[*].persistentVolumeClaim"]),
  check: checkPod(ofClaims),
});

const checkAccount = checkPod(ofAccount);

export const missingAccount = defineRule({
  id: "references/service-account",
  kind: POD_HOLDERS,
  effect: "harms",
  summary: "The ServiceAccount of a pod must exist.",
  when: inPodOf(["spec.serviceAccountName"]),
  check(object, context) {
    // Where the cluster's own accounts are in sight, the admission plugin has the word.
    return context.survey.indexOf(INVENTORY).storedKinds.has(ServiceAccount.kind) ? [] : checkAccount(object, context);
  },
});
