// `--base`: the same sources at an earlier revision are the old objects.
import { existsSync, realpathSync } from "node:fs";
import { groupKind, kindOf } from "../admission/kind.ts";
import { metadataText } from "../admission/metadata.ts";
import type { Pack } from "../admission/pack.ts";
import { valueAt } from "../field/path.ts";
import { UsageError } from "../util/errors.ts";
import type { JsonObject } from "../util/json.ts";
import { withCheckout } from "./checkout.ts";
import { documentsOf, isJudgeable } from "./documents.ts";
import { gatherInputs, type Sources } from "./gather.ts";
import type { Input } from "./input.ts";

export interface Base {
  /** The old objects that their identity is enough to find. */
  readonly objects: readonly JsonObject[];
  /** Where several files use a name, as those of two clusters do, the old object is the one of the same file. */
  previous(input: Input, object: JsonObject): JsonObject | undefined;
}

const WALKED = /(?:\.ya?ml|\.json|Kustomization|\.gitignore)$/;

const nameOf = (object: JsonObject) => `${groupKind(kindOf(object))} ${metadataText(object, "name")}`;
const placeOf = (file: string, object: JsonObject) =>
  `${file}\0${metadataText(object, "namespace") || "default"} ${nameOf(object)}`;

/** Helm, Argo CD and Flux can be told to delete an object and create it anew, rather than update it. */
function isRecreated(object: JsonObject): boolean {
  const annotation = (key: string) => String(valueAt(object, ["metadata", "annotations", key]) ?? "");
  return (
    annotation("helm.sh/hook") + annotation("argocd.argoproj.io/hook") !== "" ||
    annotation("argocd.argoproj.io/sync-options").includes("Force=true") ||
    annotation("kustomize.toolkit.fluxcd.io/force").toLowerCase() === "enabled"
  );
}

function* objectsOf(inputs: readonly Input[], packs: readonly Pack[]) {
  for (const input of inputs) {
    for (const document of documentsOf(input, input.text(), packs)) {
      if (isJudgeable(document)) yield { file: input.file, object: document.object };
    }
  }
}

interface BaseRequest {
  readonly revision: string;
  readonly sources: Sources;
  /** What the sources hold today. */
  readonly inputs: readonly Input[];
  readonly packs: readonly Pack[];
  note(text: string): void;
}

/** Each old object with the name that its file has among today's inputs, if it is still there. */
function readOldObjects({ revision, sources, inputs, packs, note }: BaseRequest) {
  const { paths, helm = [], kustomize = [], values = [] } = sources;
  const path = [...paths, ...helm, ...kustomize].find((candidate) => candidate !== "-" && existsSync(candidate));
  if (path === undefined || paths.includes("-")) {
    throw new UsageError("--base needs files, folders, --helm or --kustomize of a Git repository, not standard input");
  }
  const named = new Set(inputs.flatMap(({ file, isFile }) => (isFile ? [realpathSync(file)] : [])));
  const wanted = (file: string) => helm.length + kustomize.length > 0 || WALKED.test(file) || named.has(file);

  return withCheckout({ path, revision, wanted }, ({ counterpart }) => {
    const today = new Map(inputs.map(({ file }) => [counterpart(file), file]));
    const relocate = (given: string) => {
      const old = counterpart(given);
      if (old === undefined) return values.includes(given) ? given : undefined;
      return existsSync(old) ? old : undefined;
    };
    try {
      const old = gatherInputs(sources, () => new Uint8Array(), relocate).inputs;
      return [...objectsOf(old, packs)].map(({ file, object }) => ({ file: today.get(file) ?? file, object }));
    } catch (error) {
      // The change under review may be the one that mends the render.
      if (!(error instanceof UsageError)) throw error;
      note(`nothing is judged as an update, since at \`${revision}\` ${error.message}`);
      return [];
    }
  });
}

export function readBase(request: BaseRequest): Base {
  const old = readOldObjects(request);
  const recreated = new Set<string>();
  const shared = new Set<string>();
  for (const revision of [old, objectsOf(request.inputs, request.packs)]) {
    const firstFiles = new Map<string, string>();
    for (const { file, object } of revision) {
      const name = nameOf(object);
      if ((firstFiles.get(name) ?? file) !== file) shared.add(name);
      firstFiles.set(name, file);
      if (revision !== old && isRecreated(object)) recreated.add(name);
    }
  }
  const byPlace = new Map(old.map(({ file, object }) => [placeOf(file, object), object]));
  return {
    objects: old.map(({ object }) => object).filter((one) => !shared.has(nameOf(one)) && !recreated.has(nameOf(one))),
    previous: ({ file }, object) =>
      shared.has(nameOf(object)) && !isRecreated(object) ? byPlace.get(placeOf(file, object)) : undefined,
  };
}
