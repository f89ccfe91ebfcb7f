// A clique's pod spec: the little that Grove checks, and what goes wrong when it makes pods from the rest.
import { defineRule } from "../../admission/rule.ts";
import { Field, itemsUnder } from "../../field/field.ts";
import { checkName } from "../../field/names.ts";
import { duplicate, forbidden, invalid, quote, withConsequence } from "../../field/problem.ts";
import { isSet, nameOf } from "../kubernetes/checks.ts";
import { allContainers } from "../kubernetes/pod/all-containers.ts";
import { strictVariableNameFault } from "../kubernetes/pod/environment.ts";
import { checkPodSpec } from "../kubernetes/pod/index.ts";
import { PodCliqueSet } from "./kinds.generated.ts";
import { type Clique, cliquesOf, groupedNames, inCliques, isBlank, partName, podSpecOf } from "./set.ts";
import { WAITING_VOLUMES, waitingCliques } from "./startup.ts";

const kind = PodCliqueSet;
const NO_PODS = "every pod of this clique will be refused";

/** Grove adds it to the pods of a clique that waits for another. */
const WAITING_CONTAINER = "grove-initc";

const VARIABLES = [
  "GROVE_PCS_NAME",
  "GROVE_PCS_INDEX",
  "GROVE_PCLQ_NAME",
  "GROVE_PCLQ_POD_INDEX",
  "GROVE_HEADLESS_SERVICE",
];
const MEMBER_VARIABLES = [...VARIABLES, "GROVE_PCSG_NAME", "GROVE_PCSG_INDEX", "GROVE_PCSG_TEMPLATE_NUM_PODS"];

const variableNamesOf = (clique: Clique) =>
  itemsUnder(allContainers(podSpecOf(clique)), "env").map((variable) => variable.get("name"));

const variableNames = defineRule({
  id: "grove/variable-name",
  kind,
  effect: "refused",
  summary: "A variable's name has the strict form that Kubernetes asked for before 1.32.",
  check: (set) =>
    cliquesOf(set)
      .flatMap(variableNamesOf)
      .flatMap((name) => checkName(name, strictVariableNameFault)),
});

const placement = defineRule({
  id: "grove/pod-placement",
  upstream: { function: "validatePodSpec" },
  kind,
  effect: "refused",
  operations: ["CREATE"],
  summary: "A new set leaves placement to its scheduler: no `nodeName`, no `topologySpreadConstraints`.",
  when: [...inCliques("spec.podSpec.nodeName"), ...inCliques("spec.podSpec.topologySpreadConstraints")],
  *check(set) {
    for (const podSpec of cliquesOf(set).map(podSpecOf)) {
      const [node, spread] = [podSpec.get("nodeName"), podSpec.get("topologySpreadConstraints")];
      if (!isBlank(node.value)) yield invalid(node, "a clique cannot set `nodeName`", { help: "use `nodeSelector`" });
      if (spread.present) yield invalid(spread, "a clique cannot set `topologySpreadConstraints`, not even to `[]`");
    }
  },
});

const refusedPods = defineRule({
  id: "grove/pods-refused",
  kind,
  effect: "harms",
  summary: "A clique's pod spec makes a valid Pod, with what Grove replaces and adds.",
  *check(set, { target }) {
    const waiting = new Set(waitingCliques(set).map(partName));
    for (const clique of cliquesOf(set)) {
      const podSpec = podSpecOf(clique);
      if (!podSpec.value) continue;
      const { hostname: _hostname, subdomain: _subdomain, schedulingGates: _gates, nodeName, ...kept } = podSpec.value;
      if (nodeName)
        yield forbidden(podSpec.get("nodeName"), `a pod that Grove gates cannot have a node yet, so ${NO_PODS}`);
      const made = new Field(kept, podSpec.parent, podSpec.step);
      const extraVolumes = waiting.has(partName(clique)) ? WAITING_VOLUMES : [];
      yield* withConsequence(checkPodSpec(made, { as: "pod", target, extraVolumes }), NO_PODS);
    }
  },
});

const reservedNames = defineRule({
  id: "grove/reserved-name",
  kind,
  effect: "harms",
  summary: "A clique that waits for another leaves Grove the names of the container and the volumes that it adds.",
  *check(set) {
    for (const clique of waitingCliques(set)) {
      const volumes = podSpecOf(clique).get("volumes").items();
      const names = [
        ...allContainers(podSpecOf(clique))
          .map((container) => container.get("name"))
          .filter(({ value }) => value === WAITING_CONTAINER),
        ...volumes.map((volume) => volume.get("name")).filter(({ value = "" }) => WAITING_VOLUMES.includes(value)),
      ];
      for (const name of names) {
        yield duplicate(name, `Grove adds its own ${quote(name.value)}, so ${NO_PODS}`, {
          help: "choose another name",
        });
      }
    }
  },
});

const overridden = defineRule({
  id: "grove/pod-field-overridden",
  kind,
  effect: "harms",
  summary: "Grove replaces a pod's `hostname`, `subdomain` and `schedulingGates`, and sets its own variables last.",
  *check(set) {
    const grouped = groupedNames(set);
    const advice = { help: "remove it" };
    for (const clique of cliquesOf(set)) {
      for (const key of ["hostname", "subdomain", "schedulingGates"] as const) {
        const field = podSpecOf(clique).get(key);
        if (isSet(field)) yield invalid(field, `Grove replaces ${nameOf(field)} in every pod`, advice);
      }
      const reserved = grouped.has(partName(clique)) ? MEMBER_VARIABLES : VARIABLES;
      for (const name of variableNamesOf(clique).filter(({ value = "" }) => reserved.includes(value))) {
        yield duplicate(name, `Grove sets ${quote(name.value)} too, after this value`, advice);
      }
    }
  },
});

const restartPolicy = defineRule({
  id: "grove/restart-policy",
  kind,
  effect: "harms",
  summary: "A `restartPolicy` other than `Always` reaches the pods, though Grove says that it is ignored.",
  *check(set) {
    for (const field of cliquesOf(set).map((clique) => podSpecOf(clique).get("restartPolicy"))) {
      if (field.value !== "Never" && field.value !== "OnFailure") continue;
      const message = `${quote(field.value)} does reach the pods, though Grove warns that it is ignored`;
      yield invalid(field, message, { help: "remove it: Grove expects pods that keep running" });
    }
  },
});

export const podRules = [variableNames, placement, refusedPods, reservedNames, overridden, restartPolicy];
