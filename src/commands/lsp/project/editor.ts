import type { Diagnostic } from "vscode-languageserver";
import { valueAt } from "../../../field/path.ts";
import type { Json } from "../../../util/json.ts";

/** They come from the editor alone, never from a file of the folder that is opened. */
export interface Settings {
  /** Whether the packs that `usher.yaml` names are run. They are code. */
  readonly allowPacks: boolean;
  /** Whether Kustomize and Helm are run on what is saved. */
  readonly build: boolean;
}

export const DEFAULT_SETTINGS: Settings = { allowPacks: false, build: true };

/** An editor may send them bare, or under `usher`. What it leaves out stays as it was. */
export function settingsFrom(sent: Json | undefined, before: Settings): Settings {
  const read = (key: keyof Settings) => {
    const value = valueAt(sent, ["usher", key]) ?? valueAt(sent, [key]);
    return typeof value === "boolean" ? value : before[key];
  };
  return { allowPacks: read("allowPacks"), build: read("build") };
}

/** All that a project knows of the editor. Files are named by their absolute paths. */
export interface Editor {
  readonly settings: Settings;
  /** The texts that are open. */
  readonly texts: ReadonlyMap<string, string>;
  publish(file: string, diagnostics: Diagnostic[]): void;
  /** Shows the user something that limits the findings. */
  warn(message: string): void;
  log(message: string): void;
}
