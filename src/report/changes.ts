import type { JsonObject } from "../util/json.ts";
import type { Result } from "./result.ts";

/** An object that a change creates, edits or takes out. It has not been through admission. */
export interface ObjectChange extends Pick<Result, "kind" | "namespace" | "name"> {
  /** The id of its source: a file, or a root. */
  readonly source: string;
  readonly before: JsonObject | undefined;
  readonly after: JsonObject | undefined;
  /** Whether the cluster loses an object that is taken out. */
  readonly isPruned: boolean;
}

export interface ClusterChanges {
  readonly cluster: string | undefined;
  readonly objects: readonly ObjectChange[];
}
