import { decodeText } from "../util/bytes.ts";
import { describeError } from "../util/errors.ts";
import { lazy } from "../util/lazy.ts";
import { publicForm } from "./address.ts";
import { cacheFolder, readEntry, writeEntry } from "./cache.ts";

/** Gets files from the cache, or else from the network. A run with a warm cache loads no HTTP client. */
export class Downloader {
  private readonly web = lazy(async () => new (await import("./web.ts")).Web());
  private readonly note: (text: string) => void;
  private canKeep = true;

  constructor(note: (text: string) => void) {
    this.note = note;
  }

  /**
   * What `parse` makes of the file; `undefined` if the server has none. An error's message is the cause alone.
   * What `parse` throws on is not kept, so a proxy's error page does not outlast the outage.
   */
  async get<T>(url: URL, parse: (text: string) => T): Promise<T | undefined> {
    if (url.protocol !== "https:") throw new Error("only https addresses are followed");
    const parsed = (body: Uint8Array | undefined) => body && parse(decodeText(body));
    const entry = readEntry(url);
    if (entry?.fresh) return parsed(entry.body);
    try {
      const body = await (await this.web()).get(url);
      const value = parsed(body);
      this.keep(url, body);
      return value;
    } catch (error) {
      if (!entry) throw error;
      const day = entry.saved.toISOString().slice(0, 10);
      this.note(`cannot refresh ${publicForm(url)}, so its answer of ${day} is used: ${describeError(error)}`);
      return parsed(entry.body);
    }
  }

  private keep(url: URL, body: Uint8Array | undefined): void {
    try {
      if (this.canKeep) writeEntry(url, body);
    } catch (error) {
      this.note(`cannot keep downloads in ${cacheFolder()}: ${describeError(error)}`);
      this.canKeep = false;
    }
  }
}
