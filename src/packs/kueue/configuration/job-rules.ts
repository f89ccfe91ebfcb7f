// The sections that say which jobs Kueue manages, and where.
import type { Field } from "../../../field/field.ts";
import { checkSelector, selects } from "../../../field/labels.ts";
import { labelValueFault } from "../../../field/names.ts";
import { asWarning, duplicate, invalid, notOneOf, notSupported, type Problem, quote } from "../../../field/problem.ts";
import { needed, neededOneOf, notAllowed, optionalName, positive, unique } from "../../kubernetes/checks.ts";
import { NAMESPACE_NAME } from "../namespaces.ts";
import { nameTheRelease, type Release } from "../version.ts";
import type { Configuration } from "./kind.ts";
import { FRAMEWORKS } from "./names.ts";
import { configurationRule, notNegativeDuration } from "./rule.ts";
import { systemNamespaces } from "./settings.ts";
import type { AccessProvider } from "./shape.ts";

/** The first minor release of 0.x that has each of the frameworks that came after v0.5. */
const ADDED: Readonly<Record<string, number>> = {
  "ray.io/raycluster": 6,
  deployment: 9,
  statefulset: 9,
  "leaderworkerset.x-k8s.io/leaderworkerset": 11,
  "workload.codeflare.dev/appwrapper": 11,
  "kubeflow.org/jaxjob": 12,
  "trainer.kubeflow.org/trainjob": 14,
  "ray.io/rayservice": 17,
  "sparkoperator.k8s.io/sparkapplication": 17,
};
const MXJOB = { name: "kubeflow.org/mxjob", goneIn: 11 };
const INCREMENTAL = "kueue.x-k8s.io/multikueue-dispatcher-incremental";

/** The version in which a framework handles its kind, where that is not `v1`. */
const OTHER_VERSIONS: Readonly<Record<string, string>> = {
  JobSet: "v1alpha2",
  MPIJob: "v2beta1",
  TrainJob: "v1alpha1",
  AppWrapper: "v1beta2",
  SparkApplication: "v1beta2",
};

function checkFramework(framework: Field<string>, release: Release): Problem[] {
  const name = framework.value ?? "";
  const lacking = (help: string) => [notSupported(framework, `${release} has no framework ${quote(name)}`, { help })];
  if (name === MXJOB.name) {
    return release.minor < MXJOB.goneIn ? [] : lacking(`it went in v0.${MXJOB.goneIn}${nameTheRelease(release)}`);
  }
  if (FRAMEWORKS.has(name)) return (ADDED[name] ?? 0) > release.minor ? lacking(`it came with v0.${ADDED[name]}`) : [];
  const problem = notOneOf(framework, name, [...FRAMEWORKS.keys()]);
  return [release.isUnread && !problem.help ? asWarning(problem) : problem];
}

/** Kinds written as `Kind.version.group`. None may be one that a listed framework, other than `except`, handles. */
function* checkKinds(kinds: readonly Field<string>[], config: Field<Configuration>, except = ""): Iterable<Problem> {
  const listed = config.value?.integrations?.frameworks?.filter((name) => name !== except) ?? [];
  for (const field of kinds) {
    const [kind, version, ...group] = (field.value ?? "").split(".");
    const builtIn = listed.find((name) => FRAMEWORKS.get(name)?.manages === `${group.join(".")}/${kind}`);
    if (group.length === 0) {
      yield invalid(field, `${quote(field.value ?? "")} is not a kind with its version and group`, {
        help: "write it as `Kind.v1.example.com`",
      });
    } else if (builtIn) {
      // Only the version that the framework uses counts as the same kind.
      const problem = duplicate(field, `the framework ${quote(builtIn)} handles ${kind} already`);
      yield version === (OTHER_VERSIONS[kind ?? ""] ?? "v1") ? problem : asWarning(problem);
    }
  }
  yield* unique(kinds, "kind");
}

const frameworks = configurationRule({
  id: "kueue/config-frameworks",
  when: ["integrations"],
  summary: "The manager does not start with a framework that it does not know, or one that is listed twice.",
  *check(config, { release }) {
    const listed = config.get("integrations").get("frameworks").items();
    for (const framework of listed) yield* checkFramework(framework, release);
    if (!release.isAtLeast("0.7")) return;
    yield* unique(listed, "framework");
    yield* checkKinds(config.get("integrations").get("externalFrameworks").items(), config);
  },
});

const namespaces = configurationRule({
  id: "kueue/config-namespaces",
  when: ["managedJobsNamespaceSelector"],
  since: "0.10",
  summary: "`managedJobsNamespaceSelector` must be valid, and select neither `kube-system` nor Kueue's own namespace.",
  *check(config) {
    const field = config.get("managedJobsNamespaceSelector");
    const selector = field.value;
    if (!selector) return;
    const faults = [...checkSelector(field)];
    if (faults.length > 0) return yield* faults;
    const selected = systemNamespaces(config.value).find((name) => selects(selector, { [NAMESPACE_NAME]: name }));
    if (selected === undefined) return;
    yield invalid(field, `the manager does not start while this selector takes in the namespace ${quote(selected)}`, {
      help: `add an expression that leaves it out: \`${NAMESPACE_NAME}\` with the operator \`NotIn\``,
    });
  },
});

function* checkProvider(provider: Field<AccessProvider>): Iterable<Problem> {
  const exec = provider.get("execConfig");
  const names = exec
    .get("env")
    .items()
    .map((variable) => variable.get("name"));
  for (const field of [provider.get("name"), exec.get("command"), exec.get("apiVersion"), ...names])
    yield* needed(field);
  yield* neededOneOf(exec.get("interactiveMode"), ["Never", "IfAvailable", "Always"]);
}

const multiKueue = configurationRule({
  id: "kueue/config-multikueue",
  when: ["multiKueue"],
  since: "0.7",
  summary: "`multiKueue` has no negative interval, a label value as its origin, and complete providers and kinds.",
  *check(config) {
    const section = config.get("multiKueue");
    yield* notNegativeDuration(section.get("gcInterval"));
    yield* notNegativeDuration(section.get("workerLostTimeout"));
    yield* optionalName(section.get("origin"), labelValueFault);
    const kinds = section
      .get("externalFrameworks")
      .items()
      .map((framework) => framework.get("name"));
    yield* checkKinds(kinds, config, "deployment");
    const profile = section.get("clusterProfile");
    const [current, former] = [profile.get("accessProviders"), profile.get("credentialsProviders")];
    if (current.value?.length) yield* notAllowed(former, "together with `accessProviders`");
    for (const provider of (current.value?.length ? current : former).items()) yield* checkProvider(provider);
    const incremental = section.get("incrementalDispatcherConfig");
    if (section.value?.dispatcherName !== INCREMENTAL) {
      yield* notAllowed(incremental, "with this dispatcher", `set \`dispatcherName: ${INCREMENTAL}\``);
    }
    yield* positive(incremental.get("stepSize"));
  },
});

export const jobRules = [frameworks, namespaces, multiKueue];
