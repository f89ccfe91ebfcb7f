import { setTimeout as sleep } from "node:timers/promises";
import { metadataText } from "../admission/metadata.ts";
import { textAt } from "../field/path.ts";
import { describeError } from "../util/errors.ts";
import type { JsonObject } from "../util/json.ts";
import type { Connection, ListOptions } from "./connection.ts";
import type { Resource } from "./discovery.ts";
import { ClusterError } from "./read-error.ts";

interface MirrorListener {
  /** `before` is absent for a new object, `after` for one that is gone. */
  changed(before: JsonObject | undefined, after: JsonObject | undefined): void;
  /** The watch is open; or it is not, and why. */
  condition(failure: ClusterError | undefined): void;
}

const BACK_OFF = { first: 200, longest: 30_000 };
/** A watch that the server has ended is opened again at once. The copy counts as current for this long meanwhile. */
const GRACE_MILLISECONDS = 2000;

const keyOf = (object: JsonObject) => `${metadataText(object, "namespace")}/${metadataText(object, "name")}`;

/** A copy of one resource's objects, kept current by a list and then a watch, until it is stopped. */
export class Reflector {
  readonly objects = new Map<string, JsonObject>();
  /** Resolves when the first list and watch are in, or have failed. */
  readonly settled: Promise<void>;
  /** Whether the copy is current. */
  up = false;
  /** Whether it ever was. */
  listed = false;
  private readonly connection: Connection;
  private readonly resource: Resource;
  private readonly options: ListOptions;
  private readonly listener: MirrorListener;
  private readonly stopped = new AbortController();
  private settle = () => {};

  constructor(connection: Connection, resource: Resource, options: ListOptions, listener: MirrorListener) {
    this.connection = connection;
    this.resource = resource;
    this.options = options;
    this.listener = listener;
    this.settled = new Promise((resolve) => {
      this.settle = resolve;
    });
    void this.run();
  }

  stop(): void {
    this.stopped.abort();
    this.settle();
  }

  private async run(): Promise<void> {
    for (let wait = BACK_OFF.first; !this.stopped.signal.aborted; wait = Math.min(wait * 2, BACK_OFF.longest)) {
      const start = Date.now();
      try {
        await this.follow(await this.list());
      } catch (error) {
        if (this.up && Date.now() - start > BACK_OFF.longest) wait = BACK_OFF.first;
        this.report(error instanceof ClusterError ? error : new ClusterError("unavailable", describeError(error)));
      }
      // At random, so that replicas do not come back together.
      await this.pause(wait * (0.5 + Math.random() / 2));
    }
  }

  private async list(): Promise<string> {
    const page = await this.connection.listAll(this.resource, { ...this.options, oneSnapshot: true });
    const fresh = new Map(page.items.map((object) => [keyOf(object), object]));
    for (const key of [...this.objects.keys()]) if (!fresh.has(key)) this.put(key, undefined);
    for (const [key, object] of fresh) this.put(key, object);
    this.listed = true;
    return page.resourceVersion;
  }

  /** One watch after another, each from where the last one ended. */
  private async follow(listedAt: string): Promise<void> {
    const { reduce = (object) => object, namespace } = this.options;
    const { signal } = this.stopped;
    for (let version = listedAt; !signal.aborted; ) {
      const late = setTimeout(
        () => this.report(new ClusterError("unavailable", "the watch does not open")),
        GRACE_MILLISECONDS,
      );
      const watch = this.connection.watch(this.resource, version, { namespace, signal });
      const events = await watch.finally(() => clearTimeout(late));
      const opened = Date.now();
      this.report(undefined);
      for await (const { type, object } of events) {
        version = textAt(object, "metadata", "resourceVersion") || version;
        if (type !== "BOOKMARK") this.put(keyOf(object), type === "DELETED" ? undefined : reduce(object));
      }
      // A proxy that ends every watch at once must not make this spin.
      await this.pause(opened + GRACE_MILLISECONDS / 4 - Date.now());
    }
  }

  private put(key: string, after: JsonObject | undefined): void {
    if (this.stopped.signal.aborted) return;
    const before = this.objects.get(key);
    if (after) this.objects.set(key, after);
    else this.objects.delete(key);
    this.listener.changed(before, after);
  }

  private report(failure: ClusterError | undefined): void {
    if (this.stopped.signal.aborted || (this.up && !failure)) return;
    this.up = !failure;
    this.listener.condition(failure);
    this.settle();
  }

  private async pause(milliseconds: number): Promise<void> {
    await sleep(Math.max(0, milliseconds), undefined, { signal: this.stopped.signal }).catch(() => {});
  }
}
