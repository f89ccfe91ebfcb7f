// Which roots a change can affect.
import { foldersHolding } from "../../util/files.ts";
import { diskFiles } from "../files.ts";
import { selfContained } from "../flux/self-contained.ts";
import type { Survey } from "./survey.ts";
import type { TreeFile } from "./tree.ts";

/** Objects that declare roots. */
const DECLARES = /(?:kustomize|helm|source)\.\w+\.fluxcd\.io\/v|kind"?: *["']?Application(?:Set)?\b/;
/** Objects that decide what else a cluster admits. */
const GOVERNS =
  /(?:^\s?"?|[{,]")kind"?: *["']?(?:Namespace|CustomResourceDefinition|ResourceQuota|LimitRange|\w+AdmissionPolicy\w*|\w*Queue|Cohort|ResourceFlavor|\w+Class)\b/m;

export const isGoverning = (text: string) => GOVERNS.test(text);

/** One ApplicationSet that asks for Argo CD's clusters, and so is not followed. */
const isBeyondReach = (text: string) => /^ *- clusters:/m.test(text) && text.match(/^kind:/gm)?.length === 1;

export class Change {
  /** It may alter the verdict on any object of a cluster. The work tree decides, so that both revisions agree. */
  readonly governs: boolean;
  /** The changed files, and the folders that hold them. */
  private readonly paths: ReadonlySet<string>;
  /** The ConfigMaps and Secrets from which Flux takes variables. */
  private readonly variableSources: readonly string[];
  private readonly selfContained: ReadonlySet<string>;

  constructor(files: ReadonlySet<string>, survey?: Survey) {
    const isReadable = (file: string) =>
      /\.(?:ya?ml|json)$/.test(file) && diskFiles.typeOf(file) === "file" && !diskFiles.escapes(file, file);
    this.governs = [...files].some((file) => isReadable(file) && isGoverning(diskFiles.read(file)));
    this.paths = new Set([...files].flatMap((file) => [file, ...foldersHolding(file)]));
    const sources =
      survey?.declared.flatMap(({ object }) => object.get("spec", "postBuild", "substituteFrom").items) ?? [];
    this.selfContained = selfContained(survey?.objects ?? []);
    this.variableSources = [...new Set(sources.map((source) => source.get("name").text))];
  }

  /** Whether a file has changed, or anything in a folder. */
  touches(path: string): boolean {
    return this.paths.has(path);
  }

  /** Whether these objects may lead to a root that the change touches, or give it variables. */
  mayLeadThere(file: TreeFile): boolean {
    const { text } = file.content();
    const declares = DECLARES.test(text) && !isBeyondReach(text) && !this.selfContained.has(file.original ?? "");
    return declares || this.variableSources.some((name) => text.includes(name));
  }
}
