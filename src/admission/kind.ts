import type { KindId } from "../schema/definition.ts";
import type { JsonObject } from "../util/json.ts";

/** One version of a kind, and the type that rules see its objects as. */
export interface Kind<out T = unknown> extends KindId {
  /** Never set: it only carries `T`. */
  readonly shape?: T;
}

export function defineKind<T>(apiVersion: string, kind: string): Kind<T> {
  const slash = apiVersion.indexOf("/");
  return { group: slash < 0 ? "" : apiVersion.slice(0, slash), version: apiVersion.slice(slash + 1), kind };
}

/** For a hook that runs on every kind, and sees each in the version in which it was sent. */
export const ANY_KIND = defineKind<JsonObject>("*/*", "*");

export function kindOf({ apiVersion, kind }: JsonObject): KindId {
  return defineKind(typeof apiVersion === "string" ? apiVersion : "", typeof kind === "string" ? kind : "");
}

/** Names a kind in all of its versions. */
export const groupKind = ({ group, kind }: Omit<KindId, "version">) => `${group}/${kind}`;
