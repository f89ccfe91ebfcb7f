import { execFileSync, spawn } from "node:child_process";
import { closeSync, constants, openSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readAll } from "../../src/util/bytes.ts";
import { folderWith } from "../support/usher.ts";

test("a pipe that does not block is read to its end", () => {
  const pipe = join(folderWith({}), "pipe");
  execFileSync("mkfifo", [pipe]);
  const [reader, writer] = [openSync(pipe, constants.O_RDONLY | constants.O_NONBLOCK), openSync(pipe, "w")];
  spawn("sh", ["-c", "printf one; sleep 0.1; printf two"], { stdio: ["ignore", writer, "ignore"] });
  closeSync(writer);
  expect(String(readAll(reader))).toBe("onetwo");
  closeSync(reader);
});
