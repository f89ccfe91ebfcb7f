import type { Command } from "commander";
import { describeError } from "../../util/errors.ts";

async function serveOnStandardStreams(): Promise<void> {
  const [{ createConnection }, { serveEditor }] = await Promise.all([
    import("vscode-languageserver/node"),
    import("./server.ts"),
  ]);
  // It takes `--stdio` from the arguments, and sends what a pack prints to the editor's log, where it breaks no message.
  const connection = createConnection();
  // A user's pack can throw from a timer or a promise, where no rule's containment reaches.
  process.on("uncaughtException", (cause) => process.stderr.write(`usher: stray exception: ${describeError(cause)}\n`));
  serveEditor(connection);
}

export function addLspCommand(program: Command): void {
  program
    .command("lsp")
    .description("be an editor's language server")
    .requiredOption("--stdio", "talk over standard input and output")
    .option("--clientProcessId <number>", "end when this process does, as some editors ask")
    .action(serveOnStandardStreams);
}
