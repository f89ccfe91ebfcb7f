// What the recorded suites admit is, once stored, sound: an audit of it must raise no false alarm.
import { join } from "node:path";
import { expect, test } from "vitest";
import { Engine } from "../../src/admission/engine.ts";
import { Auditor } from "../../src/commands/audit/auditor.ts";
import { Upgrade } from "../../src/commands/audit/upgrade.ts";
import { builtInPacks as packs } from "../../src/packs/index.ts";
import { objectsIn, readCases } from "../support/cases.ts";

const ALARMS = /^audit\/(?:frozen|stranded|loses-data|restart|unservable)/;

test.each(["builtin", "kueue", "grove", "volcano"])(
  "what %s cases create is not frozen, and loses nothing",
  (suite) => {
    const cases = readCases(join(import.meta.dirname, "../conformance/cases", suite)).filter(
      ({ expected, deletes, crds }) => expected.allowed && !deletes && crds.length === 0,
    );
    const alarms = cases.flatMap(({ id, input, existing }) => {
      const engine = new Engine({ packs });
      engine.load({ existing: objectsIn(existing), inputs: objectsIn(input) });
      const created = objectsIn(input)
        .map((object) => engine.apply(object))
        .filter(({ operation }) => operation === "CREATE");
      const stored = created.map(({ object }) => ({ ...object, metadata: { ...object.metadata, uid: "1" } }));
      const upgrade = new Upgrade({ packs, target: {}, stored: [...objectsIn(existing), ...stored], next: [] });
      const auditor = new Auditor(upgrade);
      return stored
        .flatMap((object) => auditor.audit(object, () => undefined).findings)
        .filter(({ rule }) => ALARMS.test(rule))
        .map(({ severity, message }) => `${id}: ${severity}: ${message}`);
    });
    expect(cases.length).toBeGreaterThan(30);
    expect(alarms).toEqual([]);
  },
);
