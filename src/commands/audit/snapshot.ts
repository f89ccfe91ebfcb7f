import type { Kind } from "../../admission/kind.ts";
import type { Coverage } from "../../admission/state.ts";
import type { Manifest } from "../../sources/source.ts";
import type { JsonObject } from "../../util/json.ts";

/** What results give as the file of a live cluster's objects. */
export const LIVE_SOURCE = "<cluster>";

/** A stored object; or, as a manifest that has only findings, something that could not be read. */
export interface Stored {
  readonly manifest: Manifest;
  /** The `apiVersion` and `kind` of what could not be read, as far as they are known. */
  readonly unread?: JsonObject | undefined;
}

/** What a cluster stores, in two passes. */
export interface Snapshot {
  /** The CRDs, and the objects that rules look up. Nothing else is kept. */
  readonly kept: readonly JsonObject[];
  /** The kinds of which `kept` is known to have all objects, or known not to. */
  readonly coverage?: ReadonlyMap<Kind, Coverage>;
  /** Of a live cluster. */
  readonly name?: string;
  /** The minor release of Kubernetes, where the cluster says it. */
  readonly release?: number | undefined;
  /** Every object, the kept ones too. Each is released once the next is asked for. */
  objects(onPassOver: () => void): AsyncIterable<Stored> | Iterable<Stored>;
}
