// What the API server admits with a warning.

import { type Field, itemsUnder } from "../../../field/field.ts";
import { duplicate, invalid, type Problem, quote, required } from "../../../field/problem.ts";
import { Suggestion } from "../../../field/suggest.ts";
import { NONE, needed, type Problems, repeats, uniqueBy } from "../checks.ts";
import type { ContainerPort, Volume } from "../kinds.generated.ts";
import { ambiguousAddress } from "../network/addresses.ts";
import { checkNodeLabelValues, podAffinityTerms, preferredNodeTerms } from "./affinity.ts";
import { pathsOf, projectedPaths } from "./file-volumes.ts";
import { inContainers, type PodCheck } from "./view.ts";

export const repeatedVariables: PodCheck = {
  id: "kubernetes/repeated-variable",
  effect: "harms",
  summary: "An environment variable that is set twice hides its first value.",
  when: inContainers("env"),
  *check(pod) {
    for (const container of pod.containers) {
      for (const variable of repeats(container.get("env").items(), ({ value }) => value?.name)) {
        const { name, value } = variable.value ?? {};
        if (value?.includes(`$(${name})`) && value !== `$(${name})`) continue;
        yield duplicate(variable, `the variable ${quote(name)} is set again, which hides its earlier value`, {
          help: "keep one: `kubectl apply` may drop both when one is removed later",
        });
      }
    }
  },
};

/** One port may well be published on several of the host's ports, or addresses. */
function publishedApart(one: ContainerPort, other: ContainerPort): boolean {
  if (!one.hostPort || !other.hostPort) return false;
  return one.hostPort !== other.hostPort || Boolean(one.hostIP && other.hostIP && one.hostIP !== other.hostIP);
}

function* checkRepeatedPorts(ports: readonly Field<ContainerPort>[]): Iterable<Problem> {
  const byNumber = new Map<string, ContainerPort>();
  const byName = new Map<string, Field<ContainerPort>>();
  for (const port of ports) {
    const { name, containerPort, protocol } = port.value ?? {};
    const number = `${containerPort}/${protocol}`;
    const earlier = byNumber.get(number);
    if (earlier && !publishedApart(earlier, port.value ?? {}))
      yield duplicate(port, `the pod declares port ${number} twice`);
    if (containerPort && port.value) byNumber.set(number, port.value);
    if (!name) continue;
    const namesake = byName.get(name) ?? port;
    byName.set(name, namesake);
    // Within one container, it is an error.
    if (namesake.parent === port.parent) continue;
    yield duplicate(
      port,
      `another container has a port named ${quote(name)}, and a Service will find only one of them`,
    );
  }
}

export const repeatedPorts: PodCheck = {
  id: "kubernetes/ambiguous-port",
  effect: "harms",
  summary: "The containers of a pod should declare each port and port name once, and `hostIP` only with `hostPort`.",
  when: inContainers("ports"),
  *check({ initContainers, mainContainers }) {
    const ports = itemsUnder([...initContainers, ...mainContainers], "ports");
    if (ports.length > 1) yield* checkRepeatedPorts(ports);
    for (const port of ports) {
      if (port.value?.hostIP && !port.value.hostPort)
        yield invalid(port.get("hostIP"), "`hostIP` does nothing without `hostPort`");
    }
  },
};

export const repeatedEntries: PodCheck = {
  id: "kubernetes/repeated-pod-entry",
  effect: "harms",
  summary: "Each image pull secret and each host alias should be named, and listed once.",
  when: ["spec.hostAliases", "spec.imagePullSecrets"],
  *check({ spec }) {
    yield* uniqueBy(spec.get("hostAliases"), (alias) => alias.get("ip"), "address");
    yield* uniqueBy(spec.get("imagePullSecrets"), (secret) => secret.get("name"), "image pull secret");
    for (const secret of spec.get("imagePullSecrets").items()) yield* needed(secret.get("name"));
  },
};

/** `512m` is half a byte. */
export function checkWholeBytes(amount: Field<string | number | bigint>): Problems {
  const quantity = amount.quantity();
  if (quantity === undefined || quantity.isWhole) return NONE;
  const digits = /^(\d{1,6})m$/.exec(String(quantity))?.[1];
  const help = digits
    ? new Suggestion(`${digits}m`, `${digits}Mi`, `\`m\` means thousandths: did you mean \`${digits}Mi\`?`)
    : "use a whole number of a smaller unit";
  return [invalid(amount, `${quantity} is not a whole number of bytes`, { help })];
}

