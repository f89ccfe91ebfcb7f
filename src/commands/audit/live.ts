import type { Engine } from "../../admission/engine.ts";
import { groupKind, type Kind, kindOf } from "../../admission/kind.ts";
import { metadataText } from "../../admission/metadata.ts";
import { embeddingsOf, managersOf } from "../../admission/pack.ts";
import type { Coverage } from "../../admission/state.ts";
import { type Connection, connect, survey } from "../../cluster/connection.ts";
import { hazardOf } from "../../cluster/crds.ts";
import { type Discovery, type Resource, resourceName } from "../../cluster/discovery.ts";
import type { ClusterFlags } from "../../cluster/kubeconfig.ts";
import { mayBeInstalled } from "../../cluster/operators.ts";
import { ClusterError, type ClusterErrorReason } from "../../cluster/read-error.ts";
import { AUDIT } from "../../config/audit-rules.ts";
import type { Policy } from "../../config/policy.ts";
import { type Finding, forbidden, quote } from "../../field/problem.ts";
import { reportedBy } from "../../field/rule-info.ts";
import { Crd } from "../../packs/crd/kind.ts";
import type { Progress } from "../../report/progress.ts";
import { apiVersionOf } from "../../schema/definition.ts";
import { type Manifest, manifestIn, textFile } from "../../sources/source.ts";
import type { JsonObject } from "../../util/json.ts";
import { crdsByKind, versionsOf } from "./raw-crd.ts";
import { LIVE_SOURCE, type Snapshot, type Stored } from "./snapshot.ts";

/** Secrets are none of an audit's business, and events are gone within the hour. */
const NEVER_LISTED = ["secrets", "events", "events.events.k8s.io"];

const ADVICE: Readonly<Partial<Record<ClusterErrorReason, string>>> = {
  forbidden: "get the right to list it, or leave it out with `skipKinds` in usher.yaml",
  stale: "repair or remove its APIService, and audit again",
  conversion: "repair the CRD's conversion webhook, and audit again",
};

interface LiveOptions {
  readonly flags: ClusterFlags;
  readonly policy: Policy;
  readonly progress: Progress;
}

const NOWHERE = { offset: 0, length: 0 };

function manifestOf(object: JsonObject | undefined, findings: readonly Finding[] = []): Manifest {
  const document = { object, findings, piece: NOWHERE, start: () => 0, locate: () => ({ span: NOWHERE }) };
  return manifestIn(textFile(LIVE_SOURCE, ""), document);
}

class LiveSnapshot implements Snapshot {
  readonly kept: JsonObject[] = [];
  readonly coverage = new Map<Kind, Coverage>();
  readonly release: number | undefined;
  readonly name: string;
  private readonly connection: Connection;
  private readonly discovery: Discovery;
  private readonly engine: Engine;
  private readonly options: LiveOptions;
  private crds = new Map<string, JsonObject>();
  /** The kinds of which all objects are kept, so that they are not listed twice. */
  private readonly listed = new Map<string, JsonObject[]>();
  /** By the name of what could not be read. */
  private readonly unread = new Map<string, Stored>();

  constructor(connection: Connection, found: Awaited<ReturnType<typeof survey>>, engine: Engine, options: LiveOptions) {
    this.connection = connection;
    this.discovery = found.discovery;
    this.release = found.version.minor;
    const { namespace } = options.flags;
    this.name = `${namespace ? `the namespace ${namespace} of ` : ""}${connection.name} (${connection.server})`;
    this.engine = engine;
    this.options = options;
  }

  /** The first pass. */
  async gather(): Promise<void> {
    await this.keepAll(Crd);
    this.crds = crdsByKind(this.kept);
    for (const kind of this.engine.reads) if (!this.listed.has(groupKind(kind))) await this.keepAll(kind);
    const managers = managersOf(this.engine.packs).filter((manager) => mayBeInstalled(manager, this.discovery));
    const hosts = [...embeddingsOf(this.engine.packs).map(({ host }) => host), ...managers.map(({ kind }) => kind)];
    for (const host of new Map(hosts.map((kind) => [groupKind(kind), kind])).values()) {
      // An operator's configuration and manager count wherever they are, whichever namespace is audited.
      for await (const object of this.list(host, undefined)) if (this.engine.matters(object)) this.kept.push(object);
    }
  }

  async *objects(): AsyncIterable<Stored> {
    const { flags, policy } = this.options;
    // What cannot be watched, such as metrics, is computed and not stored.
    const stored = this.discovery.listable().filter(({ verbs }) => verbs.includes("watch"));
    for (const resource of stored.filter((kind) => !policy.skips(kind))) {
      for await (const object of this.listed.get(groupKind(resource)) ?? this.list(resource, flags.namespace)) {
        yield { manifest: manifestOf(object) };
      }
    }
    for (const [apiVersion, failure] of this.discovery.stale) this.noteFailure(apiVersion, { apiVersion }, failure);
    for (const crd of this.crds.values()) {
      if (versionsOf(crd).some(({ served }) => served)) continue;
      this.noteFailure(metadataText(crd, "name"), {}, new ClusterError("missing", "its CRD serves no version"));
    }
    yield* [...this.unread.values()].filter(({ unread = {} }) => !policy.skips(kindOf(unread)));
  }

  private async keepAll(kind: Kind): Promise<void> {
    const resource = this.discovery.find(kind);
    if (!resource) return;
    const objects: JsonObject[] = [];
    for await (const object of this.list(kind, this.options.flags.namespace)) {
      objects.push(object);
      this.kept.push(object);
    }
    this.listed.set(groupKind(kind), objects);
    const name = resourceName(resource);
    this.coverage.set(kind, this.unread.has(name) || NEVER_LISTED.includes(name) ? "unknown" : "complete");
  }

  /** In the storage version, which needs the fewest conversions. A failure ends the list, and is noted. */
  private async *list(kind: Kind, namespace: string | undefined): AsyncIterable<JsonObject> {
    const crd = this.crds.get(groupKind(kind));
    const storage = crd && versionsOf(crd).find((version) => version.storage)?.name;
    const resource = this.discovery.find({ ...kind, version: storage ?? kind.version });
    if (!resource || NEVER_LISTED.includes(resourceName(resource))) return;
    const hazard = crd && hazardOf(crd, this.engine.catalogue);
    if (hazard) return this.noteUnread(resource, hazard);
    try {
      this.options.progress.update(() => `listing ${resourceName(resource)}`);
      for await (const page of this.connection.list(resource, { namespace })) yield* page.items;
    } catch (error) {
      if (!(error instanceof ClusterError)) throw error;
      this.noteUnread(resource, error);
    }
  }

  private noteUnread(resource: Resource, failure: ClusterError): void {
    this.noteFailure(resourceName(resource), { apiVersion: apiVersionOf(resource), kind: resource.kind }, failure);
  }

  private noteFailure(name: string, unread: JsonObject, { reason, message }: ClusterError): void {
    const help = ADVICE[reason] ?? "audit again once it can be read";
    const problem = forbidden({ path: [] }, `${quote(name)} is not audited: ${message}`, { help });
    const manifest = manifestOf(undefined, [reportedBy(AUDIT.notAudited, problem)]);
    this.unread.set(name, { manifest, unread });
  }
}

/** A cluster, which is only ever read. The engine only says which objects are worth keeping. */
export async function openCluster(engine: Engine, options: LiveOptions): Promise<Snapshot> {
  const connection = await connect(options.flags);
  const snapshot = new LiveSnapshot(connection, await survey(connection), engine, options);
  await snapshot.gather();
  return snapshot;
}
