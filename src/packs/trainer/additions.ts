// What Trainer lays over a patched runtime: the job's own fields, and what its framework needs.
import type { Path } from "../../field/path.ts";
import { jobSpecOf, type ReplicatedJob } from "../jobset/parts.ts";
import type { Container, JobSpec, PodSpec } from "../kubernetes/kinds.generated.ts";
import type { Layer } from "./layers.ts";
import { INITIALIZERS, LAUNCHER, NODE, runtimeRefOf, stepOf, TRAINER, trainerOf } from "./parts.ts";
import { containerNamed, jobNamed, type Plan } from "./plan.ts";

/** The steps from a JobSet's spec to a field of a container. */
const CONTAINER_DEPTH = ["replicatedJobs", 0, "template", "spec", "template", "spec", "containers", 0].length;

const MPI_VOLUMES = { [NODE]: ["mpi-ssh-auth"], [LAUNCHER]: ["mpi-ssh-auth", "mpi-hostfile"] };
const FLUX_VOLUMES = ["flux-install", "spack-install", "shared-memory", "flux-curve"];
export const FLUX_INSTALLER = "flux-installer";

const onJob = (job: ReplicatedJob, spec: JobSpec, pathIn: Layer["pathIn"]): Layer => ({
  spec: { replicatedJobs: [{ name: job.value?.name ?? "", template: { spec } }] },
  upserts: true,
  pathIn,
});

/** `pathIn` gets the path within the container. */
function onContainer(job: ReplicatedJob, container: Container, pathIn: (path: Path) => Path): Layer[] {
  if (!containerNamed(job, container.name ?? "")) return [];
  return [
    onJob(job, { template: { spec: { containers: [container] } } }, (path) => pathIn(path.slice(CONTAINER_DEPTH))),
  ];
}

/** The replicated job whose size `numNodes` sets, and that size. */
export function nodesOf(plan: Plan): { job: ReplicatedJob; count: number } | undefined {
  const { numNodes } = trainerOf(plan.job).value ?? {};
  const mpi = plan.policy?.mpi;
  const job = mpi ? jobNamed(plan, NODE) : plan.jobs.find((each) => stepOf(each) === TRAINER);
  if (!job || numNodes === undefined) return undefined;
  return { job, count: mpi?.runLauncherAsNode ? Math.max(numNodes - 1, 1) : numNodes };
}

const sizeOf = (count = 1) => ({ parallelism: count, completions: count });

function sizes(plan: Plan): Layer[] {
  const replicatedJobs = plan.jobs.map((job) => {
    const count = plan.policy && stepOf(job) === TRAINER ? plan.policy.numNodes : jobSpecOf(job).value?.parallelism;
    return { name: job.value?.name ?? "", template: { spec: sizeOf(count) } };
  });
  const ofRuntime = { spec: { replicatedJobs }, pathIn: () => runtimeRefOf(plan.job).path };
  const nodes = nodesOf(plan);
  if (!nodes) return [ofRuntime];
  return [ofRuntime, onJob(nodes.job, sizeOf(nodes.count), () => trainerOf(plan.job).get("numNodes").path)];
}

function* trainers(plan: Plan): Iterable<Layer> {
  const trainer = trainerOf(plan.job);
  const { image, command, args, env, resourcesPerNode } = trainer.value ?? {};
  const pathIn = ([key = "", ...below]: Path) => [
    ...trainer.path,
    key === "resources" ? "resourcesPerNode" : key,
    ...below,
  ];
  for (const job of plan.jobs) {
    const isStep = stepOf(job) === TRAINER;
    if (!isStep && !(plan.policy?.mpi?.runLauncherAsNode && job.value?.name === NODE)) continue;
    // An absent image is written out, since the job is the place to give one.
    const program = {
      image: image ?? containerNamed(job, NODE)?.image ?? "",
      ...(command && { command }),
      ...(args && { args }),
    };
    const resources = plan.policy && resourcesPerNode;
    const container = { name: NODE, ...(isStep && program), ...(env && { env }), ...(resources && { resources }) };
    yield* onContainer(job, container, pathIn);
  }
}

function* initializers(plan: Plan): Iterable<Layer> {
  for (const [key, name] of INITIALIZERS) {
    const given = plan.job.get("spec").get("initializer").get(key);
    if (!given.value) continue;
    const { env = [], storageUri, secretRef } = given.value;
    const container = {
      name,
      env: storageUri === undefined ? env : [...env, { name: "STORAGE_URI", value: storageUri }],
      ...(secretRef && { envFrom: [{ secretRef }] }),
    };
    const pathIn = (path: Path) => [...given.path, ...(path[0] === "envFrom" ? path.slice(2) : path)];
    for (const job of plan.jobs.filter((each) => stepOf(each) === name)) yield* onContainer(job, container, pathIn);
  }
}

/** The volumes stand for Secrets and ConfigMaps that Trainer makes. Only their names matter to the runtime's mounts. */
function* frameworks(plan: Plan): Iterable<Layer> {
  const added = (name: string, volumes: readonly string[], more: PodSpec = {}) => {
    const job = jobNamed(plan, name);
    const spec = { ...more, volumes: volumes.map((volume) => ({ name: volume, emptyDir: {} })) };
    return job ? [onJob(job, { template: { spec } }, () => runtimeRefOf(plan.job).path)] : [];
  };
  if (plan.policy?.mpi) for (const [name, volumes] of Object.entries(MPI_VOLUMES)) yield* added(name, volumes);
  if (plan.policy?.flux) {
    const installer = { name: FLUX_INSTALLER, image: "ghcr.io/converged-computing/flux-view-ubuntu:tag-jammy" };
    yield* added(NODE, FLUX_VOLUMES, { initContainers: [installer] });
  }
}

export const additionsTo = (plan: Plan): Layer[] => [
  ...sizes(plan),
  ...trainers(plan),
  ...initializers(plan),
  ...frameworks(plan),
];
