import { statSync } from "node:fs";
import { resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { configSource, type SetupFlags, setUp } from "../../config/setup.ts";
import { NEWEST_RELEASE, parseGates, type Scheduler } from "../../packs/volcano-scheduler/scheduler.ts";
import { EXIT } from "../../report/summary.ts";
import { painter } from "../../report/terminal.ts";
import type { Input } from "../../sources/input.ts";
import { listInputs } from "../../sources/paths.ts";
import { UsageError } from "../../util/errors.ts";
import { stringify } from "../../util/json.ts";
import { jsonLog } from "../../util/log.ts";
import type { Io } from "../io.ts";
import {
  addConfigOptions,
  hostOption,
  outputOption,
  portOption,
  repeatable,
  volcanoVersionOption,
} from "../options.ts";

interface SchedulerFlags extends SetupFlags {
  readonly featureGates?: ReadonlyMap<string, boolean>;
}

interface RelayFlags extends SchedulerFlags {
  readonly once?: boolean;
  readonly strict?: boolean;
  readonly metricsPort?: number;
  readonly host?: string;
}

interface ExplainFlags extends SchedulerFlags {
  readonly output: "text" | "json";
}

interface ScoreFlags extends ExplainFlags {
  readonly pod: string;
  readonly nodes: readonly string[];
}

const FILE = "a ConfigMap, Helm values, the bare configuration, or - for standard input";
const EXAMPLES = `
Examples:
  usher volcano explain volcano-scheduler.conf
  usher volcano score configmap.yaml --pod pod.yaml --nodes <(kubectl get nodes,pods -A -o yaml)
  usher volcano relay /source/volcano-scheduler.conf /volcano.scheduler/volcano-scheduler.conf`;

async function schedulerOf(flags: SchedulerFlags): Promise<Scheduler> {
  const release = (await setUp(flags, configSource(flags))).target.releases?.volcano ?? NEWEST_RELEASE;
  return { release, gates: flags.featureGates };
}

function oneInput(path: string, io: Io): Input {
  const [input] = listInputs([path], io.readStdin);
  if (!input?.named) throw new UsageError(`${path} is a folder: name one file`);
  // The usual sign of a render that failed.
  if (path === "-" && input.text().trim() === "") throw new UsageError("standard input is empty");
  return input;
}

function isSameFile(left: string, right: string): boolean {
  try {
    const [a, b] = [statSync(left, { bigint: true }), statSync(right, { bigint: true })];
    return a.dev === b.dev && a.ino === b.ino;
  } catch {
    return resolve(left) === resolve(right);
  }
}

async function relay(source: string, target: string, flags: RelayFlags, io: Io): Promise<void> {
  if (isSameFile(source, target)) throw new UsageError("the target must be another file than the source");
  const { Relay } = await import("./relay.ts");
  const { metricsPort: port, host, strict } = flags;
  const metrics = port === undefined ? undefined : new (await import("./relay-metrics.ts")).RelayMetrics();
  const server = port === undefined ? undefined : await metrics?.listen({ host, port });
  const stopped = flags.once || new Promise((resolve) => process.once("SIGTERM", resolve).once("SIGINT", resolve));
  const scheduler = await schedulerOf({ ...flags, config: false });
  const running = new Relay({
    source,
    target,
    scheduler,
    strict,
    log: jsonLog(),
    onDecision: (decision) => metrics?.record(decision),
  });
  await stopped;
  running.close();
  server?.close().closeAllConnections();
  if (flags.once && running.decision === "failed") io.exitCode = EXIT.trouble;
}

async function explain(file: string, flags: ExplainFlags, io: Io): Promise<void> {
  const { readConfigurationFile } = await import("./configuration-file.ts");
  const { explain, explanationText } = await import("./explain.ts");
  const scheduler = await schedulerOf(flags);
  const explanation = explain(readConfigurationFile(oneInput(file, io), scheduler), scheduler);
  io.write(
    flags.output === "json" ? `${stringify(explanation, 2)}\n` : explanationText(explanation, painter(io.colour)),
  );
  if (explanation.outcome !== "runs") io.exitCode = EXIT.denied;
}

async function score(file: string, flags: ScoreFlags, io: Io): Promise<void> {
  if ([file, flags.pod, ...flags.nodes].filter((path) => path === "-").length > 1) {
    throw new UsageError("standard input can stand for only one file");
  }
  const { readConfigurationFile } = await import("./configuration-file.ts");
  const { readHosts, readPod } = await import("./score-inputs.ts");
  const { score, scoresText } = await import("./score.ts");
  const configuration = readConfigurationFile(oneInput(file, io), await schedulerOf(flags));
  const pod = readPod(oneInput(flags.pod, io));
  const { hosts, pods } = readHosts(listInputs(flags.nodes, io.readStdin));
  if (pods === 0) io.note("no pod is bound to these nodes, so they count as empty: dump `nodes,pods -A`");
  const scores = score(configuration, pod, hosts);
  io.write(flags.output === "json" ? `${stringify(scores, 2)}\n` : scoresText(scores, painter(io.colour)));
  if (scores.outcome !== "runs") io.exitCode = EXIT.denied;
}

function subcommand(parent: Command, name: string, description: string): Command {
  const gates = new Option("--feature-gates <A=true,...>", "the scheduler's own --feature-gates").argParser((text) => {
    if (!text.split(",").every((gate) => /^ *\w+=(?:true|false) *$/.test(gate))) {
      throw new InvalidArgumentError("Write each gate as NAME=true or NAME=false.");
    }
    return parseGates(text);
  });
  return parent.command(name).description(description).addOption(volcanoVersionOption()).addOption(gates);
}

const reporting = (command: Command) => addConfigOptions(command.addOption(outputOption())).argument("<file>", FILE);

export function addVolcanoCommands(program: Command, io: Io): void {
  const volcano = program
    .command("volcano")
    .description("explain, try out and guard the configuration of Volcano's scheduler")
    .addHelpText("after", EXAMPLES);

  reporting(subcommand(volcano, "explain", "print the configuration in force, argument by argument")).action(
    (file: string, flags: ExplainFlags) => explain(file, flags, io),
  );

  reporting(subcommand(volcano, "score", "rank nodes for a pod, with each plugin's share"))
    .requiredOption("--pod <file>", "a Pod, or a workload with a pod template")
    .addOption(repeatable("--nodes <file>", "a dump of the nodes and of the pods on them").makeOptionMandatory())
    .action((file: string, flags: ScoreFlags) => score(file, flags, io));

  subcommand(volcano, "relay", "pass on to the scheduler only what it survives")
    .argument("<source>", "the file in the mounted ConfigMap")
    .argument("<target>", "the file that the scheduler reads")
    .addOption(new Option("--once", "decide once and exit, as an init container").conflicts("metricsPort"))
    .option("--strict", "hold back a file with a fatal argument, instead of leaving the argument out")
    .addOption(portOption("--metrics-port <number>", "serve /metrics on this port"))
    .addOption(hostOption())
    .action((source: string, target: string, flags: RelayFlags) => relay(source, target, flags, io));
}
