import { chmodSync, lstatSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeAtomically } from "../../src/util/atomic-write.ts";
import { folderWith } from "../support/usher.ts";

test("replaces the file instead of writing into it, and keeps its mode", () => {
  const folder = folderWith({});
  const file = join(folder, "a");
  writeAtomically(file, "old");
  chmodSync(file, 0o660);
  const before = statSync(file);
  writeAtomically(file, "new");
  expect(readFileSync(file, "utf8")).toBe("new");
  expect(statSync(file).ino).not.toBe(before.ino);
  expect(statSync(file).mode).toBe(before.mode);
  expect(readdirSync(folder)).toEqual(["a"]);
});

test("writes through a link", () => {
  const folder = folderWith({});
  writeAtomically(join(folder, "a"), "old");
  symlinkSync("a", join(folder, "link"));
  writeAtomically(join(folder, "link"), "new");
  expect(lstatSync(join(folder, "link")).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(folder, "a"), "utf8")).toBe("new");
});

test("leaves no draft behind when it fails", () => {
  const folder = folderWith({});
  mkdirSync(join(folder, "a"));
  expect(() => writeAtomically(join(folder, "a"), "text")).toThrow();
  expect(readdirSync(folder)).toEqual(["a"]);
});
