import { type Child, defineController } from "../../../admission/children.ts";
import type { Field } from "../../../field/field.ts";
import { type Path, startsWith } from "../../../field/path.ts";
import { PersistentVolumeClaim, StatefulSet, type Volume } from "../kinds.generated.ts";
import { childFrom, nameOfParent, PLACEHOLDER_HASH, podFrom } from "./child.ts";

const REVISION_LABEL = "controller-revision-hash";
const POD_NAME_LABEL = "statefulset.kubernetes.io/pod-name";
/** What leaves room for a dash and the hash in a label. */
const MAX_NAME_LENGTH = 52;

const FROM_NAME: readonly Path[] = [
  ["spec", "hostname"],
  ["metadata", "labels", REVISION_LABEL],
  ["metadata", "labels", POD_NAME_LABEL],
];

const claimTemplatesOf = (set: Field<StatefulSet>) => set.get("spec").get("volumeClaimTemplates").items();

/** Those for the claims come first, and replace the template's of the same name. Each is at the place that it is from. */
function volumesOf(set: Field<StatefulSet>, podName: string): { volume: Volume; from: Field<unknown> }[] {
  const claimed = claimTemplatesOf(set).map((from) => {
    const name = from.value?.metadata?.name ?? "";
    return { volume: { name, persistentVolumeClaim: { claimName: `${name}-${podName}` } }, from };
  });
  const names = new Set(claimed.map(({ volume }) => volume.name));
  const own = set.get("spec").get("template").get("spec").get("volumes").items();
  const kept = own.filter(({ value }) => !names.has(value?.name ?? ""));
  return [...claimed, ...kept.map((from) => ({ volume: from.value ?? {}, from }))];
}

function podOf(set: Field<StatefulSet>, ordinal: number, count: number): Child {
  const spec = set.get("spec");
  const setName = nameOfParent(set);
  const name = `${setName}-${ordinal}`;
  const volumes = volumesOf(set, name);
  return podFrom(set, spec.get("template"), {
    count,
    name,
    validated: setName.length <= MAX_NAME_LENGTH && !setName.includes("."),
    labels: {
      [POD_NAME_LABEL]: name,
      "apps.kubernetes.io/pod-index": String(ordinal),
      [REVISION_LABEL]: `${setName}-${PLACEHOLDER_HASH}`,
    },
    spec: {
      hostname: name,
      subdomain: spec.value?.serviceName ?? "",
      ...(volumes.length > 0 && { volumes: volumes.map(({ volume }) => volume) }),
    },
    pathIn(path) {
      if (FROM_NAME.some((field) => startsWith(path, field))) return ["metadata", "name"];
      if (startsWith(path, ["spec", "subdomain"])) return spec.get("serviceName").path;
      const from = startsWith(path, ["spec", "volumes"]) ? volumes[Number(path[2])]?.from : undefined;
      // The volume for a claim has no fields in its claim template.
      return from && [...from.path, ...(from.parent?.step === "volumes" ? path.slice(3) : [])];
    },
  });
}

export const statefulSetController = defineController({
  id: "kubernetes/stateful-set-controller",
  kind: StatefulSet,
  creates(set) {
    const { replicas: count = 1, ordinals, selector } = set.value?.spec ?? {};
    const ordinal = ordinals?.start ?? 0;
    const claims = claimTemplatesOf(set).map((template) =>
      childFrom(PersistentVolumeClaim, set, template, {
        count,
        name: `${template.value?.metadata?.name}-${nameOfParent(set)}-${ordinal}`,
        labels: selector?.matchLabels,
        pathIn: (path) => (path[1] === "name" ? [...template.path, ...path] : undefined),
      }),
    );
    return [...claims, podOf(set, ordinal, count)];
  },
});
