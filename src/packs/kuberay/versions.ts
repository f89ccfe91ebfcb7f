import type { Conversion } from "../../admission/pack.ts";
import { resolveFrom } from "../../admission/served.ts";
import { invalid, quote, required } from "../../field/problem.ts";
import { openTable } from "../../schema/table.ts";
import { clone } from "../../util/json.ts";
import { NONE, type Problems } from "../kubernetes/checks.ts";
import { RayCluster, RayJob, RayService } from "./kinds.generated.ts";
import type { ClusterSpec } from "./parts.ts";

export const resolve = resolveFrom(openTable("kuberay"), [RayCluster.group]);

/** `v1alpha1` has fewer fields than `v1`, and no others. */
export const conversions = [RayCluster, RayJob, RayService].map(
  (hub): Conversion => ({
    hub,
    convert: (object, version) =>
      ["v1", "v1alpha1"].includes(version) ? { ...clone(object), apiVersion: `${hub.group}/${version}` } : undefined,
    pathIn: (_sent, path) => path,
  }),
);

/** The cluster's `rayVersion` is 2.`minor` or later. It may have a `v` before it, and anything after its numbers. */
export function needsRay(spec: ClusterSpec, minor: number, feature: string): Problems {
  const field = spec.get("rayVersion");
  const need = `${feature} needs Ray 2.${minor}.0 or later`;
  if (!field.value) return [required(field, `${need}, and \`rayVersion\` is not given`)];
  const [major = 0, given = 0] = /^\s*v?(0|[1-9]\d*)\.(\d+)/.exec(field.value)?.slice(1).map(Number) ?? [];
  if (major > 2 || (major === 2 && given >= minor)) return NONE;
  return [invalid(field, `${need}, and \`rayVersion\` is ${quote(field.value)}`)];
}
