// The language server as a process: what could end it, or break its stream.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { configMap } from "../lsp/manifests.ts";
import { folderWith } from "../support/usher.ts";

const UNRULY_PACK = `console.log("loaded"); setTimeout(() => { throw new Error("stray"); });
  module.exports = { name: "team", rules: [] };`;
const framed = (body) => `Content-Length: ${body.length}\r\n\r\n${body}`;

test("it outlives broken messages, an unruly pack and texts past the limits, and exits when it is told to", async () => {
  const folder = folderWith({ "usher.yaml": "version: 1\npacks: [p.cjs]", "p.cjs": UNRULY_PACK });
  const server = spawn(process.execPath, ["--max-old-space-size=512", "bin/usher.js", "lsp", "--stdio"]);
  onTestFinished(() => void server.kill());
  const client = createMessageConnection(new StreamMessageReader(server.stdout), new StreamMessageWriter(server.stdin));
  const rules = [];
  client.onNotification(
    "textDocument/publishDiagnostics",
    ({ diagnostics }) => void rules.push(diagnostics.at(-1)?.code),
  );
  client.listen();
  const rootUri = pathToFileURL(folder).href;
  await client.sendRequest("initialize", {
    processId: null,
    rootUri,
    capabilities: {},
    initializationOptions: { allowPacks: true },
  });
  await client.sendNotification("initialized", {});

  for (const bytes of ["no header\r\n\r\n", framed("{x]"), framed("null")]) server.stdin.write(bytes);
  await client.sendNotification("textDocument/didChange", {});
  for (const [index, data] of ["[".repeat(100_000), "x".repeat(9 << 20), "{a: 1}"].entries()) {
    const uri = pathToFileURL(join(folder, `${index}.yaml`)).href;
    const textDocument = { uri, languageId: "yaml", version: 1, text: configMap(`data: ${data}`) };
    await client.sendNotification("textDocument/didOpen", { textDocument });
    await client.sendRequest("textDocument/completion", { textDocument: { uri }, position: { line: 4, character: 9 } });
    await client.sendRequest("usher/settled");
  }
  expect(rules).toEqual(["file/limit", "file/limit", "schema/type"]);

  await client.sendRequest("shutdown");
  await client.sendNotification("exit");
  expect(await once(server, "exit")).toEqual([0, null]);
});
