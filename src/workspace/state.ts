import type { Engine } from "../admission/engine.ts";
import { metadataText } from "../admission/metadata.ts";
import { definingKinds, embeddingsOf } from "../admission/pack.ts";
import { formatPath } from "../field/path.ts";
import { isError } from "../field/rule-info.ts";
import type { Document } from "../manifest/document.ts";
import { indexLines } from "../manifest/text.ts";
import { isAddress, shownPath } from "../net/address.ts";
import { documentsOf, isJudgeable } from "../sources/documents.ts";
import type { Input } from "../sources/input.ts";
import { listInputs } from "../sources/paths.ts";
import { UsageError } from "../util/errors.ts";
import type { JsonObject } from "../util/json.ts";

interface StateSources {
  /** Paths of what the cluster holds. */
  readonly existing?: readonly string[] | undefined;
  /** Paths of CRDs. */
  readonly crds?: readonly string[] | undefined;
  /** The inputs as they were at an earlier revision. */
  readonly base?: readonly JsonObject[] | undefined;
  /** From a cluster: all objects of some kinds, and single ones of others. They win over those of `existing`. */
  readonly live?: { readonly listed: readonly JsonObject[]; readonly fetched: readonly JsonObject[] } | undefined;
  readonly inputs?: readonly Input[] | undefined;
  /** The inputs are deleted, not applied. */
  readonly deleting?: boolean | undefined;
}

/** A search of the text that passes every document that can matter to another, and few others. */
function searchFor(engine: Engine, kinds: readonly { kind: string }[]): (text: string) => boolean {
  const names = new RegExp(`\\b(?:${kinds.map(({ kind }) => kind.replace(/\W/g, ".")).join("|")})(?:List)?\\b`);
  const markers = embeddingsOf(engine.packs).map(({ marker }) => marker);
  return (text) => names.test(text) || markers.some((marker) => text.includes(marker));
}

/** The search for the inputs that rules look up, or that define a kind. */
export const searchForState = (engine: Engine) => searchFor(engine, [...engine.reads, ...definingKinds(engine.packs)]);

function* documentsIn(engine: Engine, inputs: readonly Input[], wanted?: (text: string) => boolean) {
  for (const input of inputs) {
    const text = input.text();
    if (wanted?.(text) === false) continue;
    const lines = indexLines(text);
    const place = (offset: number) => `${input.file}:${lines.position(offset).line}`;
    for (const document of documentsOf(input, text, engine.packs, { wanted })) yield { input, document, place };
  }
}

function noStdin(): never {
  throw new UsageError("only the inputs may come from standard input");
}

/** State that cannot be read would change verdicts in silence, so it stops the run. */
function refuseUnreadable(document: Document, place: (offset: number) => string): void {
  const fault = document.findings.find(isError);
  if (fault) throw new UsageError(`${place(document.locate(fault.path, fault.within).span.offset)}: ${fault.message}`);
}

export function readObjects(engine: Engine, inputs: readonly Input[]): JsonObject[] {
  const objects: JsonObject[] = [];
  for (const { input, document, place } of documentsIn(engine, inputs)) {
    if (isJudgeable(document)) objects.push(document.object);
    else if (input.named) refuseUnreadable(document, place);
  }
  return objects;
}

/** A file, a folder or an https URL that holds CRDs. */
export async function inputsAt(path: string, note: (text: string) => void): Promise<Input[]> {
  if (!isAddress(path)) return listInputs([path], noStdin);
  return [await (await import("../sources/crd-url.ts")).downloadCrds(path, note)];
}

async function readDefinitions(engine: Engine, path: string, note: (text: string) => void): Promise<JsonObject[]> {
  const inputs = await inputsAt(path, note);
  const kinds = definingKinds(engine.packs);
  const objects: JsonObject[] = [];
  for (const { input, document, place } of documentsIn(engine, inputs, searchFor(engine, kinds))) {
    if (!isJudgeable(document)) {
      if (input.named) refuseUnreadable(document, place);
      continue;
    }
    const { object } = document;
    if (!kinds.some(({ kind }) => kind === object.kind)) continue;
    objects.push(object);
    const [fault] = engine.catalogue.faultsOf(object);
    if (!fault) continue;
    const where = place(document.locate(fault.path).span.offset);
    const why = `${formatPath(fault.path)}: ${fault.message}`;
    note(`${where}: the CRD ${metadataText(object, "name")} cannot be used, so its objects are skipped: ${why}`);
  }
  if (objects.length === 0) note(`found no CRD in ${shownPath(path)}`);
  return objects;
}

/** The old objects, the CRDs, and those inputs that rules look up. The engine only says what matters. */
export async function readState(engine: Engine, sources: StateSources, note: (text: string) => void) {
  const existing = readObjects(engine, listInputs(sources.existing ?? [], noStdin));
  const crds: JsonObject[] = [];
  for (const path of sources.crds ?? []) crds.push(...(await readDefinitions(engine, path, note)));
  const inputs: JsonObject[] = [];
  for (const { document } of documentsIn(engine, sources.inputs ?? [], searchForState(engine))) {
    if (isJudgeable(document) && engine.matters(document.object)) inputs.push(document.object);
  }
  return { existing, crds, inputs };
}

/** The first pass: gives the engine all that it must know before it judges. */
export async function loadState(engine: Engine, sources: StateSources, note: (text: string) => void): Promise<void> {
  const { existing: given, crds, inputs } = await readState(engine, sources, note);
  const existing = given.concat(sources.live?.listed ?? []);
  const base = [...(sources.live?.fetched ?? []), ...(sources.base ?? [])];
  if (!sources.deleting) return engine.load({ existing, base, crds, inputs });
  engine.load({ existing, base, crds: [...crds, ...inputs] });
  for (const object of inputs) engine.expectDeletion(object);
}
