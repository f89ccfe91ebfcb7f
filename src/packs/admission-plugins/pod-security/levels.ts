// What a namespace's labels ask of its pods.
import type { Target } from "../../../admission/rule.ts";
import { own } from "../../../util/json.ts";
import { releaseOf } from "../../kubernetes/gates.ts";
import type { Namespace } from "../../kubernetes/kinds.generated.ts";

export const PREFIX = "pod-security.kubernetes.io/";

/** A level that forbids something, as one minor release defines it. */
export interface Standard {
  readonly level: "baseline" | "restricted";
  readonly version: number;
  /** Its label names a later release than the cluster's, which it is taken for. */
  readonly isCapped: boolean;
}

export const labelOf = (namespace: Namespace | undefined, name: string) =>
  own(namespace?.metadata?.labels, PREFIX + name);

/** `undefined` for `privileged`, and for a misspelt level, which the Namespace is refused for. */
function standardOf(level: string | undefined, version: string | undefined, target: Target): Standard | undefined {
  if (level !== "baseline" && level !== "restricted") return undefined;
  const minor = /^v1\.(0|[1-9]\d*)$/.exec(version ?? "")?.[1];
  return {
    level,
    version: Math.min(Number(minor ?? Number.POSITIVE_INFINITY), releaseOf(target)),
    isCapped: Number(minor) > releaseOf(target),
  };
}

export const enforcedIn = (namespace: Namespace | undefined, target: Target) =>
  standardOf(labelOf(namespace, "enforce"), labelOf(namespace, "enforce-version"), target);

/** Without a level of its own, warn takes enforce's, and then its version too unless it has one. */
export function warnedIn(namespace: Namespace | undefined, target: Target): Standard | undefined {
  const mode = labelOf(namespace, "warn") === undefined ? "enforce" : "warn";
  const version = labelOf(namespace, "warn-version") ?? labelOf(namespace, `${mode}-version`);
  return standardOf(labelOf(namespace, mode), version, target);
}

export const nameOf = ({ level, version }: Standard, target: Target) =>
  `Pod Security \`${level}\`${version < releaseOf(target) ? ` of v1.${version}` : ""}`;
