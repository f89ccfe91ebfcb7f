import { defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { dns1035LabelFault } from "../../../field/names.ts";
import { invalid, notOneOf, type Problem, quote } from "../../../field/problem.ts";
import { didYouMean } from "../../../field/suggest.ts";
import { own } from "../../../util/json.ts";
import { Job } from "../kinds.generated.ts";
import { webhookRule } from "../webhooks.ts";
import { type FlagTypes, readFlags } from "./flags.ts";
import { ON_CREATE, replicasOf, taskName, tasksOf } from "./parts.ts";
import { MAX_POD_NAME_LENGTH } from "./tasks.ts";

const PLUGINS: Readonly<Record<string, FlagTypes>> = {
  ssh: { "ssh-key-file-path": "text", "ssh-private-key": "text", "ssh-public-key": "text", "ssh-port": "integer" },
  env: {},
  svc: { "publish-not-ready-addresses": "boolean", "disable-network-policy": "boolean" },
  tensorflow: { ps: "text", worker: "text", chief: "text", evaluator: "text", port: "integer" },
  mpi: { master: "text", worker: "text", port: "integer" },
  pytorch: {
    master: "text",
    worker: "text",
    port: "integer",
    "wait-master-enabled": "boolean",
    "wait-master-timeout": "integer",
    "wait-master-image": "text",
  },
  hcclrank: { master: "text", worker: "text" },
  ray: {
    head: "text",
    headContainer: "text",
    worker: "text",
    workerContainer: "text",
    port: "integer",
    dashboardPort: "integer",
    clientPort: "integer",
  },
};

const pluginsOf = (job: Field<Job>) => job.get("spec").get("plugins");

/** A role's task has the role's name, unless the flag of that name says otherwise. */
function checkRole(job: Field<Job>, plugin: string, role: string, consequence = ""): Problem[] {
  const args = pluginsOf(job).entry(plugin);
  if (!args.value) return [];
  const name = readFlags(args.value, own(PLUGINS, plugin) ?? {}).values.get(role) ?? role;
  const tasks = tasksOf(job).map(taskName);
  if (tasks.includes(name)) return [];
  const help = didYouMean(name, tasks) ?? `name the task with \`--${role}=NAME\``;
  return [
    invalid(args, `the job has no task ${quote(name)} to be the ${role} of \`${plugin}\`${consequence}`, { help }),
  ];
}

const known = webhookRule({
  id: "volcano/job-plugins",
  upstream: { function: "validateJobCreate" },
  kind: Job,
  effect: "refused",
  operations: ON_CREATE,
  summary: "A job names only plugins that exist, and with `mpi` it has the master task.",
  *check(job) {
    for (const [name, args] of pluginsOf(job).entries()) {
      if (!own(PLUGINS, name)) yield notOneOf(args, name, Object.keys(PLUGINS));
    }
    yield* checkRole(job, "mpi", "master");
  },
});

const NO_RENDEZVOUS = ", so the pods are not told of each other";

const roles = defineRule({
  id: "volcano/job-plugin-task",
  kind: Job,
  effect: "harms",
  summary: "`ray` needs its head task, `pytorch` its master and `mpi` its worker.",
  when: ["spec.plugins.ray", "spec.plugins.pytorch", "spec.plugins.mpi"],
  check: (job) => [
    ...checkRole(job, "ray", "head", ", so no pod can be made"),
    ...checkRole(job, "pytorch", "master", NO_RENDEZVOUS),
    ...checkRole(job, "mpi", "worker", NO_RENDEZVOUS),
  ],
});

const ignoredArguments = defineRule({
  id: "volcano/job-plugin-argument",
  kind: Job,
  effect: "harms",
  summary: "A plugin ignores an unknown or malformed argument, and all that follow it.",
  when: ["spec.plugins.*[*]"],
  *check(job) {
    for (const [name, args] of pluginsOf(job).entries()) {
      const types = own(PLUGINS, name);
      const stop = types && readFlags(args.value ?? [], types).stop;
      if (!stop) continue;
      yield invalid(args.item(stop.index), `\`${name}\` ignores its arguments from here on: ${stop.why}`, {
        help: stop.help,
      });
    }
  },
});

const service = defineRule({
  id: "volcano/job-service-name",
  kind: Job,
  effect: "harms",
  summary: "With `svc`, the job's name can be a Service's, and the name of each pod a host name.",
  *check(job) {
    if (!pluginsOf(job).entry("svc").present) return;
    const field = job.get("metadata").get("name");
    const name = field.value ?? "";
    if (dns1035LabelFault(name)) {
      const help = "start the name with a letter, and use no dot";
      yield invalid(field, `\`svc\` cannot make a Service named ${quote(name)}, so the job gets no pods`, { help });
    }
    for (const [index, task] of tasksOf(job).entries()) {
      const fits = (number: number) => `${name}-${taskName(task)}-${number}`.length <= MAX_POD_NAME_LENGTH;
      const last = replicasOf(task) - 1;
      if (last < 0 || fits(last) || !fits(index)) continue;
      const message = `the host name of pod ${last} has more than ${MAX_POD_NAME_LENGTH} characters, so it will be refused`;
      yield invalid(task.get("name"), message, { help: "shorten the job's name or the task's" });
    }
  },
});

export const pluginRules = [known, roles, ignoredArguments, service];
