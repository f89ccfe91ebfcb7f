import { describe, expect, test } from "vitest";
import { MAX_VALUES } from "../../../src/packs/volcano-scheduler/loader/nodes.ts";
import { reviewConfiguration } from "../../../src/packs/volcano-scheduler/review.ts";
import { findingsOf, valuesOf, withAction, withPlugin, withPlugins } from "./support.ts";

const A = "actions: allocate\n";
const weightOf = (text) => valuesOf(text)["binpack.weight"];

describe("YAML", () => {
  test.each([
    ["010", 8],
    ["0o17", 15],
    ["0b11", 3],
    ["!!int '7'", 7],
    ["08", 1],
    ["1e2", 1],
    ["!!float 7", 1],
    ["!custom 7", 1],
    ["9223372036854775808", 1],
  ])("the integer reader makes %s into %d", (spelling, value) => {
    expect(weightOf(withPlugin("binpack", `binpack.weight: ${spelling}`))).toBe(value);
  });

  test.each([
    ["a merge overwrites what is before it", "arguments: {binpack.weight: 2, <<: {binpack.weight: 3}}", 3, []],
    ["overriding a merge is no repeat", "arguments: {<<: {binpack.weight: 3}, binpack.weight: 2}", 2, []],
    ["the first merged map wins", "arguments: {<<: [{binpack.weight: 3}, {binpack.weight: 4}]}", 3, []],
    [
      "repeated arguments merge",
      "arguments: {binpack.weight: 2}, arguments: {binpack.cpu: 3}",
      2,
      ["repeated-key at arguments"],
    ],
    ["a repeated null clears", "arguments: {binpack.weight: 2}, arguments: ~", 1, ["repeated-key at arguments"]],
  ])("%s", (_, fields, weight, findings) => {
    const text = withPlugins(`{name: binpack, ${fields}}`);
    expect([weightOf(text), findingsOf(text)]).toEqual([weight, findings]);
  });

  test.each([
    ["an impossible tag", withPlugin("binpack", "binpack.weight: !!int x"), ["syntax! at x"]],
    ["a merge of a scalar", `${A}<<: 3`, ["syntax! at 3"]],
    ["a list as a key", `${A}? [a]\n: 1`, ["syntax! at ["]],
    ["an alias inside its anchor", `${A}metrics: &m {a: *m}`, ["syntax! at *"]],
    ["an unknown key's value is never decoded", `${A}x: {<<: 3, y: !!int z}`, ["unknown-key at x"]],
    ["a malformed second document", `${A}---\n[`, ["extra-document at ---"]],
    ["an indented text", "  actions: allocate\n  tiers: []\n", ["syntax! at t"]],
    ["an indented text below a comment", "  # ours\n  actions: allocate\n  tiers: []\n", []],
    ["an indented first line", "\n\t actions: allocate\ntiers: []\n\t", []],
    ["a repeated list replaces", `${withPlugins("{name: nope}")}tiers: []`, ["repeated-key at tiers"]],
    ["a replaced value is still decoded", `${A}tiers: 3\ntiers: []`, ["structure! at tiers", "repeated-key at tiers"]],
    ["repeated metrics merge", `${A}metrics: {type: prometheus}\nmetrics: {address: x}`, ["repeated-key at metrics"]],
  ])("%s", (_, text, findings) => expect(findingsOf(text)).toEqual(findings));
});

test("a configuration past the limit is refused, also where aliases take it there", () => {
  const tiers = (count) => `${A}tiers: [${"~,".repeat(count)}]`;
  expect(findingsOf(tiers(MAX_VALUES - 2))).toEqual([]);
  expect(findingsOf(tiers(MAX_VALUES - 1))).toEqual(["syntax! at ["]);
  const aliased = `${A}tiers: [&t {plugins: [&p {name: gang}, ${"*p,".repeat(100)}]}, ${"*t,".repeat(100)}]`;
  expect(findingsOf(aliased)).toEqual([expect.stringMatching(/^syntax!/)]);
});

describe("grammar", () => {
  test.each([
    ["", ["actions!"]],
    ["text", ["structure! at text"]],
    ["actions:", ["actions!"]],
    ['actions: ""', ["actions! at actions"]],
    ["actions: 5", ["actions! at actions"]],
    ["actions: allocate, allocate", []],
    [`${A}tiers:\nconfigurations:\nmetrics:`, []],
    [`${A}tiers: [~, {plugins: ~}]`, []],
    [`${A}tiers: [{plugins: {}}, 3]`, ["structure! at plugins", "structure! at 3"]],
    [`${A}metrics: ""`, ["structure! at metrics"]],
    [`${A}configurations: {}`, ["structure! at configurations"]],
    [`${A}configurations: [{}]`, ["unused-configuration at {}"]],
    [`${A}configurations: [{name: init-params}]`, ["unused-configuration at name"]],
    [`${A}configurations: [{name: allocate, enableJobOrder: "x"}]`, ["unknown-key at enableJobOrder"]],
    [withPlugins("{name: gang, arguments: []}"), ["structure! at arguments"]],
    [withPlugins("{name: gang, enableJobOrder: ~}"), []],
    [withPlugins("{name: constructor, arguments: {x: 1}}"), ["unknown-plugin at name"]],
    [withPlugin("gang", "__proto__: 1"), ["unknown-argument at __proto__"]],
    [`${A}metrics: {type: prometheus}`, ["metrics at metrics"]],
    [`${A}metrics: {address: x}`, ["metrics at metrics"]],
    [`${A}metrics: {Type: prometheus, address: x}`, ["metrics at Type"]],
    [
      `${A}configurations: [{name: preempt, arguments: {enableTopologyAwarePreemption: true, maxCandidateNodesAbsolute: -1}}]`,
      ["unused-configuration at name", "fatal-argument at maxCandidateNodesAbsolute"],
    ],
    [`${A}configurations: [{name: preempt, arguments: {x: 1}}]`, ["unused-configuration at name"]],
    [
      `${A}metrics: {interval: -1s, tls.insecureSkipVerify: yes, x: 1}`,
      ["metrics at interval", "metrics at tls.insecureSkipVerify", "metrics at x"],
    ],
  ])("%j", (text, findings) => expect(findingsOf(text)).toEqual(findings));

  test("with a plugins folder, only a near miss of a built-in name is reported", () => {
    expect(findingsOf(withPlugins("{name: ours}, {name: binpak}"), { customPlugins: true })).toHaveLength(1);
  });
});

