// Connects the language server protocol to the projects.
import {
  type ClientCapabilities,
  CodeActionKind,
  type Connection,
  DidChangeWatchedFilesNotification,
  FileChangeType,
  type InitializeResult,
  MessageType,
  ShowMessageNotification,
  type TextDocumentPositionParams,
  TextDocumentSyncKind,
  TextDocuments,
} from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import manifest from "../../../package.json" with { type: "json" };
import { equal } from "../../util/json.ts";
import { complete } from "./features/completion.ts";
import { hover } from "./features/hover.ts";
import type { Question } from "./features/question.ts";
import { DEFAULT_SETTINGS, type Editor, settingsFrom } from "./project/editor.ts";
import { Projects, pathOf } from "./projects.ts";
import { codeActions, FIX_ALL, locationsFor, questionAt } from "./requests.ts";

const ABOUT: InitializeResult = {
  serverInfo: { name: "usher", version: manifest.version },
  capabilities: {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    completionProvider: { triggerCharacters: [" "] },
    hoverProvider: true,
    definitionProvider: true,
    codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL] },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  },
};

/** Answered once the findings of every file are current: for tests, benchmarks and scripts. */
const SETTLED = "usher/settled";
const WATCHED = "**/*.{yaml,yml,json,tpl}";

class Server implements Editor {
  settings = DEFAULT_SETTINGS;
  readonly texts = new Map<string, string>();
  private readonly connection: Connection;
  private readonly documents = new TextDocuments(TextDocument);
  private readonly projects = new Projects(this);
  private folders: string[] = [];
  private lastWarning = "";

  constructor(connection: Connection) {
    this.connection = connection;
  }

  readonly publish: Editor["publish"] = (file, diagnostics) => {
    const uri = this.projects.uriOf(file);
    void this.connection.sendDiagnostics({ uri, version: this.documents.get(uri)?.version, diagnostics });
  };

  /** A reload finds the same trouble again. */
  readonly warn: Editor["warn"] = (message) => {
    if (message === this.lastWarning) return;
    this.lastWarning = message;
    void this.connection.sendNotification(ShowMessageNotification.type, {
      type: MessageType.Warning,
      message: `usher: ${message}`,
    });
  };

  readonly log: Editor["log"] = (message) => this.connection.console.info(message);

  listen(): void {
    this.followWorkspace();
    this.followDocuments();
    this.answerRequests();
    this.documents.listen(this.connection);
    this.connection.listen();
  }

  private followWorkspace(): void {
    const { connection, projects } = this;
    let client: ClientCapabilities["workspace"];
    connection.onInitialize(({ capabilities, workspaceFolders, rootUri, initializationOptions }) => {
      client = capabilities.workspace;
      this.settings = settingsFrom(initializationOptions, this.settings);
      this.folders = (workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : [])).map(pathOf);
      return ABOUT;
    });
    connection.onInitialized(() => {
      projects.setFolders(this.folders);
      if (client?.didChangeWatchedFiles?.dynamicRegistration) {
        const watching = connection.client.register(DidChangeWatchedFilesNotification.type, {
          watchers: [{ globPattern: WATCHED }],
        });
        watching.catch(() =>
          this.log("the editor does not watch files, so a change outside it is seen at the next save"),
        );
      }
      if (!client?.workspaceFolders) return;
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        const isKept = (folder: string) => !removed.some(({ uri }) => pathOf(uri) === folder);
        this.folders = [...this.folders.filter(isKept), ...added.map(({ uri }) => pathOf(uri))];
        projects.setFolders(this.folders);
      });
    });
    connection.onDidChangeConfiguration(({ settings }) => {
      const before = this.settings;
      this.settings = settingsFrom(settings, before);
      if (!equal({ ...before }, { ...this.settings })) for (const project of projects.all) project.reload();
    });
    connection.onDidChangeWatchedFiles(({ changes }) => {
      for (const { uri, type } of changes) {
        const file = pathOf(uri);
        projects.of(file).onDiskChange(file, type !== FileChangeType.Changed);
      }
    });
    connection.onShutdown(() => {
      for (const project of projects.all) project.stop();
    });
  }

  private followDocuments(): void {
    const { documents, projects, texts } = this;
    documents.onDidChangeContent(({ document }) => {
      const file = pathOf(document.uri);
      texts.set(file, document.getText());
      projects.openUris.set(file, document.uri);
      projects.of(file).onEdit(file);
    });
    documents.onDidSave(({ document: { uri } }) => projects.of(pathOf(uri)).onSave(pathOf(uri)));
    documents.onDidClose(({ document: { uri } }) => {
      const file = pathOf(uri);
      texts.delete(file);
      projects.of(file).onClose(file);
      projects.openUris.delete(file);
    });
  }

  private answerRequests(): void {
    const { connection, documents, projects } = this;
    const atCursor =
      <T>(answer: (question: Question) => T) =>
      async ({ textDocument, position }: TextDocumentPositionParams) => {
        const document = documents.get(textDocument.uri);
        const question = document && (await questionAt(document, position, projects));
        return (question && (await answer(question))) ?? null;
      };
    connection.onCompletion(atCursor(complete));
    connection.onHover(atCursor(hover));
    connection.onDefinition(atCursor((question) => locationsFor(question, projects)));
    connection.onCodeAction((params) => codeActions(params, projects));
    connection.onRequest(SETTLED, async () => {
      for (const project of projects.all) await project.settled();
      return null;
    });
  }
}

export const serveEditor = (connection: Connection): void => new Server(connection).listen();
