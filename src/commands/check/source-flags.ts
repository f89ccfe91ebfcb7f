import { type Command, Option } from "commander";
import type { Sources } from "../../sources/gather.ts";
import { UsageError } from "../../util/errors.ts";
import { repeatable } from "../options.ts";

export interface SourceFlags {
  readonly helm?: string[];
  readonly values?: string[];
  readonly kustomize?: string[];
  readonly var?: string[];
  readonly placeholders?: boolean;
  readonly asFolder?: boolean;
  readonly build?: boolean;
  readonly download?: boolean;
  readonly base?: string;
}

/** The flags of `SourceFlags`. */
export function addSourceOptions(command: Command): Command {
  return command
    .addOption(
      new Option("--base <revision>", "judge the inputs as updates of what Git has at that revision").conflicts(
        "delete",
      ),
    )
    .option("--build", "insist on building folders as their deployers would")
    .option("--no-build", "judge the files of folders as they lie")
    .option("--download", "fetch the remote charts and bases that are not in the cache")
    .addOption(repeatable("--helm <chart>", "render a chart with your helm, and check that"))
    .addOption(repeatable("--values <file>", "a values file for --helm"))
    .addOption(
      repeatable("--kustomize <folder>", "build a kustomization with your kustomize or kubectl, and check that"),
    )
    .addOption(repeatable("--var <NAME=VALUE>", "a placeholder's value, which implies --placeholders"))
    .option("--placeholders", "treat placeholders in every input as in a folder")
    .option("--as-folder", "treat named files as a walk of the working directory would");
}

function parseVariable(assignment: string): [string, string] {
  const [, name, value] = /^([A-Za-z_]\w*)=(.*)$/s.exec(assignment) ?? [];
  // The text is not quoted back, since it may be a secret.
  if (name === undefined || value === undefined) throw new UsageError("--var takes NAME=VALUE, as in --var REPLICAS=2");
  return [name, value];
}

export function sourcesOf(paths: readonly string[], flags: SourceFlags): Sources {
  const { helm, values, kustomize, asFolder, build, download } = flags;
  if (paths.length === 0 && !helm && !kustomize) {
    throw new UsageError("say what to check: a file, a folder, - for standard input, --helm or --kustomize");
  }
  if (values && !helm) throw new UsageError("--values needs --helm");
  const variables = flags.var || flags.placeholders ? new Map(flags.var?.map(parseVariable)) : undefined;
  return { paths, helm, values, kustomize, asFolder, variables, build, download };
}
