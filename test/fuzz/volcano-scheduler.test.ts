import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect } from "vitest";
import { Relay } from "../../src/commands/volcano/relay.ts";
import { fateOf } from "../../src/packs/volcano-scheduler/analysis.ts";
import { ACTIONS } from "../../src/packs/volcano-scheduler/arguments/actions.ts";
import { PLUGINS } from "../../src/packs/volcano-scheduler/arguments/plugins.ts";
import { inForce } from "../../src/packs/volcano-scheduler/in-force.ts";
import { reviewConfiguration } from "../../src/packs/volcano-scheduler/review.ts";
import { rewrite } from "../../src/packs/volcano-scheduler/rewrite.ts";
import { fuzz } from "../support/fuzz.ts";
import { usher } from "../support/usher.ts";

const words = (text: string) => fc.constantFrom(...text.split(" "));
const joined = (item, open = "{", close = "}") =>
  fc.array(item, { maxLength: 4 }).map((items) => open + items.join(", ") + close);
const pair = (key, value) => fc.tuple(key, value).map(([k, v]) => `${k}: ${v}`);

const scalar = fc.oneof(
  words(
    'true true "true" no ~ 0 -1 -1 10 "10" 2.5 10.0 .nan 1e30 9223372037 18446744073709551615 10m a lowNodeUtilization *a',
  ),
  fc.string({ unit: "binary", maxLength: 3 }).map((text) => JSON.stringify(text)),
);
const innerKey = words(
  'cpu type weight Weight enable resources resourceWeight resourceProportion a.cpu "*" 1 ~ utilization name params thresholds __proto__',
);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    scalar,
    scalar,
    joined(tie("value"), "[", "]"),
    joined(pair(innerKey, tie("value"))),
  ),
}));

const setup = { release: 15, actions: new Set(), switches: new Map() };
const entryOf = (table, names = Object.keys(table)) =>
  fc.constantFrom(...names).chain((name) => {
    const key = fc.constantFrom(...table[name].arguments(setup).fields.keys(), "tdm.revocable-zone.a");
    return joined(pair(key, value)).map((args) => `{name: ${name}, arguments: ${args}}`);
  });
const plugin = fc.oneof(
  entryOf(PLUGINS),
  entryOf(PLUGINS, ["resource-strategy-fit", "predicates", "deviceshare", "rescheduling"]),
);

const wellFormed = fc
  .tuple(joined(plugin, "[", "]"), joined(entryOf(ACTIONS), "[", "]"))
  .map(
    ([plugins, entries]) =>
      `a: &a {weight: "2"}\nactions: allocate, preempt, shuffle\ntiers:\n- plugins: ${plugins}\nconfigurations: ${entries}\n`,
  );
const damaged = fc
  .tuple(wellFormed, fc.nat(), fc.nat(3), words(' \n \t : , [ ] { } " & * <<: !!int \n---\n # \0'))
  .map(([text, at, cut, piece]) => text.slice(0, at % text.length) + piece + text.slice((at % text.length) + cut));
const anyText = fc.oneof(wellFormed, wellFormed, damaged, fc.string());
const release = fc.integer({ min: 12, max: 16 });

fuzz(
  "reading a scheduler configuration never throws, and findings lie in the text",
  fc.property(anyText, anyText, release, (text, previous, release) => {
    const { analysis, findings } = reviewConfiguration(text, { release }, { previous });
    inForce(analysis);
    for (const { at, message } of findings) {
      expect(at?.offset ?? 0).toBeLessThanOrEqual(text.length + 1);
      expect(message).not.toMatch(/\n|undefined/);
    }
  }),
  150,
);

fuzz(
  "a rewritten configuration means the same",
  fc.property(wellFormed, (text) => {
    const { analysis } = reviewConfiguration(text, { release: 15 });
    fc.pre(fateOf(analysis) !== "refused");
    const again = reviewConfiguration(rewrite(analysis.configuration, new Set()), { release: 15 }).analysis;
    expect(inForce(again)).toEqual(inForce(analysis));
  }),
  150,
);

const folder = mkdtempSync(join(tmpdir(), "usher-"));
afterAll(() => rmSync(folder, { recursive: true }));
const [source, target] = [join(folder, "source.conf"), join(folder, "target.conf")];
const log = { info() {}, warn() {}, error() {} };

fuzz(
  "whatever the relay's source holds, `usher check` finds no error in its target",
  fc.asyncProperty(
    fc.oneof(anyText, anyText, fc.uint8Array()),
    fc.boolean(),
    release,
    async (content, strict, release) => {
      writeFileSync(source, content);
      const relay = new Relay({ source, target, strict, scheduler: { release }, log });
      relay.close();
      const { status, stdout } = await usher(["check", target, `--volcano-version=1.${release}`]);
      expect(status, stdout).toBe(0);
      // A fatal argument costs only itself.
      if (
        !strict &&
        typeof content === "string" &&
        fateOf(reviewConfiguration(content, { release }).analysis) === "crashes"
      ) {
        expect(relay.decision).toBe("repaired");
      }
    },
  ),
  150,
);
