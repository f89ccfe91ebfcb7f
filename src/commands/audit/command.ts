import type { Command } from "commander";
import type { SetupFlags } from "../../config/setup.ts";
import { shownPath } from "../../net/address.ts";
import { FORMATS, type Format, forLogs } from "../../report/formats.ts";
import type { Reporter, ReportOptions } from "../../report/reporter.ts";
import { UsageError } from "../../util/errors.ts";
import { addClusterOptions, type LiveFlags } from "../cluster-flags.ts";
import type { Io } from "../io.ts";
import { addSetupOptions, failOnOption, outputOption, repeatable } from "../options.ts";
import { type ReportFlags, startRun } from "../start.ts";
import type { Subject } from "./report/html.ts";
import type { Snapshot } from "./snapshot.ts";

interface AuditFlags extends SetupFlags, LiveFlags, Omit<ReportFlags, "output"> {
  readonly output: Format | "html";
  readonly to?: readonly string[];
}

const EXAMPLES = `
Examples:
  usher audit --live --to kueue-manifests.yaml
  usher audit --live --to policy.yaml
  usher audit --live --output html > audit.html
  kubectl get crds,clusterqueues,localqueues -A -o yaml | usher audit - --to crds/`;

async function formatOf(output: AuditFlags["output"], subject: Subject): Promise<(options: ReportOptions) => Reporter> {
  if (output === "text") return forLogs((await import("./report/text.ts")).groupedReporter);
  if (output !== "html") return FORMATS[output]();
  const { htmlReporter } = await import("./report/html.ts");
  return (options) => htmlReporter(options, subject);
}

async function audit(paths: readonly string[], flags: AuditFlags, io: Io): Promise<void> {
  if (flags.live && paths.length > 0) throw new UsageError("give either dumps or --live, not both");
  if (!flags.live && paths.length === 0)
    throw new UsageError("say what to audit: a dump, a folder, - for standard input, or --live");
  const { to, output } = flags;
  const { runAudit } = await import("./index.ts");
  const subject: Subject = {
    stored: paths.join(", "),
    date: new Date(),
    target: to?.map(shownPath).join(", ") ?? "the built-in releases",
    kept: [],
  };
  const { setup, reporter, finish } = await startRun({ ...flags, output: "text" }, io, () => formatOf(output, subject));
  const { progress, note, readStdin } = io;
  const onOpened = ({ kept, name = subject.stored }: Snapshot) => {
    Object.assign(subject, { kept, stored: name });
  };
  const summary = await runAudit({ setup, paths, cluster: flags, to, reporter, progress, note, readStdin, onOpened });
  const empty = summary.objects === 0;
  finish(summary);
  // A dump that failed must not pass for a cluster with nothing wrong.
  if (empty) throw new UsageError("found no object to audit");
}

export function addAuditCommand(program: Command, io: Io): void {
  const formats = [...Object.keys(FORMATS), "html"];
  addClusterOptions(
    addSetupOptions(program.command("audit")),
    "audit this namespace, and what is in none (default: all)",
  )
    .description("say what an upgrade will break in the objects that a cluster stores")
    .argument("[paths...]", "dumps from `kubectl get -o yaml`: files, folders, or - for standard input")
    .addOption(
      repeatable(
        "--to <path>",
        "the next release's CRDs or install manifest, or new policies, quotas and limits (default: built in)",
      ),
    )
    .addOption(outputOption(formats))
    .addOption(failOnOption())
    .addHelpText("after", EXAMPLES)
    .action((paths: string[], flags: AuditFlags) => audit(paths, flags, io));
}
