import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { EXIT } from "../report/summary.ts";
import { describeError, UsageError } from "../util/errors.ts";
import { addAuditCommand } from "./audit/command.ts";
import { addCheckCommand } from "./check/command.ts";
import { addCompletionCommands } from "./completion.ts";
import { addCrdsCommands } from "./crds/command.ts";
import type { Io } from "./io.ts";
import { addLspCommand } from "./lsp/command.ts";
import { addRulesCommand } from "./rules/command.ts";
import { addServeCommand } from "./serve/command.ts";
import { addVolcanoCommands } from "./volcano/command.ts";
import { addWhyCommand } from "./why/command.ts";

const EXAMPLES = `
Examples:
  usher check deploy/                       judge a folder of manifests
  helm template ./chart | usher check -     judge rendered output
  usher check new.yaml --existing old.yaml  judge an update
  usher why train.yaml --live               say whether a job will run
  usher audit --live --to next-release/     say what an upgrade will break
  usher rules kueue                         list the rules of a pack

Exit status: 0 nothing denied; 1 something denied; 2 wrong usage, unreadable path or internal fault.`;

export function buildProgram(io: Io, name: string): Command {
  const program = new Command(name)
    .description(manifest.description)
    .version(manifest.version)
    .addHelpText("after", EXAMPLES)
    .exitOverride()
    .configureOutput({
      // The examples in the help are written for `usher`.
      writeOut: (text) => io.write(text.replace(/(^ {2}|\| )usher /gm, `$1${name} `)),
      outputError: (text) =>
        io.note(
          text
            .replace(/^error: /, "")
            .replaceAll("\n", " ")
            .trim(),
        ),
    });
  addCheckCommand(program, io);
  addWhyCommand(program, io);
  addAuditCommand(program, io);
  addServeCommand(program);
  addLspCommand(program);
  addVolcanoCommands(program, io);
  addCrdsCommands(program, io);
  addRulesCommand(program, io);
  addCompletionCommands(program, io);
  return program;
}

/** Runs a command line, and gives its exit status. No stack trace gets past here. */
export async function run(args: readonly string[], io: Io, name = "usher"): Promise<number> {
  try {
    await buildProgram(io, name).parseAsync(args, { from: "user" });
    return io.exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.passed : EXIT.trouble;
    io.note(error instanceof UsageError ? error.message : `internal fault: ${describeError(error)}`);
    return EXIT.trouble;
  }
}
