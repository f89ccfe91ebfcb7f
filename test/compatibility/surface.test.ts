import { expect, test } from "vitest";
import released from "./released.json" with { type: "json" };
import { publicSurface } from "./surface.ts";

const current = await publicSurface();

test.each(Object.keys(released))("the released %s are all still there", (part) => {
  expect(released[part].length).toBeGreaterThan(0);
  expect(released[part].filter((name) => !current[part].includes(name))).toEqual([]);
});