describe("combinations", () => {
  const twoTiers = (first, second, actions) =>
    `actions: ${actions}\ntiers: [{plugins: [${first}]}, {plugins: [${second}]}]`;
  test.each([
    ["no allocate", "actions: enqueue", ["combination at actions"]],
    ["gang and pod eviction", "actions: allocate, gangreclaim, preempt", ["combination at actions"]],
    ["tdm without shuffle", withPlugin("tdm", "", "allocate"), ["combination at name"]],
    [
      "usage without metrics",
      `${A}tiers: [{plugins: [{name: usage, arguments: {thresholds: {}}}]}]`,
      ["combination at name"],
    ],
    [
      "a protector below a chooser",
      twoTiers("{name: gang}", "{name: pdb}", "allocate, preempt, reclaim"),
      ["combination at name"],
    ],
    ["the same with no eviction", twoTiers("{name: gang}", "{name: pdb}", "allocate"), []],
    [
      "the same with the chooser off",
      twoTiers("{name: gang, enablePreemptable: no}", "{name: pdb}", "allocate, preempt"),
      [],
    ],
  ])("%s", (_, text, findings) => expect(findingsOf(text)).toEqual(findings));
});

describe("advice", () => {
  const first = (text) => reviewConfiguration(text, { release: 15 }).findings[0];

  test.each([
    ["actions: allocate, elect", "remove"],
    ["actions: alocate", "`allocate`"],
    [`${A}metrics: {tls: {insecureSkipVerify: true}}`, "`tls.insecureSkipVerify`"],
    [`${A}metrics: {type: prometheus_adapt}`, "`prometheus_adaptor`"],
    [withPlugins("{name: predicate}"), "`predicates`"],
    [withPlugins("{name: reservation}"), "remove"],
    [withPlugins("{name: gang, disableJobOrder: true}"), "`enableJobOrder: false`"],
    [withPlugins("{name: gang, args: {}}"), "`arguments`"],
    [withPlugin("predicates", "predicate.GPUNumberEnable: true"), "`deviceshare.GPUNumberEnable`"],
    [withPlugin("predicates", "predicate.resources.a.cpu: 4"), "`proportional`"],
    [withPlugin("predicates", "dra.filterTimeoutSeconds: 4"), "`dynamicresources.filterTimeoutSeconds`"],
    [withPlugin("binpack", "weight: 4"), "`binpack.weight`"],
    [withPlugin("usage", "thresholds: {memory: 4}"), "`mem`"],
    [withPlugin("resource-strategy-fit", "sra.weight: 4"), "`sra: {weight"],
    [withAction("enqueue", "overcommit-factor: 2"), "`overcommit`"],
  ])("%j names %s", (text, name) => expect(String(first(text).help)).toContain(name));

  test.each([
    "actions: enqueue allocate,",
    "actions: allocate, gangPreempt",
    "actions: [enqueue, allocate]",
    withPlugins("gang"),
    withPlugins("{name: numaaware}"),
    withPlugins('{name: gang, enablePreemptable: "false"}'),
    withPlugin("resource-strategy-fit", "resourceStrategyFitWeight: '10'"),
    withPlugin("resource-strategy-fit", "resources: {cpu: {type: mostAllocated}}"),
    withPlugin("binpack", "binpack.weight: 10.0"),
    withPlugin("binpack", "binpack.resources: [a, b]"),
    withPlugin("extender", 'extender.managedResources: "a, b"'),
    withPlugin("sla", "sla-waiting-time: 2d"),
    withPlugin("tdm", "tdm.revocable-zone.a: 9:00 - 17:00"),
  ])("the fix of %j leaves nothing to report", (text) => {
    const { replace, text: spelling } = first(text).fix;
    expect(findingsOf(text.slice(0, replace.offset) + spelling + text.slice(replace.offset + replace.length))).toEqual(
      [],
    );
  });

  test.each([
    withPlugin("tdm", "tdm.evict.period: 60"),
    withPlugin("binpack", 'binpack.weight: &w "2"'),
    "actions:\n- enqueue\n- allocate",
  ])("%j has no fix that is certain", (text) => expect(first(text).fix).toBeUndefined());
});
