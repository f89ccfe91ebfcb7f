import { expect, test } from "vitest";
import { checkText } from "../../support/usher.ts";

const namespace = (name) => ({ apiVersion: "v1", kind: "Namespace", metadata: { name } });
const mapIn = (name) => ({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a", namespace: name } });

test.each([
  ["is near one of the inputs", [mapIn("shopp"), namespace("shop")], undefined, ["warning references/namespace"]],
  ["is among them too", [mapIn("shopp"), namespace("shop"), namespace("shopp")], undefined, []],
  ["is like none", [mapIn("billing"), namespace("shop")], undefined, []],
  ["is the cluster's", [mapIn("shopp"), namespace("shop")], [namespace("shopp")], []],
  ["is certainly absent", [mapIn("shopp")], [namespace("shop")], ["error admission-plugins/namespace"]],
])("a namespace that %s", async (_, inputs, existing, found) => {
  const { findings } = await checkText(inputs, { existing });
  expect(findings.map(({ severity, rule }) => `${severity} ${rule}`)).toEqual(found);
});
