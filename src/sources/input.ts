import type { Kustomized } from "./kustomize/unbuilt/includes.ts";

/** One text to read objects from. */
export interface Input {
  /** The name that reports give it. */
  readonly file: string;
  /** False for a file that a folder walk found. */
  readonly named: boolean;
  /** Whether `file` is a regular file that holds the text, and not a pipe or a render. */
  readonly isFile?: boolean | undefined;
  /** Another tool reads it: as its own `input`, or as `data` for a ConfigMap or a Secret. */
  readonly toolRole?: "input" | "data" | undefined;
  readonly kustomized?: Kustomized | undefined;
  /** Values for `${NAME}` placeholders. Without it, they are plain text. */
  readonly variables?: ReadonlyMap<string, string> | undefined;
  /** Reads it anew, so that no text is held between the two passes. */
  text(): string;
}
