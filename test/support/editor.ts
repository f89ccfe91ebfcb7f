import { join } from "node:path";
import { PassThrough } from "node:stream";
import { pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";
import {
  createConnection,
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { serveEditor } from "../../src/commands/lsp/server.ts";
import { folderWith } from "./usher.ts";

/** Marks the cursor in a text. */
export const CURSOR = "‸";

/** An editor with a folder of these files open, talking to the server over a pair of streams. */
export async function startEditor(files = {}, { settings = {}, hasFolder = true } = {}) {
  const folder = folderWith(files);
  const [up, down] = [new PassThrough(), new PassThrough()];
  serveEditor(createConnection(new StreamMessageReader(up), new StreamMessageWriter(down)));
  const client = createMessageConnection(new StreamMessageReader(down), new StreamMessageWriter(up));
  const published = new Map();
  const [warnings, logs] = [[], []];
  client.onNotification(
    "textDocument/publishDiagnostics",
    ({ uri, diagnostics }) => void published.set(uri, diagnostics),
  );
  client.onNotification("window/showMessage", ({ message }) => void warnings.push(message));
  client.onNotification("window/logMessage", ({ message }) => void logs.push(message));
  client.listen();
  const settled = () => client.sendRequest("usher/settled");
  onTestFinished(async () => {
    await settled();
    await client.sendRequest("shutdown");
  });

  const uriOf = (name) => (name.includes(":") ? name : pathToFileURL(join(folder, name)).href);
  const rootUri = hasFolder ? uriOf("") : null;
  await client.sendRequest("initialize", {
    processId: null,
    rootUri,
    capabilities: {},
    initializationOptions: settings,
  });
  await client.sendNotification("initialized", {});
  await settled();

  const documents = new Map<string, TextDocument>();

  /** Opens a file with this text, or changes it to this text. Gives the place of the cursor in it. */
  async function type(name, marked) {
    const [uri, text] = [uriOf(name), marked.replace(CURSOR, "")];
    const version = (documents.get(name)?.version ?? 0) + 1;
    const document = TextDocument.create(uri, "yaml", version, text);
    documents.set(name, document);
    if (version === 1)
      await client.sendNotification("textDocument/didOpen", {
        textDocument: { uri, languageId: "yaml", version, text },
      });
    else
      await client.sendNotification("textDocument/didChange", {
        textDocument: { uri, version },
        contentChanges: [{ text }],
      });
    return { textDocument: { uri }, position: document.positionAt(marked.indexOf(CURSOR)) };
  }

  async function diagnostics(name) {
    await settled();
    return published.get(uriOf(name)) ?? [];
  }

  return {
    client,
    folder,
    warnings,
    logs,
    uriOf,
    type,
    diagnostics,
    rules: async (name) => (await diagnostics(name)).map(({ code }) => code),
    ask: async (request, marked, name = "edited.yaml") =>
      client.sendRequest(`textDocument/${request}`, await type(name, marked)),
    applied: (name, edits) => TextDocument.applyEdits(documents.get(name), edits),
    tell(event, name) {
      if (event === "didClose") documents.delete(name);
      return client.sendNotification(`textDocument/${event}`, { textDocument: { uri: uriOf(name) } });
    },
  };
}
