import type { Field } from "../field/field.ts";
import type { Path } from "../field/path.ts";
import type { Finding } from "../field/problem.ts";
import type { RuleInfo, Upstream } from "../field/rule-info.ts";
import type { KindDefinition, KindId } from "../schema/definition.ts";
import type { Schema } from "../schema/schema.ts";
import type { JsonObject } from "../util/json.ts";
import type { Controller } from "./children.ts";
import type { Kind } from "./kind.ts";
import type { Manager } from "./releases.ts";
import type { Mutation, Phase, Rule, Target } from "./rule.ts";
import type { Surveyor } from "./survey.ts";

/** An object with no definition is skipped, unless a finding denies it. */
export interface Resolution {
  readonly definition?: KindDefinition | undefined;
  /** About `apiVersion` or `kind`: unknown, not served, deprecated. */
  readonly findings?: readonly Finding[] | undefined;
  /** The input whose CRD says all this. */
  readonly file?: string | undefined;
}

/** Lets rules for one version, the hub, see objects of the kind's other versions. */
export interface Conversion {
  readonly hub: Kind;
  /** A copy of the object in another version; `undefined` for a version that it does not know. */
  convert(object: JsonObject, version: string): JsonObject | undefined;
  /** Where a field of the hub version is in the object as it was sent. */
  pathIn(sent: JsonObject, path: Path): Path;
}

/** What a defining object gives: its versions, or why its instances cannot be judged. */
export type Definitions =
  | { readonly versions: readonly (Resolution & { readonly version: string })[]; readonly faults?: undefined }
  | { readonly faults: readonly Finding[] };

/** A kind whose objects define other kinds. It gets them raw, and must not edit them. */
export interface Definer {
  readonly kind: Kind;
  /** The kind that the object defines. Quick: it is asked of every one. */
  defines(object: JsonObject): Omit<KindId, "version"> | undefined;
  define(object: JsonObject): Definitions;
}

/** A document that is kept as text inside another object. It is judged, and is state, as if it stood alone. */
export interface Embedding<T = unknown> {
  readonly kind: Kind;
  readonly host: Kind<T>;
  /** Text that every such document holds: files without it are not searched. */
  readonly marker: string;
  /** For `--live`: an API group that shows the operator to be installed, and where it usually keeps the host. */
  readonly operator?: { readonly group: string; readonly namespaces: readonly string[] };
  find(host: Field<T>): Field<string> | undefined;
}

/** A file that is no manifest, but is judged as an object of a kind of style `configuration`. */
export interface ForeignFile {
  readonly kind: Kind;
  /** As `text`, the object is `{ text }`; as `yaml`, it is the file's first document. */
  readonly form: "text" | "yaml";
  /** `named` is false for a file that a folder walk found. */
  matches(file: { readonly path: string; readonly text: string; readonly named: boolean }): boolean;
}

/** The shape of a document that an object holds as text, for an editor. A string that has `items` is a list with commas. */
export interface DescribedText {
  /** Empty for a file that is itself the document. */
  readonly path: Path;
  readonly schema: Schema;
}

/** One of the operator's own webhooks whose behaviour the pack has in full, so that `usher serve` can stand in. */
export interface Webhook {
  readonly path: string;
  readonly type: "mutating" | "validating";
  /** For a path that only an old release had, or that a default install leaves off. */
  readonly target?: Target;
}

/** Adds what an old object lacks and an old webhook would crash on. It gets a copy of the raw object. */
export interface Repair {
  readonly kind: Kind;
  apply(object: JsonObject): void;
}

/** What controllers have surely done to an object that was applied some time ago, and that its manifest cannot show. */
export interface Presumption {
  readonly kind: Kind;
  /** It gets a shallow copy of the raw manifest. */
  apply(object: JsonObject): void;
}

/** A kind whose objects take more than themselves with them. */
export interface Loss {
  readonly kind: Kind;
  /** Ends the sentence "it will be deleted, …". */
  readonly consequence: string;
}

/** Everything about some kinds. Packs may overlap: a Job is judged by `kubernetes` and by `kueue`. */
export interface Pack {
  readonly name: string;
  readonly rules: readonly Rule[];
  /** Of its rules; `webhook`, unless given. */
  readonly phase?: Phase;
  /** The project and release that it follows. */
  readonly upstream?: Upstream;
  readonly mutations?: readonly Mutation[];
  readonly controllers?: readonly Controller[];
  /** Answers for the API groups that the pack owns, and gives `undefined` for the others. */
  resolve?(id: KindId, target: Target): Resolution | undefined;
  /** The rules that `resolve` and `definer` report under. */
  readonly otherRules?: readonly RuleInfo[];
  readonly conversions?: readonly Conversion[];
  readonly definer?: Definer;
  readonly surveyor?: Surveyor;
  readonly embeddings?: readonly Embedding[];
  readonly manager?: Manager;
  readonly foreignFiles?: readonly ForeignFile[];
  /** The object is being typed: it may be of any shape, and such a text is given as the values in it. */
  describeText?(object: JsonObject, target: Target): DescribedText | undefined;
  readonly webhooks?: readonly Webhook[];
  readonly repairs?: readonly Repair[];
  readonly presumptions?: readonly Presumption[];
  readonly losses?: readonly Loss[];
}

export const definePack = (pack: Pack): Pack => pack;

export const phaseOf = (hook: Rule | Mutation, pack: Pack): Phase =>
  ("phase" in hook ? hook.phase : undefined) ?? pack.phase ?? "webhook";

export const embeddingsOf = (packs: readonly Pack[]) => packs.flatMap((pack) => pack.embeddings ?? []);

export const managersOf = (packs: readonly Pack[]) => packs.flatMap((pack) => pack.manager ?? []);

/** Text by which an input is found that matters for what it holds, and not for its kind. */
export const markersOf = (packs: readonly Pack[]) =>
  [...embeddingsOf(packs), ...managersOf(packs)].map(({ marker }) => marker);

/** The kinds whose objects define other kinds. */
export const definingKinds = (packs: readonly Pack[]) => packs.flatMap(({ definer }) => definer?.kind ?? []);
