// What JobSet's webhook asks of a new set's names and replicated jobs.
import type { Rule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { checkName, dns1035LabelFault, domainPrefixedPathFault, labelValueFault } from "../../field/names.ts";
import { forbidden, invalid, type Problem, quote, tooLong } from "../../field/problem.ts";
import { didYouMean } from "../../field/suggest.ts";
import { MAX_INT32, optionalName } from "../kubernetes/checks.ts";
import { objectName } from "../operators/metadata.ts";
import { JobSet } from "./kinds.generated.ts";
import { jobSpecOf, jobsOf, lastJobName, replicasOf, subdomainOf } from "./parts.ts";

const MAX_MANAGER_LENGTH = 63;
/** Stands for the random end of a pod's name. */
const POD_SUFFIX = "xxxxx";

/** The webhook makes none of these checks on an update. */
export const createRule = (rule: Omit<Rule<JobSet>, "kind" | "effect" | "operations">): Rule<JobSet> => ({
  kind: JobSet,
  effect: "refused",
  operations: ["CREATE"],
  upstream: { function: "jobSetWebhook.ValidateCreate" },
  ...rule,
});

export function* checkJobReferences(set: Field<JobSet>, references: readonly Field<string>[]): Iterable<Problem> {
  const names = new Set(jobsOf(set).flatMap(({ value }) => value?.name ?? []));
  for (const reference of references) {
    const { value = "" } = reference;
    if (names.has(value)) continue;
    yield invalid(reference, `there is no replicated job ${quote(value)}`, { help: didYouMean(value, names) });
  }
}

const names = createRule({
  id: "jobset/names",
  summary: "The names of the Jobs and of their pods, which begin with the set's name, are DNS-1035 labels.",
  *check(set) {
    for (const job of jobsOf(set)) {
      yield* checkName(job.get("groupName"), dns1035LabelFault);
      if (!objectName(set).value || !job.get("name").present) continue;
      const { completionMode, completions } = jobSpecOf(job).value ?? {};
      const jobName = lastJobName(set, job);
      const isPod = !dns1035LabelFault(jobName) && completionMode === "Indexed" && completions !== undefined;
      const name = isPod ? `${jobName}-${completions - 1}-${POD_SUFFIX}` : jobName;
      const fault = dns1035LabelFault(name);
      if (!fault) continue;
      yield invalid(job.get("name"), `the ${isPod ? "pod" : "Job"} name ${quote(name)} ${fault}`, {
        help: "it is made of the JobSet's name and the replicated job's: change either",
      });
    }
  },
});

const podCount = createRule({
  id: "jobset/pod-count",
  summary: "A job's `replicas` times its `parallelism` fits in 32 bits.",
  *check(set) {
    for (const job of jobsOf(set)) {
      const pods = replicasOf(job) * (jobSpecOf(job).value?.parallelism ?? 1);
      if (pods <= MAX_INT32) continue;
      yield invalid(job, `\`replicas\` times \`parallelism\` is ${pods}, and ${MAX_INT32} is the most`);
    }
  },
});

const dependsOn = createRule({
  id: "jobset/depends-on",
  when: ["spec.replicatedJobs[*].dependsOn"],
  summary: "The first job has no `dependsOn`, and no job depends on a later one.",
  *check(set) {
    const listed = new Set<string>();
    for (const job of jobsOf(set)) {
      listed.add(job.value?.name ?? "");
      const dependencies = job.get("dependsOn");
      if (job.step === 0 && dependencies.present) {
        yield forbidden(dependencies, "the first replicated job cannot have `dependsOn`");
        continue;
      }
      for (const name of dependencies.items().map((dependency) => dependency.get("name"))) {
        if (name.value === undefined || listed.has(name.value)) continue;
        yield invalid(name, `no replicated job ${quote(name.value)} is listed before this one`, {
          help: didYouMean(name.value, listed),
        });
      }
    }
  },
});

const subdomain = createRule({
  id: "jobset/subdomain",
  when: ["spec.network.subdomain"],
  summary: "The subdomain is a DNS-1035 label, since it names a Service.",
  check: (set) => optionalName(set.get("spec").get("network").get("subdomain"), dns1035LabelFault),
});

const managedBy = createRule({
  id: "jobset/managed-by",
  when: ["spec.managedBy"],
  summary: "`managedBy` is a domain-prefixed path of 63 characters at most.",
  *check(set) {
    const manager = set.get("spec").get("managedBy");
    const length = manager.value?.length ?? 0;
    yield* checkName(manager, domainPrefixedPathFault);
    if (length > MAX_MANAGER_LENGTH) {
      yield tooLong(manager, `\`managedBy\` has ${length} characters, and ${MAX_MANAGER_LENGTH} is the most`);
    }
  },
});

const successTargets = createRule({
  id: "jobset/success-targets",
  when: ["spec.successPolicy.targetReplicatedJobs"],
  summary: "The success policy targets only the set's own replicated jobs.",
  check: (set) => checkJobReferences(set, set.get("spec").get("successPolicy").get("targetReplicatedJobs").items()),
});

function* checkIndex(index: Field<number | bigint>, count: number, counted: string): Iterable<Problem> {
  const { value = 0 } = index;
  if (value >= 0 && value < count) return;
  yield invalid(index, `the index is ${value}, but must be from 0 and below the job's ${count} ${counted}`);
}

const coordinator = createRule({
  id: "jobset/coordinator",
  when: ["spec.coordinator"],
  upstream: { function: "validateCoordinator" },
  summary: "The coordinator is a pod of an indexed job that gives `completions`, and its address is a label value.",
  *check(set) {
    const field = set.get("spec").get("coordinator");
    if (!field.value) return;
    const { replicatedJob, jobIndex = 0, podIndex = 0 } = field.value;
    const job = jobsOf(set).find(({ value }) => value?.name === replicatedJob);
    if (!job) return yield* checkJobReferences(set, [field.get("replicatedJob")]);
    const { completionMode, completions } = jobSpecOf(job).value ?? {};
    yield* checkIndex(field.get("jobIndex"), replicasOf(job), "replicas");
    if (completionMode === "Indexed" && completions !== undefined) {
      yield* checkIndex(field.get("podIndex"), completions, "completions");
    } else
      yield invalid(field, `the coordinator's job ${quote(replicatedJob)} must be indexed and give \`completions\``);
    const address = `${objectName(set).value}-${replicatedJob}-${jobIndex}-${podIndex}.${subdomainOf(set)}`;
    const fault = labelValueFault(address);
    if (!fault) return;
    yield invalid(field, `the coordinator's address ${quote(address)} becomes a label value, but ${fault}`, {
      help: "shorten the JobSet's name, or set a short `spec.network.subdomain`",
    });
  },
});

export const jobRules = [names, podCount, dependsOn, subdomain, managedBy, successTargets, coordinator];
