import type { Progress } from "../report/progress.ts";
import type { JsonObject } from "../util/json.ts";
import type { Connection, ListOptions } from "./connection.ts";
import { type Resource, resourceName } from "./discovery.ts";
import { ClusterError, orClusterError } from "./read-error.ts";

const AT_A_TIME = 8;

/** Reads for one run: a few requests at a time, each once, and with a failure as a value. */
export class Reader {
  private readonly connection: Connection;
  private readonly asked = new Map<string, Promise<JsonObject | ClusterError | undefined>>();
  /** A resource that has used up its retries is not asked again for each of its objects. */
  private readonly broken = new Map<string, ClusterError>();
  private readonly lanes: Promise<unknown>[] = [];
  private readonly progress: Progress;
  private turn = 0;
  private done = 0;

  constructor(connection: Connection, progress: Progress) {
    this.progress = progress;
    this.connection = connection;
  }

  get(resource: Resource, name: string, namespace = ""): Promise<JsonObject | ClusterError | undefined> {
    const key = JSON.stringify([resourceName(resource), resource.version, resource.namespaced && namespace, name]);
    const answer = this.asked.get(key) ?? this.inTurn(resource, () => this.connection.get(resource, name, namespace));
    this.asked.set(key, answer);
    return answer;
  }

  list(resource: Resource, options?: ListOptions): Promise<JsonObject[] | ClusterError> {
    return this.inTurn(resource, async () => (await this.connection.listAll(resource, options)).items);
  }

  /** From now on, each read of the resource gives this failure and sends nothing. */
  avoid(resource: Resource, failure: ClusterError): void {
    this.broken.set(resourceName(resource), failure);
  }

  private inTurn<T>(resource: Resource, read: () => Promise<T>): Promise<T | ClusterError> {
    const lane = this.turn++ % AT_A_TIME;
    const answer = Promise.resolve(this.lanes[lane]).then(async () => {
      const outcome = this.broken.get(resourceName(resource)) ?? (await orClusterError(read()));
      if (outcome instanceof ClusterError && outcome.reason === "unavailable") this.avoid(resource, outcome);
      this.done++;
      this.progress.update(() => `reading the cluster: ${this.done} of ${this.turn}`);
      return outcome;
    });
    this.lanes[lane] = answer;
    return answer;
  }
}
