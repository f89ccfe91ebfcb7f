import type { Field } from "../../../field/field.ts";
import { dns1123LabelFault } from "../../../field/names.ts";
import { duplicate, forbidden, invalid, type Problem, quote, required } from "../../../field/problem.ts";
import {
  atMostItems,
  needed,
  neededName,
  neededOneOf,
  notAllowed,
  oneOf,
  oneOfIfPresent,
  optionalName,
  port,
  portNameFault,
  repeats,
  unique,
  uniqueBy,
} from "../checks.ts";
import type { Container, ContainerPort } from "../kinds.generated.ts";
import { isSidecar } from "./requests.ts";
import { inContainers, type PodCheck, type PodView } from "./view.ts";

export const PULL_POLICIES = ["Always", "IfNotPresent", "Never"];
const RESTART_POLICIES = ["Always", "OnFailure", "Never"];
const MESSAGE_POLICIES = ["File", "FallbackToLogsOnError"];
export const PROTOCOLS = ["TCP", "UDP", "SCTP"];

export const containers: PodCheck = {
  id: "kubernetes/containers",
  upstream: { function: "validateContainers" },
  effect: "refused",
  summary: "A pod has at least one container, and each has an image and a name of its own.",
  *check(pod) {
    if (pod.mainContainers.length === 0) yield required(pod.spec.get("containers"), "a pod needs a container");
    if (!pod.isPod || !pod.old) {
      yield* notAllowed(pod.spec.get("ephemeralContainers"), "in a manifest", "add one with `kubectl debug`");
    }
    const names = pod.containers.map((container) => container.get("name"));
    for (const name of names) yield* neededName(name, dns1123LabelFault);
    yield* unique(names, "container name");
    for (const container of pod.containers) {
      const image = container.get("image");
      yield* needed(image);
      if (pod.isPod && image.value !== image.value?.trim()) {
        yield invalid(image, `the image ${quote(image.value)} starts or ends with white space`);
      }
      yield* oneOf(container.get("imagePullPolicy"), PULL_POLICIES);
      yield* oneOf(container.get("terminationMessagePolicy"), MESSAGE_POLICIES);
    }
  },
};

const portsOf = (container: Field<Container>) => container.get("ports").items();

function checkHostPorts(together: readonly Field<ContainerPort>[]): Problem[] {
  const address = ({ value }: Field<ContainerPort>) =>
    value?.hostPort ? `${value.hostIP ?? ""}/${value.protocol}/${value.hostPort}` : undefined;
  return repeats(together, address).map((later) =>
    duplicate(later.get("hostPort"), `the host port ${later.value?.hostPort} is taken twice`),
  );
}

export const containerPorts: PodCheck = {
  id: "kubernetes/container-ports",
  upstream: { function: "validateContainerPorts" },
  effect: "refused",
  summary: "A container's ports are in range and well named, and no host port is taken twice.",
  when: inContainers("ports"),
  *check(pod) {
    for (const container of pod.containers) {
      for (const item of portsOf(container)) {
        yield* optionalName(item.get("name"), portNameFault);
        yield* needed(item.get("containerPort"));
        yield* port(item.get("containerPort"));
        if (item.value?.hostPort) yield* port(item.get("hostPort"));
        yield* oneOf(item.get("protocol"), PROTOCOLS);
      }
      yield* uniqueBy(container.get("ports"), (item) => item.get("name"), "port name");
    }
    if (!pod.containers.some(({ value }) => value?.ports?.some(({ hostPort }) => hostPort))) return;
    const mainPorts = pod.mainContainers.flatMap(portsOf);
    yield* checkHostPorts(mainPorts);
    for (const container of pod.initContainers) yield* checkHostPorts(portsOf(container));
    for (const item of pod.spec.value?.hostNetwork ? mainPorts : []) {
      const { hostPort, containerPort = 0 } = item.value ?? {};
      if (!hostPort || hostPort === containerPort) continue;
      yield invalid(item.get("hostPort"), `with \`hostNetwork\`, the host port must be ${containerPort} too`, {
        help: "remove `hostPort`",
      });
    }
  },
};

