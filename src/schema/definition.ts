import type { Caveat } from "../field/caveat.ts";
import type { NameValidator } from "../field/names.ts";
import type { Path } from "../field/path.ts";
import type { Finding } from "../field/problem.ts";
import type { RuleInfo } from "../field/rule-info.ts";
import type { JsonObject } from "../util/json.ts";
import type { Schema } from "./schema.ts";

export interface KindId {
  /** Empty for the core group. */
  readonly group: string;
  readonly version: string;
  readonly kind: string;
}

export const apiVersionOf = ({ group, version }: KindId) => (group === "" ? version : `${group}/${version}`);

export interface ScalePaths {
  readonly specReplicasPath?: string;
  readonly statusReplicasPath?: string;
  readonly labelSelectorPath?: string;
}

/**
 * How well a release's fields are known, if not in full. If `partly`, an unknown field that resembles no known one is
 * a warning. If `not`, any is, unless only its case is wrong.
 */
export type Known = "partly" | "not";

/** All that the API server knows about one version of one kind, apart from its hand-written rules. */
export interface KindDefinition extends KindId {
  /**
   * A `built-in` kind is decoded into Go structures, and its schema gives only names and types. A `custom`
   * one is pruned, defaulted and validated by its schema. So is a `configuration`, which an operator reads
   * from a file: it has no metadata, and is never an update.
   */
  readonly style: "built-in" | "custom" | "configuration";
  readonly schema: Schema;
  /** Judges what `schema` cannot say, for a kind that is known only by an ordinary JSON Schema. */
  readonly check?: ((object: JsonObject, old: JsonObject | undefined) => Finding[]) | undefined;
  readonly namespaced: boolean;
  readonly plural?: string | undefined;
  /** A subdomain, unless given. */
  readonly nameForm?: NameValidator | undefined;
  /** `status` is then ignored on create, and keeps its stored value on update. */
  readonly statusSubresource?: boolean | undefined;
  readonly scale?: ScalePaths | undefined;
  /** Objects are stored in another version, and only `apiVersion` tells the two apart. */
  readonly isAlias?: boolean | undefined;
  /** The release whose fields exist. If it is only `assumed`, a newer release's field is a warning. */
  readonly release?: { readonly minor: number; readonly assumed: boolean; readonly known?: Known } | undefined;
  /** Reports a manifest that is too large for client-side apply, where the kind has a rule of its own for that. */
  readonly sizeRule?: RuleInfo | undefined;
  /** No value at or below these paths is ever printed. */
  readonly secretPaths?: readonly Path[] | undefined;
  /** Of the CRD that a pack's table was made from, so that `--live` can tell that release. */
  readonly crdDigest?: string | undefined;
  /** It judges only what all kinds share, so an object in which it finds no error is still skipped. */
  readonly isStandIn?: boolean | undefined;
  /** Why what this definition refuses may be admitted, given all that was found about the object. */
  readonly caveats?: ((findings: readonly Finding[]) => readonly Caveat[]) | undefined;
  /** The CRD that the user supplied, where it is in force instead of a pack's table. */
  readonly supplied?: JsonObject | undefined;
}
