// The language server, on the corpus of 10,000 objects.
import { execFileSync, spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { ENVIRONMENT, megabytesOf, printTable, quantile } from "./measure.ts";
import type { Workbench } from "./workbench.ts";

const OBJECTS = 10_000;
const EDITS = 400;
/** The other files are judged in a pause, and one follows every so many edits. */
const EDITS_TO_A_PAUSE = 100;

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

  const costs: Record<"edit" | "completion" | "pause", number[]> = { edit: [], completion: [], pause: [] };
  async function measure(into: number[], work: () => Promise<unknown>): Promise<void> {
    const start = preciseCpuOf(pid);
    await work();
    into.push(preciseCpuOf(pid) - start);
  }
  const megabytes = [megabytesOf(pid, "VmRSS")];
  for (let edit = 0; edit < EDITS; edit++) {
    const file = join(folder, files[Math.floor((edit * files.length) / EDITS)] ?? "");
    const [uri, text] = [pathToFileURL(file).href, readFileSync(file, "utf8")];
    const notify = (event: string, version: number, content: string) =>
      client.sendNotification(`textDocument/${event}`, {
        textDocument: { uri, languageId: "yaml", version, text: content },
        contentChanges: [{ text: content }],
      });
    await Promise.all([answerTo(uri, 1), notify("didOpen", 1, text)]);

    // It renames the file's first object, and gives it a finding.
    const edited = text.replace(/^ {2}name: /m, "  nam: x\n  name: renamed-");
    const position = { line: edited.slice(0, edited.indexOf("  nam: x")).split("\n").length - 1, character: 4 };
    await measure(costs.edit, async () => {
      const [findings] = await Promise.all([answerTo(uri, 2), notify("didChange", 2, edited)]);
      if (findings === 0) throw new Error(`the edit of ${file} got no finding`);
    });
    await measure(costs.completion, () =>
      client.sendRequest("textDocument/completion", { textDocument: { uri }, position }),
    );
    await Promise.all([answerTo(uri, 3), notify("didChange", 3, text)]);
    await notify("didClose", 3, text);
    if ((edit + 1) % EDITS_TO_A_PAUSE > 0) continue;
    await measure(costs.pause, settled);
    megabytes.push(megabytesOf(pid, "VmRSS"));
  }
  server.kill();

  console.log(`## The language server: ${EDITS} edits among ${OBJECTS} objects\n`);
  const row = (name: string, values: number[]) => [name, ...[0.5, 0.95, 1].map((share) => quantile(values, share))];
  printTable(
    ["CPU, ms", "median", "95th percentile", "most"],
    [
      row("an edit, until its file has its findings", costs.edit),
      row("a completion", costs.completion),
      row(`the other files, after ${EDITS_TO_A_PAUSE} edits`, costs.pause),
    ],
  );
  console.log(`Opening the folder took ${Math.round(opening)} ms of CPU.`);
  console.log(`Memory then, and after each pause: ${megabytes.map(Math.round).join(", ")} MB.\n`);
}
