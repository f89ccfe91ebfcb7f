import type { Command } from "commander";
import type { SetupFlags } from "../../config/setup.ts";
import { addClusterOptions, type LiveFlags, operatorNamespaceOption } from "../cluster-flags.ts";
import type { Io } from "../io.ts";
import { addSetupOptions, outputOption } from "../options.ts";

export interface WhyFlags extends SetupFlags, LiveFlags {
  readonly autoscaled?: boolean | undefined;
  readonly output: "text" | "json";
}

const EXAMPLES = `
Examples:
  usher why train.yaml --live               before you submit it
  usher why jobset/train -n team-a --live   one that is pending now
  usher why train.yaml --existing dump.yaml

Exit status: 0 now, preempts or partly; 1 waits or never; 2 wrong usage or a fault; 3 unknown.`;

export function addWhyCommand(program: Command, io: Io): void {
  addClusterOptions(
    addSetupOptions(program.command("why")),
    "the job's namespace, if it names none (default: the context's)",
  )
    .addOption(operatorNamespaceOption())
    .description("say whether a job will run and, if not, the smallest change that lets it")
    .argument("<jobs...>", "files, - for standard input, or KIND/NAME for a job that the cluster holds")
    .option("--autoscaled", "the cluster adds nodes on demand, so those of today rule nothing out")
    .addOption(outputOption())
    .addHelpText("after", EXAMPLES)
    .action(async (jobs: string[], flags: WhyFlags) => (await import("./index.ts")).runWhy(jobs, flags, io));
}
