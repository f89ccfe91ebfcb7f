// Reads what an answer needs of a cluster, and makes do with the job's own namespace where it may not see others.
import type { Engine } from "../../admission/engine.ts";
import { groupKind, type Kind } from "../../admission/kind.ts";
import type { Coverage } from "../../admission/state.ts";
import { connect, survey } from "../../cluster/connection.ts";
import type { Discovery, Resource } from "../../cluster/discovery.ts";
import { embeddingOf, mayBeInstalled, namespacesOf, oldestFirst } from "../../cluster/operators.ts";
import { ClusterError } from "../../cluster/read-error.ts";
import { Reader } from "../../cluster/reader.ts";
import type { Setup } from "../../config/setup.ts";
import { quote } from "../../field/problem.ts";
import { ConfigMap, Namespace } from "../../packs/kubernetes/kinds.generated.ts";
import type { Progress } from "../../report/progress.ts";
import { AUTOSCALER_STATUS } from "../../scheduling/nodes/growth.ts";
import { UsageError } from "../../util/errors.ts";
import type { JsonObject } from "../../util/json.ts";
import { LiveCheck } from "../../workspace/live/index.ts";
import type { WhyFlags } from "./command.ts";
import type { Holdings } from "./holdings.ts";
import { isCalled, type Named } from "./named.ts";

export class LiveCluster {
  /** Reads what admission needs. */
  readonly check: LiveCheck;
  private readonly flags: WhyFlags;
  private readonly reader: Reader;
  private readonly discovery: Discovery;
  private readonly progress: Progress;
  private readonly coverage = new Map<Kind, Coverage>();
  private count = 0;

  private constructor(flags: WhyFlags, check: LiveCheck, reader: Reader, discovery: Discovery, progress: Progress) {
    this.flags = flags;
    this.check = check;
    this.reader = reader;
    this.discovery = discovery;
    this.progress = progress;
  }

  static async open(flags: WhyFlags, setup: Setup, progress: Progress): Promise<LiveCluster> {
    const connection = await connect(flags);
    const { version, discovery } = await survey(connection);
    const reader = new Reader(connection, progress);
    const check = new LiveCheck(flags, setup, reader, {
      discovery,
      minor: version.minor,
      namespace: connection.namespace,
    });
    return new LiveCluster(flags, check, reader, discovery, progress);
  }

  /** `job` is a Kubernetes Job or else a Volcano one: each kind of that name is asked in turn. */
  async get({ kind, name }: Named): Promise<JsonObject | undefined> {
    const resources = this.discovery.listable().filter((resource) => isCalled(kind, resource));
    if (resources.length === 0) throw new UsageError(`the cluster has no kind ${quote(kind)}`);
    for (const resource of resources) {
      const answer = await this.reader.get(resource, name, this.check.setup.namespace);
      if (answer instanceof ClusterError)
        throw new UsageError(`cannot read ${quote(`${kind}/${name}`)}: ${answer.message}`);
      if (answer) return answer;
    }
    return undefined;
  }

  async read(kinds: readonly Kind[], namespaces: readonly string[], holdings: Holdings): Promise<void> {
    const configMaps = this.discovery.find(ConfigMap);
    const autoscaler = configMaps && this.fetch(configMaps, AUTOSCALER_STATUS, holdings);
    await Promise.all([
      autoscaler,
      this.check.read(),
      ...kinds.map((kind) => this.readKind(kind, namespaces, holdings)),
    ]);
  }

  /** Tells a loaded engine how much of each kind it has. */
  cover(engine: Engine): void {
    this.check.cover(engine);
    for (const [kind, coverage] of this.coverage) engine.cover(kind, coverage);
  }

  private async readKind(kind: Kind, namespaces: readonly string[], holdings: Holdings): Promise<void> {
    if (embeddingOf(holdings.engine.packs, kind)) return this.readConfiguration(kind, holdings);
    const resource = this.discovery.find(kind);
    if (!resource) {
      const isInDoubt = this.discovery.doubtAbout(kind.group) !== undefined;
      (isInDoubt ? holdings.withheld : holdings.unserved).add(groupKind(kind));
      return void this.coverage.set(kind, isInDoubt ? "unknown" : "complete");
    }
    this.coverage.set(kind, "complete");
    if (await this.list(resource, undefined, holdings)) return;
    holdings.withheld.add(groupKind(kind));
    const inOwn = (namespace: string) =>
      kind === Namespace
        ? this.fetch(resource, { name: namespace }, holdings)
        : resource.namespaced && this.list(resource, namespace, holdings);
    if ((await Promise.all(namespaces.map(inOwn))).includes(false)) this.coverage.set(kind, "unknown");
  }

  private async readConfiguration(kind: Kind, holdings: Holdings): Promise<void> {
    const embedding = embeddingOf(holdings.engine.packs, kind);
    const resource = embedding && mayBeInstalled(embedding, this.discovery) && this.discovery.find(embedding.host);
    if (!resource) return;
    const answers = await Promise.all(
      namespacesOf(embedding, this.flags).map((namespace) => this.reader.list(resource, { namespace })),
    );
    const hosts = answers.flatMap((answer) => (answer instanceof ClusterError ? [] : answer));
    const found = oldestFirst(hosts.filter((host) => holdings.engine.embeds(host, kind)));
    for (const host of found) holdings.add(host);
    if (found.length === 0 && answers.some((answer) => answer instanceof ClusterError))
      holdings.withheld.add(groupKind(kind));
  }

  /** Each object is handed on as its page comes, so that no page is kept. */
  private async list(resource: Resource, namespace: string | undefined, holdings: Holdings): Promise<boolean> {
    const reduce = (object: JsonObject) => {
      holdings.add(object);
      this.count++;
      this.progress.update(() => `reading the cluster: ${this.count} objects, now ${resource.plural}`);
      return HANDED_ON;
    };
    return !((await this.reader.list(resource, { namespace, reduce })) instanceof ClusterError);
  }

  private async fetch(
    resource: Resource,
    { name, namespace }: { name: string; namespace?: string },
    holdings: Holdings,
  ) {
    const answer = await this.reader.get(resource, name, namespace);
    if (answer && !(answer instanceof ClusterError)) holdings.add(answer);
    return !(answer instanceof ClusterError);
  }
}

const HANDED_ON: JsonObject = {};
