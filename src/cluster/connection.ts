import { createInterface } from "node:readline";
import { addAbortSignal, type Readable } from "node:stream";
import { metadataText } from "../admission/metadata.ts";
import { parseRelease } from "../config/release.ts";
import { listAt, textAt } from "../field/path.ts";
import type { Backoff } from "../net/client.ts";
import { apiVersionOf } from "../schema/definition.ts";
import { UsageError } from "../util/errors.ts";
import { isObject, type JsonObject } from "../util/json.ts";
import { type Discovery, discover, pathOfVersion, type Resource } from "./discovery.ts";
import { type Access, type ClusterFlags, findAccess } from "./kubeconfig.ts";
import { Pagination } from "./pagination.ts";
import { parseObject } from "./parse.ts";
import { ClusterError, errorOfStatus, notAnApiServer, orClusterError } from "./read-error.ts";
import { Transport } from "./transport.ts";

export interface ListOptions {
  /** All namespaces, unless given. */
  readonly namespace?: string | undefined;
  /** Makes each object smaller as soon as its page has come. */
  readonly reduce?: ((object: JsonObject) => JsonObject) | undefined;
  readonly pageSize?: number | undefined;
  /** For a list that a watch goes on from: a 410 is then an `expired` failure, and is not worked round. */
  readonly oneSnapshot?: boolean | undefined;
}

interface WatchOptions {
  readonly namespace?: string | undefined;
  readonly signal?: AbortSignal;
}

interface Page {
  readonly items: JsonObject[];
  readonly resourceVersion: string;
}

interface WatchEvent {
  /** `ADDED`, `MODIFIED`, `DELETED` or `BOOKMARK`. */
  readonly type: string;
  readonly object: JsonObject;
}

const PAGE_SIZE = 500;
/** A list that outlasts its snapshot this often always will. */
const RESTARTS = 2;
/** The server ends a watch after this long, so one that lasts longer has lost its peer. */
const WATCH_SECONDS = 240;

/** No object has such a name, and in a URL it would mean something else. */
const isPathSegment = (name: string) => !["", ".", ".."].includes(name) && !/[/%\p{Surrogate}]/u.test(name);

function pathOf(resource: Resource, namespace = ""): string {
  const scope = resource.namespaced && namespace !== "" ? `/namespaces/${encodeURIComponent(namespace)}` : "";
  return `${pathOfVersion(apiVersionOf(resource))}${scope}/${resource.plural}`;
}

/** The items of a built-in kind's list do not say what they are. */
function typed(item: JsonObject, resource: Resource): JsonObject {
  item.apiVersion = apiVersionOf(resource);
  item.kind = resource.kind;
  return item;
}

async function* eventsOf(body: Readable, resource: Resource): AsyncGenerator<WatchEvent> {
  try {
    for await (const line of createInterface({ input: body })) {
      const { type, object } = parseObject(line) ?? {};
      if (typeof type !== "string" || !isObject(object))
        throw new ClusterError("unavailable", "the watch sent no event");
      if (type === "ERROR") throw errorOfStatus(Number(object.code), object);
      yield { type, object: typed(object, resource) };
    }
  } catch (error) {
    throw error instanceof ClusterError ? error : new ClusterError("unavailable", "the watch was cut");
  } finally {
    body.destroy();
  }
}

/** A cluster, to read from. Each method fails with a `ClusterError`. */
export class Connection {
  readonly server: string;
  /** As the kubeconfig calls it. */
  readonly name: string;
  /** That of `--namespace`, or else of the context. */
  readonly namespace: string;
  private readonly transport: Transport;

  constructor(access: Access, backoff?: Partial<Backoff>) {
    this.server = access.cluster.server.replace(/\/\/[^/]*@/, "//");
    this.name = access.cluster.name;
    this.namespace = access.namespace;
    this.transport = new Transport(access, backoff);
  }

  /** Such as `v1.34.3`, and its minor release. */
  async version(): Promise<{ readonly text: string; readonly minor: number | undefined }> {
    const answer = await this.transport.object({ path: "/version" });
    const text = textAt(answer, "gitVersion");
    if (text === "") throw notAnApiServer();
    const emulated = textAt(answer, "emulationMinor");
    return { text, minor: parseRelease(`1.${emulated}`) ?? parseRelease(text) };
  }

