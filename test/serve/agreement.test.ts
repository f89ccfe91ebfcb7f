import { expect, test } from "vitest";
import { Engine } from "../../src/admission/engine.ts";
import { Judge } from "../../src/commands/serve/judge.ts";
import { builtInPacks } from "../../src/packs/index.ts";
import { never } from "../../src/util/deadline.ts";
import { clone } from "../../src/util/json.ts";
import { objectsIn, objectsUnder, readCases } from "../support/cases.ts";

const OPERATORS = /^(kueue|grove|volcano|volcano-scheduler)\//;

/** What the API server does before it calls a validating webhook, and the stored object that it sends along. */
function reachWebhook(engine: Engine, manifest, deletes: boolean) {
  const select = (hook, pack) => "stage" in hook || pack.name === "kubernetes";
  const stages = ["decode", "webhook", "prepare", "schema", "rules"];
  const { verdict, operation, object, old } = deletes
    ? engine.delete(manifest, { select })
    : engine.apply(manifest, { stages, select });
  return verdict === "denied" ? undefined : { operation, object, old };
}

for (const { id, input, existing, crds, deletes, expected } of readCases().filter(({ id }) => OPERATORS.test(id))) {
  const [manifest, another] = objectsIn(input);
  if (!manifest || another) continue;

  test(`serve gives the recorded verdict on ${id}`, () => {
    const engine = new Engine({ packs: builtInPacks });
    engine.load({ existing: objectsIn(existing), crds: crds.flatMap(objectsUnder) });
    const write = reachWebhook(engine, manifest, deletes);
    const judge = new Judge(engine);
    const decide = (about) => judge.decide(judge.routes.get("/validate"), clone(about), never);
    const decision = write && decide(write);
    if (decision?.verdict === "allowed" && !expected.allowed) {
      // The only leniency: the stored object has the fault already, so `check` refuses an update that changes nothing.
      expect(write.operation).toBe("UPDATE");
      expect(engine.admit({ ...write, object: clone(write.old) }).verdict).toBe("denied");
      expect(decision.findings).not.toEqual([]);
    } else expect(decision?.verdict ?? "denied").toBe(expected.allowed ? "allowed" : "denied");
  });
}
