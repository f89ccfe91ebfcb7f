import { basename } from "node:path";
import { setImmediate, setTimeout } from "node:timers/promises";
import { CONFIG_NAME } from "../../../config/schema.ts";
import { diskFiles } from "../../../sources/files.ts";
import { KUSTOMIZATION_NAMES } from "../../../sources/kustomize/references.ts";
import { describeError } from "../../../util/errors.ts";
import type { Named } from "../knowledge/names.ts";
import { Board } from "./board.ts";
import { Builder } from "./builder.ts";
import type { Editor } from "./editor.ts";
import { FileView } from "./file-view.ts";
import { configFileOf, configMarkers, setupFrom, setupWithoutConfig } from "./folder-setup.ts";
import { Job } from "./job.ts";

/** A gap between edits that counts as a pause in typing. */
const PAUSE_MILLISECONDS = 150;
/** Files that change how others are read. */
const SHAPING = [CONFIG_NAME, "Chart.yaml", ...KUSTOMIZATION_NAMES];

/** One folder of the editor's, or without one the open files that lie in none. It keeps their findings current. */
export class Project {
  readonly folder: string | undefined;
  readonly board: Board;
  private readonly editor: Editor;
  private readonly builder: Builder | undefined;
  private readonly jobs: Record<"opening" | "judging" | "building", Job>;
  private view: FileView | undefined;
  private isClosed = false;
  private readonly open = new Set<string>();
  private readonly unsaved = new Set<string>();
  /** Waiting to be judged: first those whose text has changed, and then those that depend on them. */
  private readonly edited = new Set<string>();
  private readonly stale = new Set<string>();
  private typingUntil = 0;
  private firstPass: Promise<void> | undefined;

  constructor(folder: string | undefined, editor: Editor) {
    this.folder = folder;
    this.editor = editor;
    this.board = new Board(editor);
    this.builder = folder === undefined ? undefined : new Builder(folder, editor);
    const job = (work: () => Promise<void>) => new Job(work, (fault) => editor.warn(describeError(fault)));
    this.jobs = {
      opening: job(() => this.load()),
      judging: job(() => this.judge()),
      building: job(() => this.build()),
    };
    this.reload();
  }

  reload(): void {
    this.jobs.opening.request();
  }

  stop(): void {
    this.isClosed = true;
  }

  /** Stops, and takes its findings back. */
  close(): void {
    this.stop();
    this.board.recordBuild(undefined, () => false);
    this.board.keepOnly(() => false);
  }

  /** The editor's text of a file is new. */
  onEdit(file: string): void {
    if (this.open.has(file)) this.typingUntil = performance.now() + PAUSE_MILLISECONDS;
    if (this.open.has(file) || !this.isAsSaved(file)) this.unsaved.add(file);
    this.open.add(file);
    this.judgeSoon(file);
  }

  onSave(file: string): void {
    this.unsaved.delete(file);
    this.onDiskChange(file);
  }

  onClose(file: string): void {
    this.open.delete(file);
    const wasUnsaved = this.unsaved.delete(file);
    if (!this.view?.walkedFiles.has(file)) this.reload();
    else if (wasUnsaved) this.onDiskChange(file, diskFiles.typeOf(file) !== "file");
  }

  /** A file that is new or gone changes what the walk finds. One that the walk passes over may still be read by a build. */
  onDiskChange(file: string, isNewOrGone = !this.view?.walkedFiles.has(file)): void {
    const needsReload = isNewOrGone || SHAPING.includes(basename(file)) || this.view?.holds(file);
    if (needsReload) this.reload();
    else if (this.view?.walkedFiles.has(file)) {
      this.board.overtake(file);
      this.judgeSoon(file);
    }
    if (!needsReload) this.jobs.building.request();
  }

  /** The files as they are now, with every edit taken in. */
  async current(): Promise<FileView | undefined> {
    await this.jobs.opening.done;
    for (const file of this.edited) this.judgeOne(file);
    return this.view;
  }

  /** The objects that are known, once every file has been read. */
  async names(): Promise<Named[]> {
    this.typingUntil = 0;
    await this.firstPass;
    return this.board.namesWith(this.view?.held.names ?? []);
  }

  /** Resolves once the findings of every file are current. */
  async settled(): Promise<void> {
    this.typingUntil = 0;
    for (const job of Object.values(this.jobs)) await job.done;
  }

  private isAsSaved(file: string): boolean {
    try {
      return diskFiles.typeOf(file) === "file" && diskFiles.read(file) === this.editor.texts.get(file);
    } catch {
      return false;
    }
  }

  /** Whether a build of the saved manifests says nothing of the file as it is now. */
  private isBeyondBuild(file: string): boolean {
    return this.unsaved.has(file) || !this.view?.walkedFiles.has(file) || basename(file) === CONFIG_NAME;
  }

  private judgeSoon(file: string): void {
    this.edited.add(file);
    this.jobs.judging.request();
  }

  private async load(): Promise<void> {
    const { folder, editor } = this;
    const config = folder === undefined ? undefined : configFileOf(folder);
    const view = await FileView.open(folder, await setupFrom(config, editor), editor).catch(async (fault) => {
      editor.warn(`each open file is judged by itself: ${describeError(fault)}`);
      return FileView.open(undefined, await setupWithoutConfig(), editor);
    });
    if (this.isClosed) return;
    this.view = view;
    const files = new Set([...view.walkedFiles, ...(config ? [config] : [])]);
    this.board.keepOnly((file) => files.has(file) || this.open.has(file));
    this.stale.clear();
    for (const file of files) this.stale.add(file);
    for (const file of this.edited) if (!this.open.has(file)) this.edited.delete(file);
    for (const file of this.open) this.edited.add(file);
    this.jobs.judging.request();
    this.firstPass ??= this.jobs.judging.done;
    this.jobs.building.request();
  }

  private async judge(): Promise<void> {
    while (this.view && !this.isClosed) {
      const [edited] = this.edited;
      const [anyStale] = this.stale;
      const file = edited ?? [...this.open].find((one) => this.stale.has(one)) ?? anyStale;
      if (file === undefined) return;
      // The next keystroke would make the other files stale again.
      if (edited === undefined && performance.now() < this.typingUntil) await setTimeout(PAUSE_MILLISECONDS / 20);
      else {
        this.judgeOne(file);
        await setImmediate();
      }
    }
  }

  private judgeOne(file: string): void {
    const { view } = this;
    if (!view) return;
    const isEdited = this.edited.delete(file);
    this.stale.delete(file);
    if (this.isBeyondBuild(file)) this.board.overtake(file);
    try {
      for (const other of isEdited ? view.update(file) : []) this.stale.add(other);
      const found =
        basename(file) === CONFIG_NAME
          ? { markers: configMarkers(file, view.read(file), view.setup), names: [] }
          : view.judge(file);
      this.board.record(file, found, { always: isEdited && this.open.has(file), isByEdit: this.unsaved.size > 0 });
    } catch (fault) {
      this.editor.log(`cannot judge ${file}: ${describeError(fault)}`);
    }
  }

  private async build(): Promise<void> {
    const { view, builder, editor } = this;
    if (!view || !builder) return;
    const built = editor.settings.build ? await builder.build(view.setup) : undefined;
    if (!this.isClosed) this.board.recordBuild(built, (file) => this.isBeyondBuild(file));
  }
}
