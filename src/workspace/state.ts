// What a cluster holds, and its CRDs, where files say so.
import { resolve } from "node:path";
import type { Engine } from "../admission/engine.ts";
import { metadataText } from "../admission/metadata.ts";
import type { Provenance } from "../admission/nearest.ts";
import { definingKinds } from "../admission/pack.ts";
import { formatPath } from "../field/path.ts";
import type { Finding } from "../field/problem.ts";
import { isError } from "../field/rule-info.ts";
import { isAddress, shownPath } from "../net/address.ts";
import { fileSource, isJudgeable } from "../sources/documents.ts";
import type { Input } from "../sources/input.ts";
import { type Listing, listInputs } from "../sources/paths.ts";
import type { Manifest } from "../sources/source.ts";
import { UsageError } from "../util/errors.ts";
import type { JsonObject } from "../util/json.ts";
import { type Judgeable, searchFor } from "./indexing.ts";

/** What an engine is given before the inputs. */
export interface Held {
  /** All that the cluster holds of their kinds. */
  readonly existing?: readonly JsonObject[] | undefined;
  /** Single old objects, which say nothing about the others of their kind. */
  readonly base?: readonly JsonObject[] | undefined;
  readonly crds?: readonly JsonObject[] | undefined;
  readonly provenance?: ReadonlyMap<JsonObject, Provenance> | undefined;
}

interface StatePaths {
  readonly existing?: readonly string[] | undefined;
  readonly crds?: readonly string[] | undefined;
}

type Note = (text: string) => void;

function noStdin(): never {
  throw new UsageError("only the inputs may come from standard input");
}

function placeOf(manifest: Manifest, { path, within }: Finding): string {
  const { file, span } = manifest.locate(path, within);
  return `${file.name}:${file.lines.position(span.offset).line}`;
}

/** State that cannot be read would change verdicts in silence, so it stops the run. */
function* manifestsOf(
  engine: Engine,
  inputs: readonly Input[],
  wanted?: (text: string) => boolean,
): Iterable<Judgeable> {
  for (const input of inputs) {
    for (const manifest of fileSource(input, engine.packs).manifests({ wanted })) {
      const fault = input.named ? manifest.findings.find(isError) : undefined;
      if (isJudgeable(manifest)) yield manifest;
      else if (fault) throw new UsageError(`${placeOf(manifest, fault)}: ${fault.message}`);
    }
  }
}

export const readObjects = (engine: Engine, inputs: readonly Input[]): JsonObject[] =>
  Array.from(manifestsOf(engine, inputs), ({ object }) => object);

/** A file, a folder or an https URL that holds CRDs. */
export async function inputsAt(path: string, note: Note, files?: Listing["files"]): Promise<Input[]> {
  if (!isAddress(path)) return listInputs([path], noStdin, { files, note });
  return [await (await import("../sources/crd-url.ts")).downloadCrds(path, note)];
}

async function readDefinitions(engine: Engine, path: string, note: Note, files: Listing["files"]) {
  const kinds = definingKinds(engine.packs);
  const objects: JsonObject[] = [];
  for (const manifest of manifestsOf(engine, await inputsAt(path, note, files), searchFor(kinds))) {
    const { object } = manifest;
    if (!kinds.some(({ kind }) => kind === object.kind)) continue;
    objects.push(object);
    const [fault] = engine.catalogue.faultsOf(object);
    if (!fault) continue;
    const [name, why] = [metadataText(object, "name"), `${formatPath(fault.path)}: ${fault.message}`];
    note(`${placeOf(manifest, fault)}: the CRD ${name} cannot be used, so its objects are skipped: ${why}`);
  }
  if (objects.length === 0) note(`found no CRD in ${shownPath(path)}`);
  return objects;
}

/** The engine only says what its packs can read. */
export async function readState(engine: Engine, paths: StatePaths, note: Note, files?: Listing["files"]) {
  const provenance = new Map<JsonObject, Provenance>();
  for (const input of listInputs(paths.existing ?? [], noStdin, { files, note })) {
    const from = { file: input.file, path: resolve(input.file) };
    for (const object of readObjects(engine, [input])) provenance.set(object, from);
  }
  const crds: JsonObject[] = [];
  for (const path of paths.crds ?? []) crds.push(...(await readDefinitions(engine, path, note, files)));
  return { existing: [...provenance.keys()], crds, provenance } satisfies Held;
}

/** Of two objects of one name, that of the later wins. */
export const joinHeld = (...all: readonly Held[]): Held => ({
  existing: all.flatMap(({ existing = [] }) => existing),
  base: all.flatMap(({ base = [] }) => base),
  crds: all.flatMap(({ crds = [] }) => crds),
  provenance: new Map(all.flatMap(({ provenance = [] }) => [...provenance])),
});
