import { setTimeout as sleep } from "node:timers/promises";
import type { Engine } from "../admission/engine.ts";
import { groupKind, type Kind } from "../admission/kind.ts";
import type { Pack } from "../admission/pack.ts";
import { Registry, webhookReadsOf } from "../admission/registry.ts";
import type { JsonObject } from "../util/json.ts";
import type { Connection } from "./connection.ts";
import { CRD_PAGE_SIZE, CRDS, definesKindWithRules, outlineOf } from "./crds.ts";
import { type Discovery, resourceName } from "./discovery.ts";
import { Informer, type InformerSpec, withoutBookkeeping } from "./informer.ts";
import {
  type Doubt,
  embeddingOf,
  isHost,
  managerLists,
  mayBeInstalled,
  namespacesOf,
  type OperatorFlags,
  oldestFirst,
} from "./operators.ts";
import { ClusterError, orClusterError } from "./read-error.ts";

/** Discovery lags behind a new CRD, so it is asked again soon after one, and then ever more rarely. */
const DISCOVERY_MILLISECONDS = { soonest: 250, latest: 60_000 };

/** Hears whether a watch, or discovery, works. */
export interface Monitor {
  condition(name: string, failure: ClusterError | undefined): void;
  gone(name: string): void;
}

const nameOf = ({ resource, namespace }: InformerSpec) => (namespace ? `${namespace}/` : "") + resourceName(resource);
const keyOf = (spec: InformerSpec) => `${nameOf(spec)}/${spec.resource.version}`;

/** Watches what the rules of some packs look up, for as long as the cluster serves it, and keeps an engine current. */
export class InformerSet {
  readonly packs: readonly Pack[];
  /** Resolves when the first lists are in, or have failed. */
  readonly ready: Promise<void>;
  private readonly connection: Connection;
  private readonly flags: OperatorFlags;
  private readonly monitor: Monitor;
  private readonly registry: Registry;
  private readonly informers = new Map<string, Informer>();
  private engine: Engine | undefined;
  private discovery: Discovery | undefined;
  /** The ConfigMaps and the operators' managers that the engine holds. */
  private hosts: readonly JsonObject[] = [];
  private wake = new AbortController();
  private stopped = false;

  constructor(packs: readonly Pack[], connection: Connection, flags: OperatorFlags, monitor: Monitor) {
    this.packs = packs;
    this.connection = connection;
    this.flags = flags;
    this.monitor = monitor;
    this.registry = new Registry(packs);
    this.ready = this.discover().then(async () => {
      await Promise.all([...this.informers.values()].map(({ reflector }) => reflector.settled));
      void this.keepDiscovering();
    });
  }

  /** Gives an engine all that is known, and from now on each change. */
  attach(engine: Engine): void {
    this.engine = engine;
    this.hosts = [];
    for (const informer of this.informers.values()) informer.fill(engine);
    this.storeHosts();
  }

  /** A configuration that was read once stays in force while its watch is down: its operator read it only once too. */
  doubtAbout(kind: Kind): Doubt | undefined {
    const embedding = embeddingOf(this.packs, kind);
    if (!embedding || !this.discovery) return "unread";
    if (!mayBeInstalled(embedding, this.discovery)) return "not installed";
    const namespaces = namespacesOf(embedding, this.flags);
    const unread = ({ spec, reflector }: Informer) =>
      isHost(this.packs, spec.resource) && namespaces.includes(spec.namespace ?? "") && !reflector.listed;
    return [...this.informers.values()].some(unread) ? "unread" : undefined;
  }

  stop(): void {
    this.stopped = true;
    this.engine = undefined;
    this.wake.abort();
    for (const informer of this.informers.values()) informer.withdraw();
  }

  private async keepDiscovering(): Promise<void> {
    const { soonest, latest } = DISCOVERY_MILLISECONDS;
    for (let wait = this.discovery ? latest : soonest; !this.stopped; wait = Math.min(wait * 2, latest)) {
      await sleep(wait, undefined, { signal: this.wake.signal }).catch(() => {});
      if (this.wake.signal.aborted && !this.stopped) {
        wait = soonest;
        // An operator's CRDs come in a burst.
        await sleep(soonest);
        this.wake = new AbortController();
      }
      if (!this.stopped) await this.discover();
    }
  }

  private async discover(): Promise<void> {
    const answer = await orClusterError(this.connection.discover());
    if (this.stopped) return;
    this.monitor.condition("discovery", answer instanceof ClusterError ? answer : undefined);
    if (answer instanceof ClusterError) return;
    this.discovery = answer;
    const specs = webhookReadsOf(this.packs).flatMap((kind) => this.specsFor(kind, answer));
    const managers = managerLists(this.packs, answer, this.flags)
      .filter(({ resource }) => !specs.some((spec) => groupKind(spec.resource) === groupKind(resource)))
      .map((list): InformerSpec => ({ ...list, hosts: true, reduce: withoutBookkeeping }));
    const wanted = new Map([...specs, ...managers].map((spec) => [keyOf(spec), spec]));
    for (const [key, informer] of this.informers) if (!wanted.has(key)) this.drop(key, informer);
    for (const [key, spec] of wanted) if (!this.informers.has(key)) this.informers.set(key, this.start(spec));
  }

  private specsFor(kind: Kind, discovery: Discovery): InformerSpec[] {
    const embedding = embeddingOf(this.packs, kind);
    const resource = discovery.find(embedding?.host ?? kind);
    if (!resource || isHost(this.packs, kind)) return [];
    if (embedding) {
      const namespaces = mayBeInstalled(embedding, discovery) ? namespacesOf(embedding, this.flags) : [];
      return namespaces.map((namespace) => ({ resource, namespace, hosts: true, reduce: withoutBookkeeping }));
    }
    if (groupKind(kind) !== groupKind(CRDS)) return [{ resource, reduce: withoutBookkeeping }];
    const reduce = (crd: JsonObject) =>
      definesKindWithRules(crd, this.registry) ? withoutBookkeeping(crd) : outlineOf(crd);
    return [{ resource, reduce, pageSize: CRD_PAGE_SIZE }];
  }

  private start(spec: InformerSpec): Informer {
    return new Informer(spec, {
      connection: this.connection,
      engine: () => this.engine,
      condition: (failure) => this.monitor.condition(nameOf(spec), failure),
      changed: () => {
        if (spec.hosts) this.storeHosts();
        // The first list is no news.
        else if (groupKind(spec.resource) === groupKind(CRDS) && this.informers.get(keyOf(spec))?.reflector.listed)
          this.wake.abort();
      },
    });
  }

  private drop(key: string, informer: Informer): void {
    this.informers.delete(key);
    informer.withdraw();
    this.monitor.gone(nameOf(informer.spec));
    if (informer.spec.hosts) this.storeHosts();
  }

  /** Several ConfigMaps may hold one operator's configuration, so after a change to one, all are given again. */
  private storeHosts(): void {
    const { engine } = this;
    if (!engine) return;
    const all = [...this.informers.values()].flatMap(({ spec, reflector }) =>
      spec.hosts ? [...reflector.objects.values()] : [],
    );
    const hosts = oldestFirst(all.filter((object) => engine.matters(object)));
    if (hosts.length === this.hosts.length && hosts.every((host, index) => host === this.hosts[index])) return;
    for (const host of this.hosts) engine.discard(host);
    for (const host of hosts) engine.store(host);
    this.hosts = hosts;
  }
}
