import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { KubeConfig } from "@kubernetes/client-node/dist/config.js";
import type { Cluster, User } from "@kubernetes/client-node/dist/config_types.js";
import { load } from "js-yaml";
import { listAt, textAt } from "../field/path.ts";
import { quote } from "../field/problem.ts";
import { didYouMean } from "../field/suggest.ts";
import { proxyFor } from "../net/proxy.ts";
import { decodeText } from "../util/bytes.ts";
import { describeError, UsageError } from "../util/errors.ts";
import type { Json } from "../util/json.ts";

export interface ClusterFlags {
  readonly kubeconfig?: string | undefined;
  readonly context?: string | undefined;
  readonly namespace?: string | undefined;
}

/** Where a cluster is, and who we are to it. */
export interface Access {
  readonly cluster: Cluster;
  readonly user: User & { readonly tokenFile?: string | undefined };
  readonly namespace: string;
}

const SERVICE_ACCOUNT_TOKEN = "/var/run/secrets/kubernetes.io/serviceaccount/token";
const NOBODY = { name: "" };

/** The library knows no `tokenFile`, and looks for a plugin such as `./login` in the working directory. */
function completeUser(user: User, written: Json | undefined, folder: string): Access["user"] {
  const tokenFile = textAt(written, "user", "tokenFile");
  const command = textAt(written, "user", "exec", "command");
  return {
    ...user,
    ...(tokenFile !== "" && { tokenFile: resolve(folder, tokenFile) }),
    ...(command !== basename(command) && { exec: { ...user.exec, command: resolve(folder, command) } }),
  };
}

function readKubeconfig(file: string): KubeConfig {
  const config = new KubeConfig();
  try {
    const written = load(decodeText(readFileSync(file)), { json: true }) as Json | undefined;
    config.loadFromString(JSON.stringify(written ?? {}), { onInvalidEntry: "filter" });
    config.makePathsAbsolute(dirname(file));
    const names = config.contexts.flatMap(({ name, namespace = "" }) => [name, namespace]);
    if ([config.currentContext ?? "", ...names].some((name) => typeof name !== "string")) {
      throw new Error("the name of a context or of its namespace is not text: quote it");
    }
    const users = new Map(listAt(written, "users").map((user) => [textAt(user, "name"), user]));
    config.users = config.users.map((user) => completeUser(user, users.get(user.name), dirname(file)));
  } catch (error) {
    throw new UsageError(`cannot read the kubeconfig ${file}: ${describeError(error)}`);
  }
  return config;
}

function kubeconfigFiles({ kubeconfig }: ClusterFlags): string[] {
  if (kubeconfig) return [kubeconfig];
  const listed = process.env.KUBECONFIG?.split(delimiter).filter((file) => file !== "") ?? [];
  return (listed.length > 0 ? listed : [join(homedir(), ".kube", "config")]).filter((file) => existsSync(file));
}

/** As kubectl merges: the first file that has a name, or a current context, wins. */
function merge(configs: readonly KubeConfig[]): KubeConfig {
  const merged = new KubeConfig();
  merged.loadFromOptions({
    clusters: configs.flatMap(({ clusters }) => clusters),
    users: configs.flatMap(({ users }) => users),
    contexts: configs.flatMap(({ contexts }) => contexts),
    currentContext: configs.find(({ currentContext }) => currentContext)?.currentContext ?? "",
  });
  return merged;
}

function fromKubeconfig(config: KubeConfig, name: string, files: string): Access {
  const context = config.getContextObject(name);
  if (!context) {
    const names = config.contexts.map((known) => known.name);
    const help = didYouMean(name, names);
    throw new UsageError(`there is no context ${quote(name)} in ${files}${help ? `: ${help}` : ""}`);
  }
  const cluster = config.getCluster(context.cluster);
  const user = context.user ? config.getUser(context.user) : NOBODY;
  if (cluster && user) return { cluster, user, namespace: context.namespace ?? "default" };
  const lacking = cluster ? `user ${quote(context.user)}` : `cluster ${quote(context.cluster)} with a server`;
  throw new UsageError(`the context ${quote(name)} needs a ${lacking}, and there is none in ${files}`);
}

function fromServiceAccount(root: string): Access | undefined {
  const tokenFile = root + SERVICE_ACCOUNT_TOKEN;
  if (!process.env.KUBERNETES_SERVICE_HOST || !existsSync(tokenFile)) return undefined;
  const config = new KubeConfig();
  config.loadFromCluster(root);
  const cluster = config.getCurrentCluster();
  const namespace = config.contexts[0]?.namespace?.trim() || "default";
  return cluster ? { cluster, user: { ...NOBODY, tokenFile }, namespace } : undefined;
}

function withProxy(cluster: Cluster): Cluster {
  const server = /^https?:\/\//.test(cluster.server) ? cluster.server : `https://${cluster.server}`;
  if (!URL.canParse(server)) throw new UsageError(`the server of the cluster ${quote(cluster.name)} is no URL`);
  return { ...cluster, server, proxyUrl: cluster.proxyUrl || proxyFor(new URL(server), process.env) };
}

/** Finds the cluster where kubectl would, but never guesses `localhost:8080`. `root` is that of the pod's files. */
export function findAccess(flags: ClusterFlags, root = ""): Access {
  const files = kubeconfigFiles(flags);
  const config = merge(files.map(readKubeconfig));
  const context = flags.context || config.currentContext;
  const inPod = context || flags.kubeconfig ? undefined : fromServiceAccount(root);
  const access = context && files.length > 0 ? fromKubeconfig(config, context, files.join(", ")) : inPod;
  if (access) return { ...access, cluster: withProxy(access.cluster), namespace: flags.namespace || access.namespace };
  if (files.length > 0) throw new UsageError(`there is no current context in ${files.join(", ")}: give \`--context\``);
  throw new UsageError("found no kubeconfig: give `--kubeconfig`, or set KUBECONFIG to a file that exists");
}
