// The pods that KubeRay makes of a cluster's templates.
import type { Child } from "../../admission/children.ts";
import type { Field } from "../../field/field.ts";
import type { Path } from "../../field/path.ts";
import { MAX_INT32 } from "../kubernetes/checks.ts";
import { nameOfParent, podFrom } from "../kubernetes/controllers/child.ts";
import type { Container, PodSpec } from "../kubernetes/kinds.generated.ts";
import { allContainers } from "../kubernetes/pod/all-containers.ts";
import { namesV2 } from "./autoscaling.ts";
import type { RayCluster, RayClusterWorkerGroupSpecs } from "./kinds.generated.ts";
import {
  autoscalerOf,
  autoscales,
  type ClusterSpec,
  fixedResources,
  type Group,
  headOf,
  podSpecOf,
  rayContainerOf,
} from "./parts.ts";

const WAITER = "wait-gcs-ready";
const GROUP_LABEL = "ray.io/group";
const MAX_PREFIX_LENGTH = 50;
const METRICS_PORT = { name: "metrics", containerPort: 8080 };
const SHARED_MEMORY = { name: "shared-mem", mountPath: "/dev/shm" };
const LOGS = { name: "ray-logs", mountPath: "/tmp/ray" };

/** The volumes of the features that are switched on, which any container may mount. */
function featureVolumes({ value }: ClusterSpec): string[] {
  const volumes = {
    "ray-token": value?.authOptions?.enableK8sTokenAuth,
    "ray-tls": value?.tlsOptions?.enabled,
    "gcs-storage": value?.gcsFaultToleranceOptions?.backend === "rocksdb",
  };
  return Object.entries(volumes).flatMap(([name, isOn]) => (isOn ? name : []));
}

/** The init container that waits for the head, with the Ray container's image, variables and mounts. */
function waiterFor({ image, imagePullPolicy, securityContext, env, volumeMounts }: Container): Container {
  const copied = Object.entries({ image, imagePullPolicy, securityContext, env, volumeMounts });
  const given = Object.fromEntries(copied.filter(([, value]) => value !== undefined));
  return { ...given, name: WAITER, resources: fixedResources("200m", "256Mi") };
}

function specOf(cluster: ClusterSpec, group: Group, isHead: boolean): Partial<PodSpec> {
  const { containers: [ray, ...others] = [], initContainers = [], volumes = [] } = podSpecOf(group).value ?? {};
  if (!ray) return {};
  const autoscaler = isHead && autoscales(cluster) ? [autoscalerOf(cluster)] : [];
  const wanted = [
    ...(group.get("rayStartParams").entry("plasma-directory").present ? [] : [SHARED_MEMORY]),
    ...(autoscaler.length > 0 || cluster.value?.historyServerOptions ? [LOGS] : []),
  ];
  const mounts = wanted.filter(({ mountPath }) => !ray.volumeMounts?.some((own) => own?.mountPath === mountPath));
  // The autoscaler or the collector gets the volume for logs even if the Ray container brings its own.
  const added = new Set([...mounts, ...wanted.filter((each) => each === LOGS)].map(({ name }) => name));
  const names = [...added, ...featureVolumes(cluster)].filter((name) => !volumes.some((own) => own?.name === name));
  const { ports = [], volumeMounts = [] } = ray;
  const hasMetrics = ports.some((port) => port?.name === METRICS_PORT.name);
  return {
    containers: [
      { ...ray, ports: hasMetrics ? ports : [...ports, METRICS_PORT], volumeMounts: [...volumeMounts, ...mounts] },
      ...others,
      ...autoscaler,
    ],
    volumes: [...volumes, ...names.map((name) => ({ name, emptyDir: {} }))],
    ...(!isHead && { initContainers: [...initContainers, waiterFor(ray)] }),
    ...(autoscales(cluster) && namesV2(cluster) && { restartPolicy: "Never" }),
  };
}

/** Where the fields of a container that KubeRay adds come from. */
function pathOfAdded(cluster: ClusterSpec, group: Group, [top, list, index, key, ...below]: Path): Path | undefined {
  const spec = podSpecOf(group);
  if (top !== "spec" || (list !== "containers" && list !== "initContainers")) return undefined;
  if (index === undefined || Number(index) < spec.get(list).items().length) return undefined;
  const name = list === "containers" ? autoscalerOf(cluster).name : WAITER;
  if (key === "name")
    return allContainers(spec)
      .find(({ value }) => value?.name === name)
      ?.get("name").path;
  const options = cluster.get("autoscalerOptions");
  const isCopied = name === WAITER || (key === "image" && !options.get("image").present);
  return [...(isCopied ? rayContainerOf(group) : options).path, ...(key === undefined ? [] : [key, ...below])];
}

function podOf(cluster: Field<RayCluster>, group: Group, count: number, groupName?: Field<string>): Child {
  const spec = cluster.get("spec");
  const type = groupName ? "worker" : "head";
  const prefix = [nameOfParent(cluster), ...(groupName ? [groupName.value] : [])].join("-");
  const labels = {
    "ray.io/is-ray-node": "yes",
    ...group.value?.labels,
    "ray.io/cluster": nameOfParent(cluster),
    "ray.io/node-type": type,
    [GROUP_LABEL]: groupName?.value ?? "headgroup",
  };
  function pathIn(path: Path): Path | undefined {
    const [top, key, label] = path;
    if (top !== "metadata") return pathOfAdded(spec, group, path);
    if (key === "name" || label === GROUP_LABEL) return groupName?.path;
    if (label === "ray.io/cluster") return ["metadata", "name"];
    const own = group.get("labels").entry(String(label));
    return key === "labels" && own.present ? own.path : undefined;
  }
  const pod = podFrom(cluster, group.get("template"), {
    count,
    role: groupName?.value ?? type,
    name: `${prefix.slice(0, MAX_PREFIX_LENGTH)}-${type}-xxxxx`.toLowerCase(),
    labels,
    spec: specOf(spec, group, !groupName),
    pathIn,
  });
  return { ...pod, onDemand: true };
}

function workerCount(group: RayClusterWorkerGroupSpecs = {}): number {
  const { suspend, replicas = 0, minReplicas = 0, maxReplicas = MAX_INT32, numOfHosts = 1 } = group;
  return suspend ? 0 : Math.max(minReplicas, Math.min(replicas, maxReplicas)) * numOfHosts;
}

export const headPodOf = (cluster: Field<RayCluster>) => podOf(cluster, headOf(cluster.get("spec")), 1);

export const workerPodOf = (cluster: Field<RayCluster>, group: Field<RayClusterWorkerGroupSpecs>) =>
  podOf(cluster, group, workerCount(group.value), group.get("groupName"));
