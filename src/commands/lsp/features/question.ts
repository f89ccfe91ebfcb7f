import type { Range } from "vscode-languageserver";
import type { Span } from "../../../field/problem.ts";
import { endOf, type Lines } from "../../../manifest/text.ts";
import type { KindId } from "../../../schema/definition.ts";
import type { ClusterModel } from "../../../workspace/cluster-model.ts";
import type { Place } from "../knowledge/place.ts";
import type { Target } from "../knowledge/targets.ts";
import type { Cursor } from "../text/outline.ts";

/** A cursor in a file, and what the workspace can say about the places near it. */
export interface Question extends Cursor {
  readonly text: string;
  readonly lines: Lines;
  readonly cluster: ClusterModel;
  /** Any file, as the editor has it. Empty if it cannot be read. */
  read(file: string): string;
  kinds(): readonly KindId[];
  targetsAt(place: Place): Promise<readonly Target[]>;
}

export function rangeOf(lines: Lines, span: Span): Range {
  const position = (offset: number) => {
    const { line, column } = lines.position(offset);
    return { line: line - 1, character: column - 1 };
  };
  return { start: position(span.offset), end: position(endOf(span)) };
}
