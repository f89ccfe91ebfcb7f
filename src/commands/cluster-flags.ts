import { type Command, Option } from "commander";
import type { ClusterFlags } from "../cluster/kubeconfig.ts";
import type { OperatorFlags } from "../cluster/operators.ts";
import { UsageError } from "../util/errors.ts";
import { repeatable } from "./options.ts";

export interface LiveFlags extends ClusterFlags, OperatorFlags {
  readonly live?: boolean | undefined;
}

/** `--kubeconfig` and `--context`, as kubectl has them. */
export function addKubeconfigOptions(command: Command): Command {
  return command
    .option("--kubeconfig <file>", "the kubeconfig (default: KUBECONFIG, ~/.kube/config, or the pod's account)")
    .option("--context <name>", "the context in it (default: the current one)");
}

export const operatorNamespaceOption = () =>
  repeatable("--operator-namespace <name>", "where operators keep their configuration, if not in their usual ones");

/** Naming a cluster without `--live` must not look as if it had been asked. */
function requireLive(command: Command): void {
  const { live, kubeconfig, context, operatorNamespace } = command.opts<LiveFlags>();
  const given = Object.entries({ kubeconfig, context, "operator-namespace": operatorNamespace });
  const [stray] = given.find(([, value]) => value !== undefined) ?? [];
  if (stray && !live) throw new UsageError(`\`--${stray}\` needs \`--live\``);
}

/** The flags of `LiveFlags`. Load `../cluster/connection.ts` with `await import()`, and only for `--live`. */
export function addClusterOptions(
  command: Command,
  namespace = "the namespace of objects that name none (default: the context's)",
): Command {
  return addKubeconfigOptions(command.option("--live", "read from the cluster; nothing is ever written to it"))
    .addOption(new Option("-n, --namespace <name>", namespace))
    .hook("preAction", requireLive);
}
