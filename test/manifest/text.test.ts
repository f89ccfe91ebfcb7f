import { expect, test } from "vitest";
import { indexLines } from "../../src/manifest/text.ts";
import { decodeText } from "../../src/util/bytes.ts";

test.each([
  ["UTF-8", Buffer.from("é: 😀")],
  ["UTF-8 with a mark", Buffer.from("\ufeffé: 😀")],
  ["UTF-16LE", Buffer.from("\ufeffé: 😀", "utf16le")],
  ["UTF-16BE", Buffer.from("\ufeffé: 😀", "utf16le").swap16()],
])("%s is decoded", (_, bytes) => {
  expect(decodeText(bytes)).toBe("é: 😀");
});

test("LF, CRLF and CR each end a line", () => {
  const lines = indexLines("a\r\nbb\rc\n\nd");
  expect([1, 2, 3, 4, 5, 6].map((line) => lines.text(line))).toEqual(["a", "bb", "c", "", "d", ""]);
  expect([0, 4, 6, 9].map((offset) => Object.values(lines.position(offset)).join(":"))).toEqual([
    "1:1",
    "2:2",
    "3:1",
    "5:1",
  ]);
});
