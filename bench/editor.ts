// The language server, on the corpus of 10,000 objects.
import { execFileSync, spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { ENVIRONMENT, megabytesOf, printTable, quantile } from "./measure.ts";
import type { Workbench } from "./workbench.ts";

const OBJECTS = Number(process.env.OBJECTS ?? 10_000);
const EDITS = 100;

/** Milliseconds of all threads. `/proc/PID/stat` counts only in steps of ten. */
function preciseCpuOf(pid: number): number {
  const tasks = readdirSync(`/proc/${pid}/task`);
  return (
    tasks.reduce(
      (sum, task) => sum + Number.parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, "utf8"), 10),
      0,
    ) / 1e6
  );
}

function startServer() {
  const server = spawn(process.execPath, ["bin/usher.js", "lsp", "--stdio"], {
    env: ENVIRONMENT,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const client = createMessageConnection(new StreamMessageReader(server.stdout), new StreamMessageWriter(server.stdin));
  const waiting = new Map<string, (findings: number) => void>();
  client.onNotification("textDocument/publishDiagnostics", ({ uri, version, diagnostics }) =>
    waiting.get(`${uri} ${version}`)?.(diagnostics.length),
  );
  client.listen();
  const answerTo = (uri: string, version: number) =>
    new Promise<number>((resolve) => waiting.set(`${uri} ${version}`, resolve));
  return { server, client, answerTo, pid: server.pid ?? 0, settled: () => client.sendRequest("usher/settled") };
}

export async function benchEditor({ scratch }: Workbench): Promise<void> {
  const folder = join(scratch, "corpus");
  execFileSync(process.execPath, ["bench/corpus.js", folder, String(OBJECTS)]);
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".yaml"))
    .sort();
  const { server, client, answerTo, pid, settled } = startServer();
  await client.sendRequest("initialize", { processId: null, rootUri: pathToFileURL(folder).href, capabilities: {} });
  await client.sendNotification("initialized", {});
  await settled();
  const opening = preciseCpuOf(pid);

  const costs = { answered: [] as number[], settled: [] as number[], completion: [] as number[] };
  const megabytes = [megabytesOf(pid, "VmRSS")];
  for (let edit = 0; edit < EDITS; edit++) {
    const file = join(folder, files[Math.floor((edit * files.length) / EDITS)] ?? "");
    const [uri, text] = [pathToFileURL(file).href, readFileSync(file, "utf8")];
    await client.sendNotification("textDocument/didOpen", {
      textDocument: { uri, languageId: "yaml", version: 1, text },
    });
    await settled();

    // It renames the file's first object, and gives it a finding.
    const edited = text.replace(/^ {2}name: /m, "  nam: x\n  name: renamed-");
    const [start, answer] = [preciseCpuOf(pid), answerTo(uri, 2)];
    await client.sendNotification("textDocument/didChange", {
      textDocument: { uri, version: 2 },
      contentChanges: [{ text: edited }],
    });
    if ((await answer) === 0) throw new Error(`the edit of ${file} got no finding`);
    costs.answered.push(preciseCpuOf(pid) - start);
    await settled();
    const whenSettled = preciseCpuOf(pid);
    costs.settled.push(whenSettled - start);

    const position = { line: edited.slice(0, edited.indexOf("  nam: x")).split("\n").length - 1, character: 4 };
    await client.sendRequest("textDocument/completion", { textDocument: { uri }, position });
    costs.completion.push(preciseCpuOf(pid) - whenSettled);
    await client.sendNotification("textDocument/didChange", {
      textDocument: { uri, version: 3 },
      contentChanges: [{ text }],
    });
    if ((edit + 1) % (EDITS / 4) === 0) megabytes.push(megabytesOf(pid, "VmRSS"));
  }
  server.kill();

  console.log(`## The language server: ${EDITS} edits among ${OBJECTS} objects\n`);
  const row = (name: string, values: number[]) => [name, ...[0.5, 0.95, 1].map((share) => quantile(values, share))];
  printTable(
    ["CPU, ms", "median", "95th percentile", "most"],
    [
      row("until the edited file has its findings", costs.answered),
      row("until every file has", costs.settled),
      row("a completion", costs.completion),
    ],
  );
  console.log(`Opening the folder took ${Math.round(opening)} ms of CPU.`);
  console.log(`Memory then, and after each quarter of the edits: ${megabytes.map(Math.round).join(", ")} MB.\n`);
}
