import { type Command, Option } from "commander";
import { FORMATS } from "../../report/formats.ts";
import type { Reporter } from "../../report/reporter.ts";
import { painter } from "../../report/terminal.ts";
import { summaryLine } from "../../report/text.ts";
import { UsageError } from "../../util/errors.ts";
import { addClusterOptions, operatorNamespaceOption } from "../cluster-flags.ts";
import type { Io } from "../io.ts";
import { addSetupOptions, failOnOption, outputOption, repeatable } from "../options.ts";
import { type ReportFlags, startRun } from "../start.ts";
import { type CheckOptions, runCheck } from "./index.ts";
import { addSourceOptions, type SourceFlags, sourcesOf } from "./source-flags.ts";
import { withSummaryFile } from "./summary-file.ts";
import { withTunedV8 } from "./tuning.ts";

type CheckFlags = CheckOptions & ReportFlags & SourceFlags & { readonly summaryFile?: string };

const EXAMPLES = `
Examples:
  usher check deploy/ --crds crds/
  usher check queue.yaml --existing cluster-dump.yaml
  usher check deploy/ --live --context staging
  usher check deploy/ --base origin/main
  usher check . --base origin/main --new-only --output markdown
  usher check --helm charts/web --values prod.yaml
  kustomize build overlays/prod | usher check - --kubernetes-version 1.33 --output json`;

/** With `--diff`, standard output is the patch alone. */
const summaryOnly = (io: Io) => async () => (): Reporter => ({
  add() {},
  finish: (summary) => io.note(summaryLine(summary, painter(false))),
});

async function check(paths: readonly string[], flags: CheckFlags, io: Io): Promise<void> {
  const sources = sourcesOf(paths, flags);
  if (flags.newOnly && flags.base === undefined) throw new UsageError("--new-only needs --base");
  const format = flags.diff ? summaryOnly(io) : FORMATS[flags.output];
  const { setup, reporter, finish } = await startRun(flags, io, withSummaryFile(format, flags.summaryFile));
  const { summary, unread, failure } = await withTunedV8((onJudged) =>
    runCheck({ setup, sources, options: flags, reporter, onJudged }, io),
  );
  const empty = summary.objects === 0 && !flags.newOnly;
  finish(summary);
  for (const failure of unread) io.note(failure);
  if (failure) throw new UsageError(failure);
  // The usual sign of a render that failed.
  if (empty && paths.includes("-")) throw new UsageError("standard input holds no object");
  if (empty) io.note("found no object to check");
}

export function addCheckCommand(program: Command, io: Io): void {
  addClusterOptions(addSourceOptions(addSetupOptions(program.command("check"))))
    .addOption(operatorNamespaceOption())
    .description("give the verdict that the cluster would give")
    .argument("[paths...]", "files, folders, or - for standard input")
    .addOption(
      repeatable(
        "--schema-location <place>",
        "JSON Schemas for kinds that have no CRD: a folder, https URL or template",
      ),
    )
    .option("--schema-comments", "follow the schema that a yaml-language-server comment names")
    .option("--no-schema-comments", "do not, whatever usher.yaml says")
    .option("--new-only", "with --base: report, and fail on, only what the change brings")
    .option("--delete", "judge deleting the input")
    .option("--server-side", "judge as kubectl apply --server-side --force-conflicts")
    .option("--show-object", "add each object as it would be stored")
    .addOption(new Option("--fix", "make the corrections that are certain, then check again").conflicts("delete"))
    .addOption(new Option("--diff", "only show those corrections, as a patch").conflicts(["delete", "output"]))
    .addOption(outputOption(Object.keys(FORMATS)))
    .option("--summary-file <file>", "also add the Markdown report to the end of a file")
    .addOption(failOnOption())
    .addHelpText("after", EXAMPLES)
    .action((paths: string[], flags: CheckFlags) => check(paths, flags, io));
}
