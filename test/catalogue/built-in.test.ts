import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { builtInProjects, tableOf } from "../../src/catalogue/built-in/projects.ts";
import { crdWith, objectOf, string } from "../support/schemas.ts";
import { checkText, folderWith, usher } from "../support/usher.ts";

const object = (apiVersion, kind, spec, metadata = {}) => ({
  apiVersion,
  kind,
  metadata: { name: "a", ...metadata },
  spec,
});
const sourceRef = { kind: "GitRepository", name: "a" };
const flux = (more = {}, metadata = {}) =>
  object(
    "kustomize.toolkit.fluxcd.io/v1",
    "Kustomization",
    { interval: "5m", prune: true, sourceRef, ...more },
    metadata,
  );
const gateway = (...listeners) =>
  object("gateway.networking.k8s.io/v1", "Gateway", {
    gatewayClassName: "a",
    listeners: listeners.map((more) => ({ name: "a", port: 80, protocol: "HTTP", ...more })),
  });
const alert = (kind) =>
  object("notification.toolkit.fluxcd.io/v1beta3", "Alert", {
    providerRef: { name: "a" },
    eventSources: [{ kind, name: "a" }],
  });
const oldSecret = object("external-secrets.io/v1beta1", "ExternalSecret", {});

async function judged(manifest, config = "", args = []) {
  const settings = join(folderWith({ "usher.yaml": `version: 1\n${config}` }), "usher.yaml");
  const { results, findings } = await checkText([manifest], { args: ["--config", settings, ...args] });
  return [results[0].verdict, ...findings.map(({ severity, rule, field }) => `${severity} ${rule} ${field}`)];
}

describe("against a built-in CRD", () => {
  test.each([
    ["a sound object", flux(), "allowed"],
    ["a wrong type", flux({ prune: "yes" }), "denied", "error schema/type spec.prune"],
    ["a broken pattern", flux({ interval: "5 min" }), "denied", "error schema/pattern spec.interval"],
    ["bad metadata", flux({}, { lables: {} }), "denied", "error schema/unknown-field metadata.lables"],
    ["a repeated key", gateway({}, { port: 81 }), "denied", "error schema/duplicate-item spec.listeners[1].name"],
    ["a letter too few", flux({ timout: "1m" }), "denied", "error schema/unknown-field spec.timout"],
    ["two wrong letters", flux({ targetNamspce: "a" }), "denied", "error schema/unknown-field spec.targetNamspce"],
    ["a wrong case", flux({ Wait: true }), "denied", "error schema/unknown-field spec.Wait"],
    [
      "a level too deep",
      flux({ sourceRef: { ...sourceRef, wait: true } }),
      "denied",
      "error schema/unknown-field spec.sourceRef.wait",
    ],
    [
      "a level too high",
      flux({ postBuild: {}, substitute: { a: "b" } }),
      "denied",
      "error schema/unknown-field spec.substitute",
    ],
    ["a new field", flux({ rollbackPolicy: "a" }), "allowed", "warning schema/unknown-field spec.rollbackPolicy"],
    [
      "a new list beside a map",
      flux({ kubeConfigs: [{}] }),
      "allowed",
      "warning schema/unknown-field spec.kubeConfigs",
    ],
    [
      "a new field beside its lookalike",
      flux({ path: "a", paths: "b" }),
      "allowed",
      "warning schema/unknown-field spec.paths",
    ],
    ["a misspelt value", alert("HelmRelese"), "denied", "error schema/enum spec.eventSources[0].kind"],
    [
      "a value that an installer adds",
      alert("FluxInstance"),
      "allowed",
      "warning schema/enum spec.eventSources[0].kind",
    ],
    ["a bound", gateway({ port: 70000 }), "allowed", "warning schema/range spec.listeners[0].port"],
    ["a missing field", flux({ prune: undefined }), "denied", "error schema/required spec.prune"],
    [
      "one that a new field may replace",
      flux({ sourceRef: undefined, artifact: {} }),
      "allowed",
      "warning schema/required spec.sourceRef",
      "warning schema/unknown-field spec.artifact",
    ],
    [
      "one that a webhook may fill in",
      object("keda.sh/v1alpha1", "ScaledObject", { triggers: [{ type: "a", metadata: {} }] }),
      "allowed",
      "warning schema/required spec.scaleTargetRef",
    ],
    ["a version that is no longer served", oldSecret, "skipped", "warning api/unserved-version apiVersion"],
    [
      "a version that the table lacks",
      { ...flux({ prune: 1 }), apiVersion: "kustomize.toolkit.fluxcd.io/v7" },
      "skipped",
    ],
    ["a kind that the table lacks", { ...flux(), kind: "Overlay" }, "skipped"],
  ])("%s", async (_, manifest, ...expected) => expect(await judged(manifest)).toEqual(expected));

  test("a doubt names the project, its release, and the way to be sure", async () => {
    const { findings } = await checkText([flux({ rollbackPolicy: "a" })]);
    expect(findings[0].help).toMatch(/flux-kustomize v\d.*--crds/);
  });

  test("usher.yaml can turn it off, or call it exact", async () => {
    const odd = flux({ rollbackPolicy: "a" });
    expect(await judged(odd, "builtInCrds: off")).toEqual(["skipped"]);
    expect(await judged(odd, "builtInCrds: on")).toEqual(await judged(odd));
    expect(await judged(odd, "builtInCrds: exact")).toEqual([
      "denied",
      "error schema/unknown-field spec.rollbackPolicy",
    ]);
    expect(await judged(oldSecret, "builtInCrds: exact")).toEqual(["denied", "error api/unserved-version apiVersion"]);
  });

  test("a supplied CRD wins, and so does a catalogue that the user names", async () => {
    const schema = objectOf({ spec: objectOf({ own: string }) });
    const names = { group: "kustomize.toolkit.fluxcd.io", names: { kind: "Kustomization", plural: "kustomizations" } };
    const folder = folderWith({
      "crd.json": JSON.stringify(crdWith(schema, {}, names)),
      "schemas/kustomize.toolkit.fluxcd.io/kustomization_v1.json": JSON.stringify(schema),
    });
    const manifest = { ...flux(), spec: { own: "a" } };
    expect(await judged(manifest, "", ["--crds", join(folder, "crd.json")])).toEqual(["allowed"]);
    expect(await judged(manifest, "", ["--schema-location", join(folder, "schemas")])).toEqual(["allowed"]);
  });
});

