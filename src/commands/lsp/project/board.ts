import { isDeepStrictEqual } from "node:util";
import type { Marker } from "../features/markers.ts";
import type { Named } from "../knowledge/names.ts";
import type { Built } from "./builder.ts";
import type { Editor } from "./editor.ts";
import type { Found } from "./found.ts";

const diagnosticsOf = (markers: readonly Marker[] = []) => markers.map(({ diagnostic }) => diagnostic);
const areSame = (left: readonly Marker[] | undefined, right: readonly Marker[]) =>
  isDeepStrictEqual(diagnosticsOf(left), diagnosticsOf(right));

/**
 * What the editor is shown for each file. That is what the last build found, until an edit overtakes the build. From
 * then on, and where nothing is built, it is what is found in the file as it lies.
 */
export class Board {
  private readonly editor: Editor;
  private readonly live = new Map<string, Found>();
  private readonly shown = new Map<string, readonly Marker[]>();
  private readonly overtaken = new Set<string>();
  private built: Built | undefined;

  constructor(editor: Editor) {
    this.editor = editor;
  }

  markersOf(file: string): readonly Marker[] {
    return this.shown.get(file) ?? [];
  }

  /** What the files name and what the build made, with `more`, each once. */
  namesWith(more: readonly Named[]): Named[] {
    const written = [...this.live.values()].flatMap(({ names }) => names);
    const others = [...(this.built?.names ?? []).filter(({ file }) => !this.overtaken.has(file)), ...more];
    if (others.length === 0) return written;
    const keyOf = ({ kind, name, file }: Named) => `${kind} ${name} ${file}`;
    const known = new Set(written.map(keyOf));
    return [...written, ...others.filter((named) => known.size < known.add(keyOf(named)).size)];
  }

  /** The build no longer speaks for this file. */
  overtake(file: string): void {
    this.overtaken.add(file);
  }

  /** With `always`, the editor is told even if nothing has changed, since it waits for an answer to its edit. */
  record(file: string, found: Found, { always = false, isByEdit = false } = {}): void {
    const before = this.live.get(file);
    if (isByEdit && before && !areSame(before.markers, found.markers)) this.overtake(file);
    this.live.set(file, found);
    this.show(file, always);
  }

  keepOnly(isKept: (file: string) => boolean): void {
    for (const file of this.live.keys()) if (!isKept(file)) this.live.delete(file);
    this.showAll();
  }

  /** `stillOvertaken` chooses the files for which it does not speak. */
  recordBuild(built: Built | undefined, stillOvertaken: (file: string) => boolean): void {
    this.built = built;
    for (const file of this.overtaken) if (!stillOvertaken(file)) this.overtaken.delete(file);
    this.showAll();
  }

  private showAll(): void {
    for (const file of new Set([...this.shown.keys(), ...this.live.keys(), ...(this.built?.markers.keys() ?? [])])) {
      this.show(file);
    }
  }

  private show(file: string, always = false): void {
    const isBuilt = this.built && !this.overtaken.has(file);
    const markers = (isBuilt ? this.built?.markers.get(file) : this.live.get(file)?.markers) ?? [];
    if (always || !areSame(this.shown.get(file), markers)) this.editor.publish(file, diagnosticsOf(markers));
    if (markers.length > 0) this.shown.set(file, markers);
    else this.shown.delete(file);
  }
}