  discover(): Promise<Discovery> {
    return discover(this.transport);
  }

  /** `undefined` if there is no such object. The namespace of a cluster-scoped kind is ignored. */
  async get(resource: Resource, name: string, namespace = this.namespace): Promise<JsonObject | undefined> {
    if (!isPathSegment(name) || (resource.namespaced && !isPathSegment(namespace))) return undefined;
    const path = `${pathOf(resource, namespace)}/${encodeURIComponent(name)}`;
    const answer = await orClusterError(this.transport.object({ path }));
    if (answer instanceof ClusterError) {
      if (answer.reason === "missing") return undefined;
      throw answer;
    }
    if (metadataText(answer, "name") !== name) throw notAnApiServer();
    return typed(answer, resource);
  }

  /**
   * Each object once, page by page. After a 410 it starts again and drops the repeats. If that keeps happening it
   * goes on from a newer snapshot, and fails as `inconsistent` after the last page.
   */
  async *list(resource: Resource, options: ListOptions = {}): AsyncGenerator<Page> {
    const { namespace, pageSize: limit = PAGE_SIZE, reduce = (item) => item } = options;
    const path = pathOf(resource, namespace);
    const pages = new Pagination();
    let [token, expiries] = ["", 0];
    for (;;) {
      const answer = await orClusterError(this.transport.object({ path, parameters: { limit, continue: token } }));
      if (answer instanceof ClusterError) {
        if (answer.reason !== "expired" || options.oneSnapshot) throw answer;
        const next = ++expiries > RESTARTS ? answer.continueToken : "";
        if (expiries > RESTARTS && (!next || next === token || expiries > RESTARTS * 10)) throw answer;
        token = next ?? "";
        pages.restart();
        continue;
      }
      if (!("items" in answer)) throw new ClusterError("unavailable", "the answer is not a list");
      const items = listAt(answer, "items").filter(isObject);
      yield {
        items: pages.newAmong(items).map((item) => reduce(typed(item, resource))),
        resourceVersion: textAt(answer, "metadata", "resourceVersion"),
      };
      const next = textAt(answer, "metadata", "continue");
      if (next === "") break;
      token = pages.follow(next);
    }
    if (expiries > RESTARTS) throw new ClusterError("inconsistent", "its pages come from different snapshots");
  }

  /** The whole list at once, for kinds of which all is kept anyway. */
  async listAll(resource: Resource, options?: ListOptions): Promise<Page> {
    const pages: Page[] = [];
    for await (const page of this.list(resource, options)) pages.push(page);
    return { items: pages.flatMap(({ items }) => items), resourceVersion: pages[0]?.resourceVersion ?? "" };
  }

  /** Resolves once the watch is open. Its events, with bookmarks, end when the server ends it. */
  async watch(resource: Resource, resourceVersion: string, { namespace, signal }: WatchOptions = {}) {
    const asked = { watch: "true", allowWatchBookmarks: "true", timeoutSeconds: WATCH_SECONDS };
    const body = await this.transport.stream({
      path: pathOf(resource, namespace),
      parameters: { ...asked, resourceVersion },
      deadlineMilliseconds: (WATCH_SECONDS + 15) * 1000,
    });
    return eventsOf(signal ? addAbortSignal(signal, body) : body, resource);
  }

  /** Ends what is under way. Idle sockets keep no process alive, so only a watcher needs it. */
  close(): void {
    this.transport.close();
  }
}

/** Reads the kubeconfig. Nothing is sent yet. */
export async function connect(flags: ClusterFlags, backoff?: Partial<Backoff>): Promise<Connection> {
  return new Connection(findAccess(flags), backoff);
}

/** The release and the kinds, without which a command cannot begin. */
export async function survey(connection: Connection) {
  const answer = await orClusterError(Promise.all([connection.version(), connection.discover()]));
  if (answer instanceof ClusterError)
    throw new UsageError(`cannot read the cluster at ${connection.server}: ${answer.message}`);
  const [version, discovery] = answer;
  return { version, discovery };
}
