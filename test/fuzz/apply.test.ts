import fc from "fast-check";
import { expect } from "vitest";
import { Engine } from "../../src/admission/engine.ts";
import { builtInPacks } from "../../src/packs/index.ts";
import { clone } from "../../src/util/json.ts";
import { fuzz } from "../support/fuzz.ts";

const engine = new Engine({ packs: builtInPacks });
const service = (spec, metadata = {}) => ({
  apiVersion: "v1",
  kind: "Service",
  metadata: { name: "a", ...metadata },
  spec,
});

const port = fc.record({
  port: fc.constantFrom(53, 80, 443),
  protocol: fc.constantFrom("TCP", "UDP"),
  targetPort: fc.constantFrom(1, 2),
});
const distinctPorts = fc.uniqueArray(port, { minLength: 1, selector: (one) => `${one.port}/${one.protocol}` });

fuzz(
  "a server-side applier that owns a list gets exactly the list that it applies",
  fc.property(distinctPorts, distinctPorts, (before, ports) => {
    const { object } = engine.apply(clone(service({ ports })), { serverSide: true }, clone(service({ ports: before })));
    expect(object.spec.ports).toEqual(clone(ports));
  }),
  100,
);

const id = fc.constantFrom(
  ".",
  "f:spec",
  "f:ports",
  "f:port",
  "f:__proto__",
  'k:{"port":53,"protocol":"TCP"}',
  "k:{",
  "v:1",
  "i:0",
);
const { fields } = fc.letrec((tie) => ({
  fields: fc.oneof({ maxDepth: 4 }, fc.jsonValue({ maxDepth: 1 }), fc.dictionary(id, tie("fields"))),
}));
const entry = fc.record({
  manager: fc.constantFrom("helm", "a"),
  operation: fc.constantFrom("Apply", "Update"),
  fieldsV1: fields,
});
const ports = fc.array(fc.oneof(port, fc.jsonValue({ maxDepth: 1 })), { maxLength: 4 });

fuzz(
  "no `managedFields` and no list makes an apply crash",
  fc.property(
    fc.array(entry, { maxLength: 3 }),
    ports,
    ports,
    fc.boolean(),
    (managedFields, before, after, serverSide) => {
      const stored = clone(service({ ports: before }, { uid: "u", managedFields }));
      expect(engine.apply(clone(service({ ports: after })), { serverSide }, stored).crashes).toEqual([]);
    },
  ),
  200,
);
