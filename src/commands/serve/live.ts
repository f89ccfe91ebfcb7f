// `serve --live`: the cluster's state, which outlasts each engine that a reload replaces.
import { Counter, Gauge } from "prom-client";
import type { Engine } from "../../admission/engine.ts";
import type { Pack } from "../../admission/pack.ts";
import { type Connection, connect } from "../../cluster/connection.ts";
import { InformerSet, type Monitor } from "../../cluster/informer-set.ts";
import type { ClusterFlags } from "../../cluster/kubeconfig.ts";
import { hedged, type OperatorFlags } from "../../cluster/operators.ts";
import type { Observer } from "./observer.ts";

/** The label is the name of a resource that a rule reads, so no client chooses it. */
function monitorFor({ registry, log }: Observer): Monitor {
  const common = { labelNames: ["resource"], registers: [registry] };
  const up = new Gauge({ ...common, name: "usher_watch_up", help: "0 while a resource's objects are not known." });
  const failures = new Counter({
    ...common,
    name: "usher_watch_failures_total",
    help: "Lists and watches that failed.",
  });
  const working = new Set<string>();
  return {
    condition(resource, failure) {
      up.set({ resource }, failure ? 0 : 1);
      if (failure) {
        failures.inc({ resource });
        working.delete(resource);
        log.warn({ resource, reason: failure.reason, error: failure.message }, "not watching");
      } else if (!working.has(resource)) {
        working.add(resource);
        log.info({ resource }, "watching");
      }
    },
    gone(resource) {
      up.remove({ resource });
      working.delete(resource);
      log.info({ resource }, "no longer served");
    },
  };
}

const namesOf = (packs: readonly Pack[]) => packs.map(({ name }) => name).join();

export class LiveState {
  private readonly connection: Connection;
  private readonly flags: OperatorFlags;
  private readonly monitor: Monitor;
  private informers: InformerSet | undefined;
  /** One that is getting ready to take over. */
  private successor: InformerSet | undefined;

  constructor(connection: Connection, flags: OperatorFlags, observer: Observer) {
    this.connection = connection;
    this.flags = flags;
    this.monitor = monitorFor(observer);
  }

  /** The packs for an engine that will be attached. */
  hedge(packs: readonly Pack[]): Pack[] {
    return hedged(packs, (kind) => this.informers?.doubtAbout(kind));
  }

  /** Fills an engine and keeps it current, in place of the last one. Only other packs make it list again. */
  async attach(engine: Engine): Promise<void> {
    if (!this.informers || namesOf(this.informers.packs) !== namesOf(engine.packs)) {
      this.successor = new InformerSet(engine.packs, this.connection, this.flags, this.monitor);
      await this.successor.ready;
      this.informers?.stop();
      this.informers = this.successor;
    }
    this.informers.attach(engine);
  }

  close(): void {
    this.informers?.stop();
    this.successor?.stop();
    this.connection.close();
  }
}

export async function openLiveState(flags: ClusterFlags & OperatorFlags, observer: Observer): Promise<LiveState> {
  return new LiveState(await connect(flags), flags, observer);
}
