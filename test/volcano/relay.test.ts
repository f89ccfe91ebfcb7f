import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, statSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test, vi } from "vitest";
import { Relay } from "../../src/commands/volcano/relay.ts";
import { RelayMetrics } from "../../src/commands/volcano/relay-metrics.ts";
import { BUILT_IN_CONFIGURATION } from "../../src/packs/volcano-scheduler/scheduler.ts";
import { findingsOf, valuesOf, withPlugin } from "../packs/volcano-scheduler/support.ts";
import { mountedVolume } from "../support/mounted-volume.ts";
import { folderWith, usher } from "../support/usher.ts";

const KEY = "volcano-scheduler.conf";
const fit = (args) => withPlugin("resource-strategy-fit", args);
const share = (...modes) => withPlugin("deviceshare", modes.map((mode) => `deviceshare.${mode}Enable: true`).join());
const GOOD = `\ufeff# ours\r\n${fit("resourceStrategyFitWeight: 0x14")}`;
const FATAL = fit('resourceStrategyFitWeight: "20", resources: {gpu: {weight: 3}}');
const REFUSED = "actions: alocate";
const eventually = (assertion) => vi.waitFor(assertion, { timeout: 20_000, interval: 10 });

function relayOnce(source, { last = undefined, target = join(folderWith({}), KEY), ...options } = {}) {
  if (last !== undefined) writeFileSync(target, last);
  const lines = [];
  const log = Object.fromEntries(
    ["info", "warn", "error"].map((level) => [level, (fields) => lines.push({ level, ...fields })]),
  );
  const path = mountedVolume(source === undefined ? {} : { [KEY]: source }).path(KEY);
  new Relay({ source: path, target, scheduler: { release: 15 }, log, ...options }).close();
  expect(lines).toHaveLength(1);
  return { ...lines[0], text: lines[0].decision === "failed" ? undefined : readFileSync(target, "utf8") };
}

test.each([
  ["a sound file passes byte for byte", GOOD, {}, { decision: "passed", level: "info", text: GOOD, written: true }],
  ["so does one with a warning", fit("x: 1"), {}, { decision: "passed", level: "warn", text: fit("x: 1") }],
  ["an unchanged file is not written", GOOD, { last: GOOD }, { decision: "passed", written: false }],
  ["a refused file is held back", REFUSED, { last: GOOD }, { decision: "kept", text: GOOD, findings: [{ line: 1 }] }],
  ["so is a missing one", undefined, { last: GOOD }, { decision: "kept", text: GOOD }],
  ["and one that is not UTF-8", Buffer.from(`# \xe9\n${fit("")}`, "latin1"), { last: GOOD }, { decision: "kept" }],
  ["and, if strict, a fatal one", FATAL, { last: GOOD, strict: true }, { decision: "kept", text: GOOD }],
  ["with no target, the default is written", REFUSED, {}, { decision: "defaulted", text: BUILT_IN_CONFIGURATION }],
  ["a fatal target is no last good one", REFUSED, { last: FATAL }, { decision: "defaulted" }],
  ["an older scheduler takes an unknown action", REFUSED, { scheduler: { release: 13 } }, { decision: "passed" }],
  ["a target that cannot be written", GOOD, { target: "/no/such/folder/a" }, { decision: "failed", level: "error" }],
])("%s", (_, source, options, expected) => expect(relayOnce(source, options)).toMatchObject(expected));

test.each([
  ["only the fatal value", FATAL, { resourceStrategyFitWeight: 10, "resources.gpu.weight": 3 }],
  [
    "the value that it hid",
    fit('resourceStrategyFitWeight: 5, resourceStrategyFitWeight: "5"'),
    { resourceStrategyFitWeight: 10 },
  ],
  [
    "each use of an anchor",
    fit("resources: {a: &a {type: MostAllocated, weight: x}, b: *a}"),
    { "resources.b.type": "MostAllocated", "resources.b.weight": 1 },
  ],
  [
    "all GPU modes but the first",
    share("GPUNumber", "VGPU", "GPUSharing"),
    { "deviceshare.GPUNumberEnable": true, "deviceshare.GPUSharingEnable": false },
  ],
])("a repair leaves out %s", (_, source, values) => {
  const { decision, level, text } = relayOnce(source);
  expect([decision, level, findingsOf(text)]).toEqual(["repaired", "warn", []]);
  expect(valuesOf(text)).toMatchObject(values);
});

test("a GPU mode that the source drops for another is switched off", () => {
  const { decision, text } = relayOnce(share("VGPU"), { last: share("GPUSharing") });
  expect([decision, findingsOf(text, { previous: share("GPUSharing") })]).toEqual(["repaired", []]);
  expect(valuesOf(text)["deviceshare.VGPUEnable"]).toBe(true);
});

