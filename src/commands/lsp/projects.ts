import { basename, resolve } from "node:path";
import { escape as escapeUri, unescape as unescapeUri } from "node:querystring";
import { fileURLToPath, pathToFileURL } from "node:url";
import { isWithin } from "../../util/files.ts";
import type { Editor } from "./project/editor.ts";
import { Project } from "./project/project.ts";

/** A text that is no file yet, such as `untitled:1`, gets a path at which there is none. */
export function pathOf(uri: string): string {
  try {
    return resolve(fileURLToPath(uri));
  } catch {
    return resolve("/", `<${escapeUri(uri)}>`);
  }
}

/** The editor's folders, and the open files that lie in none of them. */
export class Projects {
  private readonly editor: Editor;
  private readonly byFolder = new Map<string | undefined, Project>();
  /** Editors spell a URI in their own ways, and know a document only by theirs. */
  readonly openUris = new Map<string, string>();

  constructor(editor: Editor) {
    this.editor = editor;
  }

  get all(): Project[] {
    return [...this.byFolder.values()];
  }

  uriOf(file: string): string {
    const encoded = /^<(.*)>$/.exec(basename(file))?.[1];
    return this.openUris.get(file) ?? (encoded ? unescapeUri(encoded) : pathToFileURL(file).href);
  }

  /** The outermost folder that holds the file. */
  of(file: string): Project {
    const project = this.all.find(({ folder }) => folder !== undefined && isWithin(folder, file));
    return project ?? this.byFolder.get(undefined) ?? this.add(undefined);
  }

  /** A folder inside another is a part of that one, so that no file has two verdicts. */
  setFolders(folders: readonly string[]): void {
    for (const project of this.all) project.close();
    this.byFolder.clear();
    for (const folder of new Set(folders)) {
      if (!folders.some((other) => other !== folder && isWithin(other, folder))) this.add(folder);
    }
    for (const file of this.editor.texts.keys()) this.of(file).onEdit(file);
  }

  private add(folder: string | undefined): Project {
    const project = new Project(folder, this.editor);
    this.byFolder.set(folder, project);
    return project;
  }
}
