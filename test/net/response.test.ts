import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { readAtMost, secondsToWait } from "../../src/net/response.ts";

test.each([
  [4, "abcd"],
  [3, undefined],
])("a body of 4 bytes, under a limit of %i, is %s", async (limit, text) => {
  const body = Readable.from([Buffer.from("ab"), Buffer.from("cd")]);
  expect((await readAtMost(body, limit))?.toString()).toBe(text);
});

test.each([
  ["7", 7],
  ["0", 0],
  ["Thu, 01 Jan 1970 00:00:00 GMT", 0],
  ["-1", undefined],
  ["Soon", undefined],
  [undefined, undefined],
])("Retry-After: %s asks for a wait of %s", (header, seconds) => {
  expect(secondsToWait(header)).toBe(seconds);
});
