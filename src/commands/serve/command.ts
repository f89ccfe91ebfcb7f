import { type Command, Option } from "commander";
import { jsonLog, withoutContent } from "../../util/log.ts";
import { addClusterOptions, operatorNamespaceOption } from "../cluster-flags.ts";
import { addSetupOptions, hostOption, integerOption, portOption } from "../options.ts";
import type { ServeOptions } from "./serve.ts";

interface ServeFlags extends ServeOptions {
  readonly deadlineMs?: number;
  readonly drainSeconds: number;
}

const LINGER_MILLISECONDS = 200;

const EXAMPLES = `
Examples:
  usher serve --tls-cert-file tls.crt --tls-key-file tls.key
  usher serve --tls-cert-file tls.crt --tls-key-file tls.key --mode warn --pack ./team-rules.js
  usher serve --tls-cert-file tls.crt --tls-key-file tls.key --live`;

async function serveUntilStopped(flags: ServeFlags): Promise<void> {
  const { serve } = await import("./serve.ts");
  const log = jsonLog();
  const server = await serve({ ...flags, log, deadlineMilliseconds: flags.deadlineMs });
  // A user's pack can throw from a timer or a promise, where no rule's containment reaches.
  process.on("uncaughtException", (cause) => log.error(withoutContent(cause), "stray exception"));
  const signal = await new Promise((resolve) => process.on("SIGTERM", resolve).once("SIGINT", resolve));
  log.info({ signal }, "draining");
  await server.close(signal === "SIGTERM" ? flags.drainSeconds * 1000 : 0);
  log.info({}, "stopped");
  // A timer or a socket of a user's pack would keep the process until it is killed.
  setTimeout(() => process.exit(), LINGER_MILLISECONDS).unref();
}

export function addServeCommand(program: Command): void {
  const command = program
    .command("serve")
    .description("guard a cluster as an admission webhook")
    .requiredOption("--tls-cert-file <file>", "the certificate, read again when it changes")
    .requiredOption("--tls-key-file <file>", "its key")
    .addOption(portOption("--port <number>", "the port of the webhook").default(9443))
    .addOption(hostOption())
    .addOption(portOption("--metrics-port <number>", "a port without TLS for health and metrics"))
    .addOption(new Option("--mode <mode>", "`warn` denies nothing").choices(["enforce", "warn"]).default("enforce"))
    .addOption(integerOption("--max-body-bytes <number>", "the largest review (default: 40 MiB)", 1, 2 ** 28))
    .addOption(integerOption("--deadline-ms <number>", "the time that one review may take (default: 1000)", 1, 30_000))
    .addOption(
      integerOption("--drain-seconds <number>", "how long to go on answering after SIGTERM", 0, 600).default(5),
    );
  addClusterOptions(addSetupOptions(command))
    .addOption(operatorNamespaceOption())
    .addHelpText("after", EXAMPLES)
    .action(serveUntilStopped);
}