test("a write shows in the target's folder as a new file, which the scheduler reloads on", async () => {
  const folder = folderWith({});
  const events = [];
  const watcher = watch(folder, (event, name) => events.push(`${event} ${name}`));
  onTestFinished(() => watcher.close());
  relayOnce(GOOD, { target: join(folder, KEY) });
  await eventually(() => expect(events).toContain(`rename ${KEY}`));
});

test("the metric says whether the source is in force", async () => {
  const metrics = new RelayMetrics();
  const server = await metrics.listen({ host: "127.0.0.1", port: 0 });
  onTestFinished(() => void server.close());
  const scrape = (path) => fetch(`http://127.0.0.1:${server.address().port}${path}`);
  for (const [source, value] of [
    [GOOD, 1],
    [FATAL, 0],
    [REFUSED, 0],
    [GOOD, 1],
  ]) {
    relayOnce(source, { onDecision: (decision) => metrics.record(decision) });
    expect(await (await scrape("/metrics")).text()).toContain(`usher_volcano_relay_source_in_force ${value}`);
  }
  expect((await scrape("/")).status).toBe(404);
});

test("the source is never the target", async () => {
  const path = mountedVolume({ [KEY]: FATAL }).path(KEY);
  expect(await usher(["volcano", "relay", path, path, "--once"])).toMatchObject({ status: 2 });
  expect(readFileSync(path, "utf8")).toBe(FATAL);
});

const command = (...args) => [process.execPath, ["bin/usher.js", "volcano", "relay", ...args]] as const;

test("`--once` exits 0 whenever it leaves a usable target", { timeout: 60_000 }, () => {
  const [source, folder] = [mountedVolume({ [KEY]: REFUSED }).path(KEY), folderWith({})];
  expect(spawnSync(...command(source, join(folder, KEY), "--once")).status).toBe(0);
  expect(spawnSync(...command(source, join(folder, "absent", KEY), "--once")).status).toBe(2);
});

test("a reader never sees a partial or fatal file, though the relay is killed", { timeout: 120_000 }, async () => {
  // Large enough that a write in place would be caught half done.
  const [first, second] = ["first", "second"].map((word) => `# ${word.repeat(100_000)}\n${fit("")}`);
  const volume = mountedVolume({ [KEY]: first });
  const target = join(folderWith({}), KEY);
  const decisions = [];
  function start() {
    const child = spawn(...command(volume.path(KEY), target));
    createInterface(child.stdout).on("line", (line) => decisions.push(JSON.parse(line).decision));
    onTestFinished(() => void child.kill("SIGKILL"));
    return child;
  }
  async function expectAfter(step, decision) {
    decisions.length = 0;
    const result = step();
    await eventually(() => expect(decisions).toEqual([decision]));
    return result;
  }

  let relay = await expectAfter(start, "passed");
  const seen = new Set<string>();
  const reader = setInterval(() => seen.add(readFileSync(target, "utf8")), 1);
  onTestFinished(() => clearInterval(reader));
  const swapTo = (text) => () => volume.swap({ [KEY]: text });
  const kill = () => once(relay.kill("SIGKILL") && relay, "close");

  await expectAfter(swapTo(FATAL), "repaired");
  await expectAfter(swapTo(second), "passed");
  await expectAfter(swapTo(REFUSED), "kept");
  const { ino } = statSync(target);
  await kill();
  relay = await expectAfter(start, "kept");
  expect([statSync(target).ino, readFileSync(target, "utf8")]).toEqual([ino, second]);

  // The first event in the target's folder is the start of a write.
  const watcher = watch(join(target, ".."));
  swapTo(first)();
  await once(watcher, "change");
  await kill();
  watcher.close();
  relay = await expectAfter(start, "passed");
  await eventually(() => expect(readFileSync(target, "utf8")).toBe(first));

  const repaired = relayOnce(FATAL).text;
  expect([...seen].filter((text) => ![first, second, repaired].includes(text))).toEqual([]);
  expect(seen).toContain(second);
  relay.kill("SIGTERM");
  expect(await once(relay, "close")).toEqual([0, null]);
});

test.each([
  ["passed", GOOD],
  ["kept", REFUSED],
])("a target that is deleted or changed after it was %s is restored", async (decision, source) => {
  const folder = folderWith({ source, "out/target": GOOD });
  const target = join(folder, "out/target");
  const log = { info() {}, warn() {}, error() {} };
  const relay = new Relay({
    source: join(folder, "source"),
    target,
    scheduler: { release: 15 },
    log,
    pollMilliseconds: 20,
  });
  onTestFinished(() => relay.close());
  for (const harm of [() => rmSync(target), () => rmSync(target), () => writeFileSync(target, REFUSED)]) {
    harm();
    await eventually(() => expect(readFileSync(target, "utf8")).toBe(GOOD));
  }
  rmSync(join(folder, "out"), { recursive: true });
  await eventually(() => expect(relay.decision).toBe("failed"));
  mkdirSync(join(folder, "out"));
  await eventually(() => expect([readFileSync(target, "utf8"), relay.decision]).toEqual([GOOD, decision]));
});
