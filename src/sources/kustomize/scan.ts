// Finds all that a kustomization reads, before kustomize runs: it would fetch a remote base, or follow a link, by itself.
import { dirname, isAbsolute, join, resolve } from "node:path";
import { buildFailed, buildLimit, missingPath } from "../../config/build-rules.ts";
import { quote } from "../../field/problem.ts";
import { isWithin } from "../../util/files.ts";
import { invalidAt, missingAt, syntaxFaults } from "../build/fault.ts";
import type { Job } from "../build/job.ts";
import { MAX_INCLUDE_DEPTH, MAX_INCLUSIONS } from "../build/limits.ts";
import type { Place, Tree, TreeFile } from "../build/tree.ts";
import type { Written } from "../build/written.ts";
import type { Manifest } from "../source.ts";
import * as fields from "./references.ts";

/** One kustomization. */
export interface Layer extends Place {
  /** What its file says, and then what the deployer adds. */
  readonly contents: Written[];
  readonly bases: Layer[];
  readonly components: Layer[];
  /** Its files of objects, each with the entry that lists it. */
  readonly resources: Map<string, Written>;
  /** The configurations of its plugins. */
  readonly plugins: Written[];
  /** The files that it names, by the text that names them. */
  readonly files: Map<string, TreeFile>;
  /** Where a link or an address leads; `undefined` for an entry that is left out. */
  readonly redirects: Map<string, string | undefined>;
  /** How many kustomizations kustomize loads for it. */
  inclusions: number;
}

export const kustomizationIn = (tree: Tree, folder: string) =>
  fields.KUSTOMIZATION_NAMES.map((name) => join(folder, name)).find((file) => tree.typeOf(file) === "file");

export const fieldsOf = ({ contents }: Layer, path: string) =>
  contents.flatMap((content) => fields.fieldsAt(content, path));

export class Scan {
  readonly layers = new Map<string, Layer>();
  /** By absolute path, without the kustomizations themselves. */
  readonly files = new Map<string, TreeFile>();
  readonly faults: Manifest[] = [];
  /** The paths of those faults that are about a missing file or folder. */
  readonly missing: string[] = [];
  /** Entries that name an address which is not among `remotes`. */
  readonly unfetched: { readonly reference: Written; readonly isResource: boolean }[] = [];
  /** Entries that name a file outside their kustomization's folder. */
  readonly unrestricted: Written[] = [];
  usesPlugin = false;
  readonly root: Layer;
  private readonly job: Job;
  private readonly remotes: ReadonlyMap<string, Place>;
  private readonly open = new Set<string>();

  constructor(job: Job, root: Place, additions: readonly Written[], remotes: ReadonlyMap<string, Place> = new Map()) {
    this.job = job;
    this.remotes = remotes;
    this.root = this.layerAt(root, additions);
  }

  private layerAt({ tree, path }: Place, additions: readonly Written[] = []): Layer {
    const found = kustomizationIn(tree, path);
    const file = found === undefined ? undefined : this.job.read(tree, found);
    const [content] = file?.documents() ?? [];
    if (file && !content) this.faults.push(...syntaxFaults(file.content()));
    if (file?.original) this.job.folders.add(dirname(file.original));
    const layer: Layer = {
      ...{ tree, path, contents: [...(content ? [content] : []), ...additions], inclusions: 1 },
      ...{ bases: [], components: [], resources: new Map(), plugins: [], files: new Map(), redirects: new Map() },
    };
    this.layers.set(path, layer);
    this.open.add(path);
    const named = (paths: readonly string[]) => layer.contents.flatMap((one) => fields.textsAt(one, paths));
    for (const entry of named(fields.RESOURCES)) this.addResource(layer, entry);
    for (const entry of named(["components"])) layer.components.push(...this.include(layer, entry));
    for (const entry of named(fields.PLUGINS)) this.addPlugins(layer, entry);
    for (const entry of named(fields.DATA)) this.addFile(layer, entry, fields.withoutKey(entry.text));
    for (const entry of named([...fields.PATCH_FILES, ...fields.OTHER_FILES])) this.addFile(layer, entry);
    this.open.delete(path);
    return layer;
  }

  private find(layer: Layer, reference: Written, text = reference.text, isResource = false): Place | undefined {
    const { tree } = layer;
    if (fields.isRemote(text)) {
      const remote = this.remotes.get(text);
      if (!remote) this.unfetched.push({ reference: reference.derive(text), isResource });
      layer.redirects.set(text, remote?.path);
      return remote;
    }
    const path = resolve(layer.path, text);
    const type = tree.typeOf(path);
    if (type === "file" || type === "folder") {
      const real = type === "folder" ? tree.real(path) : path;
      if (real !== path || isAbsolute(text)) layer.redirects.set(text, real);
      return { tree, path: real };
    }
    this.job.watch(path);
    this.faults.push(missingAt(tree, reference, layer.path, path));
    if (type === undefined) this.missing.push(path);
    return undefined;
  }

