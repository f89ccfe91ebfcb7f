import { setImmediate } from "node:timers/promises";
import type { Setup } from "../../../config/setup.ts";
import type { Ran } from "../../../sources/build/programs.ts";
import { gather } from "../../../sources/gather.ts";
import { groupBy } from "../../../util/collections.ts";
import { isWithin } from "../../../util/files.ts";
import { openWorkspace } from "../../../workspace/open.ts";
import type { Marker } from "../features/markers.ts";
import type { Named } from "../knowledge/names.ts";
import type { Editor } from "./editor.ts";
import { requestFor } from "./folder-setup.ts";
import { foundIn } from "./found.ts";

/** What `usher check FOLDER` finds in the saved files, where it builds some of them. */
export interface Built {
  readonly markers: ReadonlyMap<string, readonly Marker[]>;
  /** Also of the objects that no file spells out, as a chart or a generator makes them. */
  readonly names: readonly Named[];
}

/** The tools' runs of one build. It takes over those of the build before that it needs, so the others can be freed. */
class Runs extends Map<string, Promise<Ran>> {
  earlier: Runs | undefined;

  override get(key: string): Promise<Ran> | undefined {
    return super.get(key) ?? this.earlier?.get(key);
  }
}

/** A base that several overlays share has its finding once. */
const distinct = (markers: readonly Marker[]) => [
  ...new Map(markers.map((marker) => [JSON.stringify([marker.file, marker.diagnostic]), marker])).values(),
];

/** Builds a folder again and again. Only the roots whose files have changed run a tool anew. */
export class Builder {
  private readonly folder: string;
  private readonly editor: Editor;
  private runs = new Runs();

  constructor(folder: string, editor: Editor) {
    this.folder = folder;
    this.editor = editor;
  }

  /** `undefined` if the folder has nothing to build. */
  async build(setup: Setup): Promise<Built | undefined> {
    const runs = Object.assign(new Runs(), { earlier: this.runs });
    const units = await gather({ ...requestFor(this.folder, setup, this.editor), runs });
    this.runs = Object.assign(runs, { earlier: undefined });
    for (const { root, because } of units.flatMap(({ omitted = [] }) => omitted)) {
      this.editor.log(`${root} is not built, because it ${because}`);
    }
    if (units.every(({ sources }) => sources.every(({ input }) => input))) return undefined;

    const workspace = await openWorkspace(units, { setup, note: this.editor.log });
    const all = [];
    for (const cluster of workspace.clusters) {
      for (const source of cluster.sources) {
        all.push(foundIn(workspace, cluster, source));
        await setImmediate();
      }
    }
    const markers = distinct(all.flatMap((found) => found.markers)).filter(({ file }) => isWithin(this.folder, file));
    return { markers: groupBy(markers, ({ file }) => file), names: all.flatMap((found) => found.names) };
  }
}
