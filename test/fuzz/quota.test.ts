import fc from "fast-check";
import { expect } from "vitest";
import { Engine } from "../../src/admission/engine.ts";
import { builtInPacks } from "../../src/packs/index.ts";
import { quota, sized } from "../packs/admission-plugins/support.ts";
import { fuzz } from "../support/fuzz.ts";

const millis = fc.integer({ min: 0, max: 3000 });

fuzz(
  "a quota admits the pods of a file as if they were created one by one",
  fc.property(millis, millis, fc.array(millis, { maxLength: 8 }), (hard, used, requests) => {
    const pods = requests.map((cpu, index) => sized({ requests: { cpu: `${cpu}m` } }, `p${index}`));
    const engine = new Engine({ packs: builtInPacks });
    engine.load({ existing: [quota({ cpu: `${hard}m` }, { cpu: `${used}m` })], inputs: structuredClone(pods) });
    let taken = used;
    const expected = requests.map((cpu) => {
      const fits = cpu === 0 || taken + cpu <= hard;
      if (fits) taken += cpu;
      return fits ? "allowed" : "denied";
    });
    expect(pods.map((pod) => engine.apply(pod).verdict)).toEqual(expected);
  }),
  100,
);
