// What each framework of a runtime's `mlPolicy` asks of a job.

import { defineRule } from "../../admission/rule.ts";
import { asWarning, forbidden, invalid, quote } from "../../field/problem.ts";
import { podSpecOf } from "../jobset/parts.ts";
import { positive } from "../kubernetes/checks.ts";
import { allContainers } from "../kubernetes/pod/all-containers.ts";
import { FLUX_INSTALLER } from "./additions.ts";
import { TrainJob } from "./kinds.generated.ts";
import { findRuntime, LAUNCHER, NODE, RUNTIMES, runtimeRefOf, trainerOf } from "./parts.ts";
import { jobNamed, planRule } from "./plan.ts";

/** The bound is ours: the controller was seen to die on 2,000,000,000. */
const MAX_MPI_NODES = 100_000_000;

const RESERVED = [
  ["torch", /^PET_(NNODES|NPROC_PER_NODE|NODE_RANK|MASTER_ADDR|MASTER_PORT)$/],
  ["mpi", /^OMPI_MCA_(orte_default_hostfile|plm_rsh_args|orte_keep_fqdn_hostnames|orte_set_default_slots)$/],
  ["xgboost", /^DMLC_(TRACKER_URI|TRACKER_PORT|TASK_ID|NUM_WORKER)$/],
] as const;

const variables = planRule({
  id: "trainer/reserved-variable",
  effect: "refused",
  when: ["spec.trainer.env"],
  summary: "A job does not set the variables by which Trainer tells PyTorch, Open MPI or XGBoost about its nodes.",
  *check({ job, policy }) {
    for (const [framework, names] of RESERVED.filter(([key]) => policy?.[key])) {
      for (const variable of trainerOf(job)
        .get("env")
        .items()
        .filter(({ value }) => names.test(value?.name ?? ""))) {
        const message = `Trainer sets ${quote(variable.value?.name)} itself, in a runtime for \`${framework}\``;
        yield (framework === "xgboost" ? forbidden : invalid)(variable, message, { help: "remove it" });
      }
    }
  },
});

const injection = planRule({
  id: "trainer/env-injection",
  effect: "refused",
  upstream: { function: "validateEnvInjectionTargets" },
  summary: "Each target of a PyTorch runtime's `envInjection` is a container of one of its jobs.",
  *check(plan) {
    for (const target of plan.policy?.torch?.envInjection?.targets ?? []) {
      const job = jobNamed(plan, target?.jobName);
      const known = new Set(job && allContainers(podSpecOf(job)).map(({ value }) => value?.name));
      for (const name of target?.containerNames?.filter((each) => !known.has(each)) ?? []) {
        const lacking = `container ${quote(name)} in a job ${quote(target.jobName)}`;
        yield invalid(runtimeRefOf(plan.job), `the runtime has no ${lacking}, which its \`envInjection\` names`);
      }
    }
  },
});

const launcher = planRule({
  id: "trainer/mpi-launcher",
  effect: "refused",
  when: ["spec.trainer.numNodes"],
  upstream: { function: "MPI.Validate" },
  summary: "With `runLauncherAsNode`, two or more nodes need the runtime's jobs `launcher` and `node`.",
  *check(plan) {
    const nodes = trainerOf(plan.job).get("numNodes");
    if (!plan.policy?.mpi?.runLauncherAsNode || (nodes.value ?? 1) < 2) return;
    if (jobNamed(plan, LAUNCHER) && jobNamed(plan, NODE)) return;
    yield invalid(nodes, "more than one node needs a runtime with the jobs `launcher` and `node`");
  },
});

const hugeHostFile = defineRule({
  id: "trainer/huge-host-file",
  kind: TrainJob,
  effect: "crashes",
  when: ["spec.trainer.numNodes"],
  reads: RUNTIMES,
  upstream: { function: "MPI.buildHostFileConfigMap" },
  summary: "An MPI job has 100,000,000 nodes at most: the controller builds a line for each in memory.",
  *check(job, context) {
    const nodes = trainerOf(job).get("numNodes");
    if ((nodes.value ?? 1) <= MAX_MPI_NODES) return;
    const runtime = findRuntime(job, context);
    const message = `for MPI, Trainer's controller would build a host file of ${nodes.value} lines, and die with its webhook`;
    const problem = invalid(nodes, message, { help: `use ${MAX_MPI_NODES} at most` });
    if (!runtime) yield asWarning(problem);
    else if (runtime.value?.spec?.mlPolicy?.mpi) yield problem;
  },
});

const flux = planRule({
  id: "trainer/flux",
  effect: "refused",
  upstream: { function: "Flux.Validate" },
  summary: "A Flux job runs a process on each node, and its runtime has no init container `flux-installer`.",
  *check(plan) {
    if (!plan.policy?.flux) return;
    yield* positive(trainerOf(plan.job).get("numProcPerNode"));
    const node = jobNamed(plan, NODE);
    if (!node || !podSpecOf(node).value?.initContainers?.some((each) => each?.name === FLUX_INSTALLER)) return;
    yield invalid(
      runtimeRefOf(plan.job),
      `the runtime has an init container \`${FLUX_INSTALLER}\`, which Trainer adds itself`,
    );
  },
});

export const frameworkRules = [variables, injection, launcher, hugeHostFile, flux];
