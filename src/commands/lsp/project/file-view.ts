import { resolve } from "node:path";
import type { Setup } from "../../../config/setup.ts";
import type { KindId } from "../../../schema/definition.ts";
import { fileSource } from "../../../sources/documents.ts";
import { diskFiles, type Files, withUnsaved } from "../../../sources/files.ts";
import { gather } from "../../../sources/gather.ts";
import type { Source } from "../../../sources/source.ts";
import { isWithin } from "../../../util/files.ts";
import type { JsonObject } from "../../../util/json.ts";
import type { ClusterModel } from "../../../workspace/cluster-model.ts";
import { type Correction, correct } from "../../../workspace/fix/correct.ts";
import { openWorkspace } from "../../../workspace/open.ts";
import { readState } from "../../../workspace/state.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import { servedKinds } from "../knowledge/kinds.ts";
import { type Named, namedIn } from "../knowledge/names.ts";
import type { Editor } from "./editor.ts";
import { requestFor } from "./folder-setup.ts";
import { type Found, foundIn } from "./found.ts";

/** Of `existing` and `crds` in `usher.yaml`. */
interface Held {
  readonly names: readonly Named[];
  readonly crds: readonly JsonObject[];
}

async function readHeld({ engine }: ClusterModel, setup: Setup): Promise<Held> {
  const { existing, crds, provenance } = await readState(engine, setup, () => {});
  return {
    names: [...provenance].flatMap(([object, { path }]) => namedIn(path, object)),
    crds: [...crds, ...existing.filter((object) => engine.catalogue.definedBy(object))],
  };
}

/** A folder's files as they lie, with the editor's texts in place of the saved ones. Nothing is built. */
export class FileView {
  readonly setup: Setup;
  readonly cluster: ClusterModel;
  readonly held: Held;
  private readonly workspace: Workspace;
  private readonly files: Files;
  /** Those that the folder's walk found. Any other is here only while it is open. */
  private readonly walked: ReadonlySet<string>;
  private readonly sources: Map<string, Source>;

  static async open(folder: string | undefined, setup: Setup, editor: Editor): Promise<FileView> {
    const files = withUnsaved(diskFiles, editor.texts);
    const units = await gather({ ...requestFor(folder, setup, editor), build: false }, files);
    const workspace = await openWorkspace(units, { setup, note: editor.log, isEdited: true });
    const cluster = workspace.clusters.at(-1);
    if (!cluster) throw new Error("the workspace has no cluster");
    return new FileView({ workspace, cluster, setup, files, held: await readHeld(cluster, setup) });
  }

  private constructor(parts: { workspace: Workspace; cluster: ClusterModel; setup: Setup; files: Files; held: Held }) {
    ({
      workspace: this.workspace,
      cluster: this.cluster,
      setup: this.setup,
      files: this.files,
      held: this.held,
    } = parts);
    this.sources = new Map(this.cluster.sources.map((source) => [source.id, source]));
    this.walked = new Set(this.sources.keys());
  }

  get walkedFiles(): ReadonlySet<string> {
    return this.walked;
  }

  /** Whether `usher.yaml` gives the file as state, or as CRDs. */
  holds(file: string): boolean {
    return [...this.setup.existing, ...this.setup.crds].some((path) => isWithin(path, file));
  }

  /** Empty if it cannot be read. */
  read(file: string): string {
    try {
      return this.files.read(file);
    } catch {
      return "";
    }
  }

  /** Takes note of a file's new text. Gives the other files whose findings may have changed with it. */
  update(file: string): string[] {
    const source = this.sourceOf(file);
    // A slip of syntax would make its objects vanish, and other files blink, at every other keystroke.
    if (!source || [...source.manifests()].some(({ object }) => object === undefined)) return [];
    return this.workspace.update(source).filter((id) => id !== file);
  }

  judge(file: string): Found {
    const source = this.sourceOf(file);
    return source ? foundIn(this.workspace, this.cluster, source) : { markers: [], names: [] };
  }

  /** What `--fix` would make of a file. */
  corrected(file: string): Correction | undefined {
    const input = this.sourceOf(file)?.input;
    return input && correct(this.cluster, input, this.workspace.options);
  }

  /** To be called before the engine is asked about a file. */
  lookFrom(file: string): void {
    const source = this.sourceOf(file);
    if (source) this.cluster.lookFrom(source);
  }

  kinds(): KindId[] {
    return servedKinds(this.cluster, this.held.crds);
  }

  private sourceOf(file: string): Source | undefined {
    const known = this.sources.get(file);
    if (known || this.setup.policy.ignores(file)) return known;
    const { packs } = this.setup;
    const text = () => this.read(file);
    // As a walk would, it passes over what is no manifest, unless a pack knows the file.
    const asNamed = { path: file, text: text(), named: true };
    const named = packs.some(({ foreignFiles }) => foreignFiles?.some((foreign) => foreign.matches(asNamed)));
    const source = fileSource({ file: resolve(file), named, isFile: true, variables: new Map(), text }, packs);
    this.sources.set(file, source);
    return source;
  }
}