export const fractionalBytes: PodCheck = {
  id: "kubernetes/fractional-bytes",
  effect: "harms",
  summary: "An amount of memory or storage should be a whole number of bytes: `512m` is half a byte.",
  *check({ spec, containers, volumes }) {
    const lists = [spec.get("overhead")];
    for (const holder of [spec.get("resources"), ...containers.map((container) => container.get("resources"))]) {
      lists.push(holder.get("limits"), holder.get("requests"));
    }
    for (const list of lists) {
      if (list.value?.memory) yield* checkWholeBytes(list.entry("memory"));
      if (list.value?.["ephemeral-storage"]) yield* checkWholeBytes(list.entry("ephemeral-storage"));
    }
    for (const volume of volumes) {
      if (!volume.value?.ephemeral) continue;
      const resources = volume.get("ephemeral").get("volumeClaimTemplate").get("spec").get("resources");
      yield* checkWholeBytes(resources.get("requests").entry("storage"));
    }
  },
};

export const emptySelectors: PodCheck = {
  id: "kubernetes/term-selects-nothing",
  effect: "harms",
  summary: "A spread constraint or an affinity term with no label selector, or an impossible value, matches nothing.",
  when: ["spec.affinity", "spec.topologySpreadConstraints"],
  *check({ spec }) {
    for (const term of [...spec.get("topologySpreadConstraints").items(), ...podAffinityTerms(spec)]) {
      if (!term.value || term.value.labelSelector) continue;
      yield required({ path: [...term.path, "labelSelector"] }, "with no `labelSelector`, this matches no pod", {
        help: "select the pods that it is about, usually by this pod's own labels",
      });
    }
    yield* checkNodeLabelValues(preferredNodeTerms(spec));
  },
};

/** Sorted so, a folder comes just before what is in it. */
function* checkOverlaps(paths: readonly Field<string>[]): Iterable<Problem> {
  if (paths.length < 2) return;
  const keyed = paths.flatMap((path) => (path.value ? [{ path, key: `${path.value.replace(/\/$/, "")}/` }] : []));
  keyed.sort((left, right) => Number(left.key > right.key) - Number(left.key < right.key));
  let outer: (typeof keyed)[number] | undefined;
  for (const entry of keyed) {
    if (!outer || !entry.key.startsWith(outer.key)) outer = entry;
    else yield duplicate(entry.path, `the path ${quote(entry.path.value)} overlaps ${quote(outer.path.value)}`);
  }
}

function filesOf(volume: Field<Volume>): Field<string>[] {
  const { secret, configMap, downwardAPI } = volume.value ?? {};
  if (secret) return pathsOf(volume.get("secret").get("items"));
  if (configMap) return pathsOf(volume.get("configMap").get("items"));
  if (downwardAPI) return pathsOf(volume.get("downwardAPI").get("items"));
  const sources = volume.get("projected").get("sources").items();
  return sources.flatMap((source) => [...projectedPaths(source), source.get("serviceAccountToken").get("path")]);
}

export const overlappingFiles: PodCheck = {
  id: "kubernetes/overlapping-volume-files",
  effect: "harms",
  summary: "Two files of one volume should not have the same path, nor one lie below the other.",
  when: ["spec.volumes[*].projected", "spec.volumes[*].*.items"],
  *check(pod) {
    for (const volume of pod.volumes) yield* checkOverlaps(filesOf(volume));
  },
};

export const ambiguousValues: PodCheck = {
  id: "kubernetes/ambiguous-pod-value",
  effect: "harms",
  summary: "A negative grace period, and an address in an unusual spelling, may not be read as they are written.",
  *check({ spec }) {
    const { terminationGracePeriodSeconds = 0 } = spec.value ?? {};
    if (terminationGracePeriodSeconds < 0) {
      yield invalid(spec.get("terminationGracePeriodSeconds"), "a negative grace period counts as 1 second");
    }
    const aliases = spec.get("hostAliases").items();
    const addresses = [...spec.get("dnsConfig").get("nameservers").items(), ...aliases.map((one) => one.get("ip"))];
    for (const address of addresses) yield* ambiguousAddress(address);
  },
};

export const emptyProjections: PodCheck = {
  id: "kubernetes/empty-projection",
  effect: "harms",
  summary: "A source of a `projected` volume should name something to project, as the API server warns from 1.32.",
  when: ["spec.volumes[*].projected"],
  check: ({ volumes, release }) =>
    (release < 32 ? [] : volumes)
      .flatMap((volume) => volume.get("projected").get("sources").items())
      .filter(({ value = {} }) => Object.keys(value).length === 0)
      .map((source) => invalid(source, "this source of the volume is empty, and projects nothing")),
};
