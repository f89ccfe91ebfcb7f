// How the kustomizations of a tree include each other, and what that means for each of its files.
import { basename, relative } from "node:path";
import { foldersHolding } from "../../../util/files.ts";
import { memoize } from "../../../util/lazy.ts";
import type { Input } from "../../input.ts";
import { KUSTOMIZATION_NAMES } from "../references.ts";
import type { Kustomization } from "./kustomization.ts";

/** What kustomize will do to a file. */
export interface Kustomized {
  readonly namespace: string | undefined;
  /** Whether a kustomization lists it, rather than only lying above it. */
  readonly isListed: boolean;
  /** Its kustomizations, and all that include them. */
  readonly layers: readonly Kustomization[];
}

export class Kustomizations {
  private readonly byFolder: ReadonlyMap<string, Kustomization>;
  private readonly listers = new Map<string, Kustomization[]>();
  private readonly ownInputs: ReadonlySet<string>;
  private readonly data: ReadonlySet<string>;

  constructor(all: readonly Kustomization[]) {
    this.byFolder = new Map(all.map((one) => [one.folder, one]));
    this.ownInputs = new Set(all.flatMap(({ ownInputs }) => ownInputs));
    this.data = new Set(all.flatMap(({ data }) => data));
    for (const one of all) {
      for (const path of one.resources) this.listers.set(path, [...(this.listers.get(path) ?? []), one]);
    }
  }

  /** `file` is absolute. */
  treatmentOf(file: string): Pick<Input, "toolRole" | "kustomized"> {
    if (KUSTOMIZATION_NAMES.includes(basename(file))) return { toolRole: "input" };
    const listers = this.listers.get(file);
    if (listers !== undefined) {
      const layers = [...new Set(listers.flatMap(this.layersOver))];
      // A folder that is named as a transformer has a kustomization too, whose resources configure kustomize.
      if (listers.every(({ folder }) => this.ownInputs.has(folder))) return { toolRole: "input" };
      return { kustomized: { namespace: this.namespaceOf(listers), isListed: true, layers } };
    }
    if (this.ownInputs.has(file)) return { toolRole: "input" };
    if (this.data.has(file)) return { toolRole: "data" };

    const folder = [...foldersHolding(file)].find((candidate) => this.byFolder.has(candidate));
    const nearest = folder === undefined ? undefined : this.byFolder.get(folder);
    if (nearest === undefined) return {};
    // Scaffolds ship patches that their kustomization names only in comments, or not yet.
    if (/(?<![a-z])patch/i.test(relative(nearest.folder, file))) return { toolRole: "input" };
    return {
      kustomized: { namespace: this.namespaceOf([nearest]), isListed: false, layers: this.layersOver(nearest) },
    };
  }

  /** A kustomization and all that include it, nearest first. */
  private readonly layersOver = memoize((start: Kustomization): Kustomization[] => {
    const layers = new Set([start]);
    for (const layer of layers) for (const over of this.listers.get(layer.folder) ?? []) layers.add(over);
    return [...layers];
  });

  /** The outermost namespace wins. Where overlays differ, the nearest one stands for them all. */
  private namespaceOf(listers: readonly Kustomization[]): string | undefined {
    const setters = listers.flatMap(this.layersOver).filter(({ namespace }) => namespace !== undefined);
    const outermost = setters.filter((one) => this.layersOver(one).every((over) => over === one || !over.namespace));
    const agree = new Set(outermost.map(({ namespace }) => namespace)).size === 1;
    return (agree ? outermost : setters)[0]?.namespace;
  }
}
