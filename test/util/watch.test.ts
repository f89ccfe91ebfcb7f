import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { MAX_WATCHED_FILE, watchFiles } from "../../src/util/watch.ts";
import { mountedVolume } from "../support/mounted-volume.ts";
import { folderWith } from "../support/usher.ts";

const eventually = (assertion) => vi.waitFor(assertion, { timeout: 4000, interval: 10 });

function watching(files, options = {}) {
  const [loads, faults] = [[], []];
  const watched = watchFiles({
    files,
    load: (contents) => contents.map((content) => JSON.parse(String(content))),
    onLoad: (value) => loads.push(value),
    onFault: (fault) => faults.push(fault),
    pollMilliseconds: 60_000,
    ...options,
  });
  onTestFinished(watched.close);
  return { watched, loads, faults };
}

test("follows the kubelet's swap, and keeps the last good value", async () => {
  const volume = mountedVolume({ a: "1", b: "2" });
  const { watched, loads } = watching([volume.path("a"), volume.path("b")]);
  expect(watched.value).toEqual([1, 2]);

  volume.swap({ a: "3", b: "{" });
  await eventually(() => expect(watched.fault).toBeInstanceOf(SyntaxError));
  expect(watched.value).toEqual([1, 2]);

  volume.swap({ a: "3" });
  await eventually(() => expect(watched.fault).toMatchObject({ code: "ENOENT" }));

  volume.swap({ a: "3", b: "4" });
  await eventually(() => expect(watched.fault).toBeUndefined());
  expect(loads).toEqual([
    [1, 2],
    [3, 4],
  ]);
});

test("finds a folder that appears later, by polling", async () => {
  const folder = join(folderWith({}), "later");
  const { watched, faults } = watching([join(folder, "a")], { pollMilliseconds: 10 });
  expect(watched.value).toBeUndefined();
  mkdirSync(folder);
  writeFileSync(join(folder, "a"), "1");
  await eventually(() => expect(watched.value).toEqual([1]));
  expect(faults).toHaveLength(1);
});

test("tries a refused content again, and reports it once", async () => {
  let tries = 0;
  const load = () => {
    if (++tries < 3) throw new Error("not yet");
    return "ready";
  };
  const { watched, faults } = watching([mountedVolume({ a: "" }).path("a")], { load, pollMilliseconds: 10 });
  await eventually(() => expect(watched.value).toBe("ready"));
  expect(faults).toHaveLength(1);
});

test("does not load an unchanged content again", async () => {
  const volume = mountedVolume({ a: "1", b: "1" });
  const [a, b] = [watching([volume.path("a")]), watching([volume.path("b")])];
  volume.swap({ a: "1", b: "2" });
  await eventually(() => expect(b.watched.value).toEqual([2]));
  expect(a.loads).toEqual([[1]]);
});

test("refuses a folder, and a file past the limit", () => {
  const volume = mountedVolume({ huge: Buffer.alloc(MAX_WATCHED_FILE + 1) });
  expect(watching([volume.path("..data")]).watched.fault.message).toContain("not a regular file");
  expect(watching([volume.path("huge")]).watched.fault.message).toContain("larger than");
});
