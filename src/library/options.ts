import type { EngineOptions } from "../admission/engine.ts";
import type { Pack } from "../admission/pack.ts";
import { vetPack } from "../config/packs.ts";
import { parseKueueVersion, parseRelease } from "../config/release.ts";
import { quote } from "../field/problem.ts";
import { isError } from "../field/rule-info.ts";
import { readDocuments } from "../manifest/read.ts";
import { builtInPacks } from "../packs/index.ts";
import { isJudgeable } from "../sources/documents.ts";
import { isObject, type JsonObject, stringify } from "../util/json.ts";
import type { Held } from "../workspace/state.ts";

/** YAML or JSON as kubectl reads it, or plain objects. Objects are never edited. */
export type Manifests = string | readonly object[];

export interface EngineSettings {
  /** Packs of your own, beside the built-in ones. */
  readonly packs?: readonly Pack[];
  /** What the cluster holds. */
  readonly existing?: Manifests;
  /** More CustomResourceDefinitions. */
  readonly crds?: Manifests;
  /** Such as `1.33`. */
  readonly kubernetesVersion?: string;
  readonly volcanoVersion?: string;
  /** Such as `0.19` or `0.19.2`. */
  readonly kueueVersion?: string;
}

export function textOf(manifests: Manifests): string {
  if (typeof manifests === "string") return manifests;
  if (!Array.isArray(manifests)) throw new TypeError("manifests must be text, or a list of objects");
  // A stream of JSON, if it can be one: read as YAML, a string could not hold every character.
  return manifests.map((object) => stringify(object)).join(manifests.every(isObject) ? "\n" : "\n---\n");
}

function stateIn(option: string, manifests: Manifests = []): JsonObject[] {
  return [...readDocuments(textOf(manifests))].map((document) => {
    if (isJudgeable(document)) return document.object;
    throw new TypeError(`\`${option}\` cannot be read: ${document.findings.find(isError)?.message}`);
  });
}

function parsed<T>(text: string | undefined, parse: (text: string) => T | undefined, example: string): T | undefined {
  const release = text === undefined ? undefined : parse(text);
  if (text !== undefined && release === undefined)
    throw new TypeError(`${quote(text)} is not a release such as ${example}`);
  return release;
}

const releaseOf = (text: string | undefined) => parsed(text, parseRelease, "1.33");

export function engineOptionsOf(settings: EngineSettings): EngineOptions {
  const releases = { kubernetes: releaseOf(settings.kubernetesVersion), volcano: releaseOf(settings.volcanoVersion) };
  const packs = (settings.packs ?? []).map((pack) =>
    vetPack(pack, (fault) => new TypeError(`cannot use a pack: ${fault}`)),
  );
  return {
    packs: [...builtInPacks, ...packs],
    target: { releases, versions: { kueue: parsed(settings.kueueVersion, parseKueueVersion, "0.19") } },
  };
}

export const heldBy = ({ existing, crds }: EngineSettings): Held => ({
  existing: stateIn("existing", existing),
  crds: stateIn("crds", crds),
});
