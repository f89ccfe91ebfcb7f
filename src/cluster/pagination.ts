import { metadataText } from "../admission/metadata.ts";
import type { JsonObject } from "../util/json.ts";
import { ClusterError } from "./read-error.ts";

/** A page may be empty, but a server that sends this many in a row is going nowhere. */
const MAX_IDLE_PAGES = 100;

const identityOf = (item: JsonObject) =>
  metadataText(item, "uid") || `${metadataText(item, "namespace")}/${metadataText(item, "name")}`;

/** What one list has had so far, so that it gives each object once and comes to an end. */
export class Pagination {
  private readonly objects = new Set<string>();
  private readonly tokens = new Set<string>();
  private idlePages = 0;
  /** The pages that may come again, after restarts. */
  private earlierPages = 0;

  newAmong(items: readonly JsonObject[]): JsonObject[] {
    const fresh = items.filter((item) => this.objects.size < this.objects.add(identityOf(item)).size);
    this.idlePages = fresh.length > 0 ? 0 : this.idlePages + 1;
    return fresh;
  }

  /** The token of the next page, unless the list goes round. */
  follow(token: string): string {
    if (this.tokens.has(token) || this.idlePages > MAX_IDLE_PAGES + this.earlierPages) {
      throw new ClusterError("unavailable", "the server sends the same pages again");
    }
    this.tokens.add(token);
    return token;
  }

  restart(): void {
    this.earlierPages += this.tokens.size;
    this.tokens.clear();
  }
}