function* checkRestartRules(container: Field<Container>, pod: PodView): Iterable<Problem> {
  const rules = container.get("restartPolicyRules");
  yield* oneOfIfPresent(container.get("restartPolicy"), RESTART_POLICIES);
  if (!rules.value?.length) return;
  if (container.parent?.step === "initContainers") {
    // Without a policy, 1.34 does not look at an init container's rules.
    if (container.value?.restartPolicy === undefined && pod.release < 35) return;
    const restartsAll = pod.allows("RestartAllContainersOnContainerExits");
    if (isSidecar(container.value) && !restartsAll) return yield* notAllowed(rules, "on a sidecar");
  }
  yield* needed(container.get("restartPolicy"), "a container with `restartPolicyRules` needs a policy of its own");
  yield* atMostItems(rules, 20);
  const actions = pod.allows("RestartAllContainersOnContainerExits")
    ? ["Restart", "RestartAllContainers"]
    : ["Restart"];
  for (const rule of rules.items()) {
    const exitCodes = rule.get("exitCodes");
    yield* neededOneOf(rule.get("action"), actions);
    yield* exitCodes.present ? neededOneOf(exitCodes.get("operator"), ["In", "NotIn"]) : needed(exitCodes);
    yield* atMostItems(exitCodes.get("values"), 255);
  }
}

export const restartPolicies: PodCheck = {
  id: "kubernetes/restart-policy",
  upstream: { function: "validateRestartPolicy" },
  effect: "refused",
  summary: "The restart policies of a pod and of its containers are known ones.",
  *check(pod) {
    yield* oneOf(pod.spec.get("restartPolicy"), RESTART_POLICIES);
    for (const container of pod.containers) {
      const policy = container.get("restartPolicy");
      if (!policy.present && !container.value?.restartPolicyRules) continue;
      if (!pod.strict && pod.release >= 34) yield* checkRestartRules(container, pod);
      else if (container.parent?.step === "initContainers") yield* oneOfIfPresent(policy, ["Always"]);
      else if (policy.present) {
        yield (pod.strict ? invalid : forbidden)(policy, "only an init container can have a `restartPolicy`");
      }
    }
  },
};

const checkInitRestarts = ({ initContainers }: PodView) =>
  initContainers
    .flatMap((container) => (isSidecar(container.value) ? [] : container.get("resizePolicy").items()))
    .filter(({ value }) => value?.restartPolicy === "RestartContainer")
    .map((policy) =>
      invalid(policy.get("restartPolicy"), "an init container that is no sidecar cannot be restarted to resize it", {
        help: "use `NotRequired`",
      }),
    );

export const resizePolicies: PodCheck = {
  id: "kubernetes/resize-policy",
  upstream: { function: "validateResizePolicy" },
  effect: "refused",
  summary: "A resize policy names `cpu` or `memory` once, and restarts only a container that may restart.",
  when: inContainers("resizePolicy"),
  *check(pod) {
    if (pod.release >= 36 && !pod.strict && pod.spec.value?.restartPolicy !== "Never")
      yield* pod.ratcheted(checkInitRestarts);
    for (const container of pod.containers) {
      const policies = container.get("resizePolicy");
      if (pod.strict && container.parent?.step === "initContainers")
        yield* notAllowed(policies, "on an init container");
      yield* uniqueBy(policies, (policy) => policy.get("resourceName"), "resource");
      for (const policy of policies.items()) {
        const restart = policy.get("restartPolicy");
        yield* neededOneOf(policy.get("resourceName"), ["cpu", "memory"]);
        yield* neededOneOf(restart, ["NotRequired", "RestartContainer"]);
        if (restart.value === "RestartContainer" && pod.spec.value?.restartPolicy === "Never") {
          yield invalid(restart, "a pod with `restartPolicy: Never` cannot restart a container to resize it", {
            help: "use `NotRequired`",
          });
        }
      }
    }
  },
};
