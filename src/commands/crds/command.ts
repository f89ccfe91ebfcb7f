import type { Command } from "commander";
import type { ClusterFlags } from "../../cluster/kubeconfig.ts";
import { plural, printable } from "../../report/terminal.ts";
import { addKubeconfigOptions } from "../cluster-flags.ts";
import type { Io } from "../io.ts";
import { outputOption } from "../options.ts";

const EXAMPLES = `
Examples:
  usher crds pull crds/ --context production
  usher check deploy/ --crds crds/`;

async function pull(folder: string, flags: ClusterFlags, io: Io): Promise<void> {
  const [{ connect }, { pullCrds }] = await Promise.all([
    import("../../cluster/connection.ts"),
    import("../../cluster/crds.ts"),
  ]);
  const connection = await connect(flags);
  const count = await pullCrds(connection, folder, (saved) => io.progress.update(() => plural(saved, "CRD")));
  if (count === 0) io.note(`the cluster at ${connection.server} has no CRD`);
  else io.write(`${printable(`Saved ${plural(count, "CRD")} of ${connection.server} in ${folder}`)}\n`);
}

export function addCrdsCommands(program: Command, io: Io): void {
  const crds = program.command("crds").description("list the built-in CRDs, or save a cluster's");
  crds
    .command("list")
    .description("show the projects, releases and kinds whose CRDs are built in")
    .argument("[name]", "a project, an API group or a kind")
    .addOption(outputOption())
    .action(async (name: string | undefined, { output }: { output: string }) =>
      (await import("./list.ts")).listBuiltInCrds(name, output, io),
    );
  addKubeconfigOptions(crds.command("pull"))
    .description("save a cluster's CRDs, so that CI has the exact ones offline")
    .argument("<folder>", "gets one file for each CRD")
    .addHelpText("after", EXAMPLES)
    .action((folder: string, flags: ClusterFlags) => pull(folder, flags, io));
}
