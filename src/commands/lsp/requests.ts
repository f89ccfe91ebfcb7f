// The answers to an editor's requests about one open document.
import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  type Location,
  type Position,
  type Range,
} from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { between, indexLines } from "../../manifest/text.ts";
import { definitions } from "./features/definition.ts";
import type { Marker } from "./features/markers.ts";
import { type Question, rangeOf } from "./features/question.ts";
import { isReference, targetsAt } from "./knowledge/targets.ts";
import type { Project } from "./project/project.ts";
import { type Projects, pathOf } from "./projects.ts";
import { cursorAt } from "./text/outline.ts";

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.usher`;
/** Finding a definition reads its file. */
const MAX_DEFINITIONS = 20;

export async function questionAt(
  document: TextDocument,
  position: Position,
  projects: Projects,
): Promise<Question | undefined> {
  const [file, text] = [pathOf(document.uri), document.getText()];
  const cursor = cursorAt(text, document.offsetAt(position));
  const project = projects.of(file);
  const view = await project.current();
  if (!view || !cursor) return undefined;
  view.lookFrom(file);
  const around = { file, outline: cursor.outline, read: (one: string) => view.read(one) };
  return {
    ...cursor,
    text,
    lines: indexLines(text),
    cluster: view.cluster,
    read: around.read,
    kinds: () => view.kinds(),
    targetsAt: async (place) =>
      isReference(place) ? targetsAt(place, { ...around, names: await project.names() }) : [],
  };
}

export async function locationsFor(question: Question, projects: Projects): Promise<Location[]> {
  return (await definitions(question)).slice(0, MAX_DEFINITIONS).map(({ file, locate }) => ({
    uri: projects.uriOf(file),
    range: rangeOf(indexLines(question.read(file)), locate()),
  }));
}

/** A finding underlines a key, and the cursor may be anywhere on its line. */
const isOnLines = ({ diagnostic }: Marker, { start, end }: Range) =>
  diagnostic.range.start.line <= end.line && start.line <= diagnostic.range.end.line;

async function fixAll(project: Project, uri: string): Promise<CodeAction[]> {
  const correction = (await project.current())?.corrected(pathOf(uri));
  if (!correction) return [];
  const { before, after } = correction;
  const edit = { range: rangeOf(indexLines(before), between(0, before.length)), newText: after };
  return [{ title: "Make every certain correction", kind: FIX_ALL, edit: { changes: { [uri]: [edit] } } }];
}

export async function codeActions(
  { textDocument: { uri }, range, context }: CodeActionParams,
  projects: Projects,
): Promise<CodeAction[]> {
  const project = projects.of(pathOf(uri));
  const isAskedFor = (kind: string) => context.only?.some((asked) => `${kind}.`.startsWith(`${asked}.`));
  await project.current();
  const markers = isAskedFor(CodeActionKind.QuickFix) === false ? [] : project.board.markersOf(pathOf(uri));
  const quickFixes = markers
    .filter((marker) => isOnLines(marker, range))
    .flatMap(({ diagnostic, fixes }) =>
      fixes.map(({ title, edit, isCertain }) => ({
        title,
        kind: CodeActionKind.QuickFix,
        diagnostics: [diagnostic],
        isPreferred: isCertain,
        edit: { changes: { [uri]: [edit] } },
      })),
    );
  return [...quickFixes, ...(isAskedFor(FIX_ALL) ? await fixAll(project, uri) : [])];
}