describe("a kind that has no schema", () => {
  const boat = (metadata) => object("example.com/v1", "Boat", {}, metadata);
  test.each([
    ["stays skipped", boat({}), "skipped"],
    ["needs a valid name", boat({ name: "A_b" }), "denied", "error metadata/name metadata.name"],
    ["which is freer in OpenShift", object("user.openshift.io/v1", "Group", {}, { name: "A:b" }), "skipped"],
    ["needs text for labels", boat({ labels: { a: 1 } }), "denied", "error schema/type metadata.labels.a"],
    ["may ignore its namespace", boat({ namespace: "A" }), "skipped", "warning metadata/namespace metadata.namespace"],
    ["may be a tool's file", { apiVersion: "example.com/v1", kind: "Settings" }, "skipped"],
    [
      "may be a slip of Kubernetes' group",
      object("network.k8s.io/v1", "Ingress", {}),
      "denied",
      "error api/misspelt-type apiVersion",
    ],
    ["or of a project's", object("cert-manger.io/v1", "Issuer", {}), "skipped", "warning api/misspelt-type apiVersion"],
    ["or of its kind", { ...flux(), kind: "Kustomisation" }, "skipped", "warning api/misspelt-type kind"],
    [
      "but a near group with other kinds is its own",
      object("networking.gke.io/v1", "ManagedCertificate", {}),
      "skipped",
    ],
  ])("%s", async (_, manifest, ...expected) => expect(await judged(manifest)).toEqual(expected));
});

test("each project's table has the kinds that the index gives it, and no CEL", () => {
  for (const project of builtInProjects()) {
    const table = tableOf(project);
    const indexed = Object.entries(project.kinds).flatMap(([group, kinds]) => kinds.map((kind) => `${group}/${kind}`));
    expect([...new Set(table.kinds().map(({ group, kind }) => `${group}/${kind}`))].sort()).toEqual(indexed.sort());
    expect(table.nodes().filter((node) => "x-kubernetes-validations" in node || "description" in node)).toEqual([]);
  }
});

test("`crds list` shows projects with their releases, licences and kinds", async () => {
  expect((await usher(["crds", "list", "HelmRelease"])).stdout).toMatch(
    /^flux-helm v[\d.]+ \(Apache-2.0, https:.*HelmRelease/s,
  );
  expect(JSON.parse((await usher(["crds", "list", "-o", "json"])).stdout).projects).toHaveLength(
    builtInProjects().length,
  );
  expect(await usher(["crds", "list", "kedda"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("`keda`"),
  });
});
