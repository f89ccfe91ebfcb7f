import type { IncomingMessage } from "node:http";
import { Refusal } from "./review.ts";

/** A review holds two objects of up to 3 MiB, and spells `<` in six bytes. */
export const DEFAULT_BODY_CAP = 40 * 1024 * 1024;
/** All bodies that are still arriving may take this many times the cap. */
const BODIES_AT_ONCE = 2;

/** Reads bodies under a cap on each and on all together, counted as the bytes arrive. */
export function bodyReader(cap: number) {
  let held = 0;
  const tooLarge = () => new Refusal(413, `the body is larger than the limit of ${cap} bytes`);

  /** `done` is called once, or never if the client vanishes. */
  return (request: IncomingMessage, done: (body: string | Refusal) => void): void => {
    if (Number(request.headers["content-length"]) > cap) {
      done(tooLarge());
      return;
    }
    let chunks: Buffer[] | undefined = [];
    let size = 0;
    const release = () => {
      held -= size;
      size = 0;
      chunks = undefined;
    };
    const finish = (body: string | Refusal) => {
      release();
      done(body);
    };
    request.on("data", (chunk: Buffer) => {
      if (!chunks) return;
      chunks.push(chunk);
      size += chunk.length;
      held += chunk.length;
      if (size > cap) finish(tooLarge());
      // A review that came in one piece is about to be released, so large ones cannot crowd it out.
      else if (held > cap * BODIES_AT_ONCE && chunks.length > 1)
        finish(new Refusal(503, "too many large bodies are arriving"));
    });
    request.on(
      "end",
      () => chunks && finish((chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks)).toString()),
    );
    request.on("close", release).on("error", release);
  };
}