  private keep(layer: Layer, reference: Written, text: string, { tree, path }: Place, holds?: "objects"): void {
    const file = this.job.read(tree, path, holds);
    this.files.set(path, file);
    layer.files.set(text, file);
    if (!isWithin(layer.path, path)) this.unrestricted.push(reference);
  }

  private addResource(layer: Layer, reference: Written): void {
    const place = this.find(layer, reference, reference.text, true);
    if (!place) return;
    if (place.tree.typeOf(place.path) === "folder") {
      layer.bases.push(...this.include(layer, reference, place));
    } else {
      this.keep(layer, reference, reference.text, place, "objects");
      layer.resources.set(place.path, reference);
    }
  }

  private addFile(layer: Layer, reference: Written, text = reference.text): void {
    if (fields.isInline(text) && layer.tree.typeOf(resolve(layer.path, text.slice(0, 200))) !== "file") return;
    const place = this.find(layer, reference, text);
    if (place?.tree.typeOf(place.path) === "file") this.keep(layer, reference, text, place);
    else if (place) this.faults.push(invalidAt(missingPath, reference, `${quote(text)} is a folder, not a file`));
  }

  private include(layer: Layer, reference: Written, place = this.find(layer, reference)): Layer[] {
    if (!place) return [];
    const refuse = (rule: typeof buildFailed, why: string, help?: string) => {
      this.faults.push(invalidAt(rule, reference, `${quote(reference.text)} ${why}`, help));
      return [];
    };
    if (place.tree.typeOf(place.path) !== "folder") return refuse(missingPath, "is a file, not a folder");
    if (this.open.has(place.path)) return refuse(buildFailed, "leads back to this kustomization");
    if (!kustomizationIn(place.tree, place.path)) {
      this.job.watch(place.path);
      return refuse(missingPath, "has no `kustomization.yaml`", "add one, or list the folder's files");
    }
    if (this.open.size >= MAX_INCLUDE_DEPTH) {
      return refuse(buildLimit, `is nested deeper than the limit of ${MAX_INCLUDE_DEPTH} kustomizations`);
    }
    const included = this.layers.get(place.path) ?? this.layerAt(place);
    layer.inclusions += included.inclusions;
    if (layer.inclusions <= MAX_INCLUSIONS || this.faults.length > 0) return [included];
    return refuse(buildLimit, `makes kustomize load more than the limit of ${MAX_INCLUSIONS} kustomizations`);
  }

  private pluginsAt(layer: Layer, reference: Written): readonly Written[] {
    if (fields.isInline(reference.text)) return reference.documents();
    const place = this.find(layer, reference);
    if (!place) return [];
    if (place.tree.typeOf(place.path) === "file") {
      this.keep(layer, reference, reference.text, place);
      return place.tree.file(place.path).documents();
    }
    const layers = new Set(this.include(layer, reference, place));
    for (const { bases, components } of layers) for (const inner of [...bases, ...components]) layers.add(inner);
    return [...layers].flatMap(({ resources }) => [...resources.keys()].flatMap((path) => this.documentsOf(path)));
  }

  private addPlugins(layer: Layer, reference: Written): void {
    const plugins = this.pluginsAt(layer, reference);
    if (plugins.length > 0 && plugins.every((one) => one.get("kind").text === "HelmChartInflationGenerator")) {
      // It is `helmCharts` by another name, and is built as that.
      layer.contents.push(...plugins.map((helmCharts) => reference.compose({ helmCharts })));
      return void layer.redirects.set(reference.text, undefined);
    }
    for (const plugin of plugins) {
      layer.plugins.push(plugin);
      const paths = fields.textsAt(plugin, fields.PLUGIN_FILES);
      const isKnown = plugin.get("apiVersion").text === "builtin" && !plugin.get("kind").text.startsWith("HelmChart");
      if (!isKnown || paths.some(({ text }) => !fields.isInline(text) && /^\/|=\/|:\/\//.test(text))) {
        this.usesPlugin = true;
      } else for (const entry of paths) this.addFile(layer, entry, fields.withoutKey(entry.text));
    }
  }

  documentsOf(path: string): readonly Written[] {
    return this.files.get(path)?.documents() ?? [];
  }
}
