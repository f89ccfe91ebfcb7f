/** A whole body; `undefined` as soon as it has more than `mostBytes`. */
export async function readAtMost(body: AsyncIterable<Uint8Array>, mostBytes: number): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > mostBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** The wait that a `Retry-After` header asks for, in seconds or by a date; `undefined` if it asks for none. */
export function secondsToWait(retryAfter: string | string[] | undefined): number | undefined {
  const asked = String(retryAfter);
  if (/^\d+$/.test(asked)) return Number(asked);
  // `Date.parse` finds a date in nearly anything, such as `-1`.
  const date = /^[A-Z]/.test(asked) ? Date.parse(asked) : Number.NaN;
  return Number.isNaN(date) ? undefined : Math.max(0, (date - Date.now()) / 1000);
}
