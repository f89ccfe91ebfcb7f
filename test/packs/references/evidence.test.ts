import { describe, expect, test } from "vitest";
import { isNear } from "../../../src/packs/references/near.ts";
import { clusterWith } from "../../cluster/objects.ts";
import { findingsOf, repository } from "../../support/repository.ts";
import { checkText, folderWith } from "../../support/usher.ts";
import { custom, deployment, pod, reading, secret, service } from "./support.ts";

const short = ({ findings }) => findings.map(({ rule, field }) => `${rule.split("/")[1]} ${field.split(".").at(-1)}`);
const foundIn = async (...objects: object[]) => short(await checkText(objects));
const token = (name: string) => secret(name, { stringData: { token: "x" } });
const NAME = ["config-map-or-secret name"];

test.each([
  ["web-envs", "web-env", true],
  ["web_env", "web-env", true],
  ["app-config", "app-configmap", true],
  ["db-1", "db-2", false],
  ["db-rw", "db-ro", false],
  ["envoy-internal", "envoy-external", false],
  ["web", "web-headless", false],
])("%s is near %s: %s", (a, b, expected) => expect(isNear(a, b)).toBe(expected));

describe("among the inputs alone", () => {
  test("a name needs a near one, which may come later", async () => {
    expect(await foundIn(pod(reading("database")), token("api-key"))).toEqual([]);
    expect(await foundIn(pod(reading("api-keys")), token("api-key"))).toEqual(NAME);
    expect(await foundIn(pod(reading("api-keys")), token("api-key"), token("api-keys"))).toEqual([]);
  });

  const external = (spec: object) =>
    custom("external-secrets.io/v1", "ExternalSecret", "source", { target: { name: "api-keys" }, ...spec });
  const makers = {
    "an ExternalSecret": external({ data: [{ secretKey: "token", remoteRef: { key: "a" } }] }),
    "a SealedSecret": custom("bitnami.com/v1alpha1", "SealedSecret", "api-keys", { encryptedData: { token: "x" } }),
    "a Certificate": custom("cert-manager.io/v1", "Certificate", "site", { secretName: "api-keys" }),
    "a chart": custom("helm.toolkit.fluxcd.io/v2", "HelmRelease", "api"),
    "an encrypted file": secret("api-keys", { stringData: { token: "ENC[x]" }, sops: { mac: "ENC[x]" } }),
  };
  const ofPod = async (...objects: object[]) => short((await checkText(objects)).results[0]);
  test.each(Object.entries(makers))("%s makes the Secret", async (_, maker) => {
    expect(await ofPod(pod(reading("api-keys")), token("api-key"), maker)).toEqual([]);
  });

  test("the keys of an ExternalSecret are known, unless it takes all of a source", async () => {
    const reader = pod(reading("api-keys", "password"));
    expect(await ofPod(reader, makers["an ExternalSecret"])).toEqual(["config-map-or-secret key"]);
    expect(await ofPod(reader, external({ dataFrom: [{ extract: { key: "a" } }] }))).toEqual([]);
  });

  test("a generator makes it, though nothing is built", async () => {
    const files = {
      "pod.yaml": JSON.stringify(pod(reading("api-keys"))),
      "secret.yaml": JSON.stringify(token("api-key")),
    };
    const found = async (more: string) =>
      (
        await findingsOf(
          folderWith({ ...files, "kustomization.yaml": `resources: [pod.yaml, secret.yaml]\n${more}` }),
          "--no-build",
        )
      ).found;
    expect(await found("")).toEqual(["pod.yaml warning references/config-map-or-secret"]);
    expect(await found("secretGenerator: [{name: api-keys, literals: [token=x]}]")).toEqual([]);
  });

  test("results keep their order, and none is given twice", async () => {
    const { results } = await checkText([token("first"), pod(reading("api-keys")), token("api-key")]);
    expect(results.map(({ name }) => name)).toEqual(["first", "web", "api-key"]);
  });

  test("of two Services with one node port the second is warned, and a stored one may give its port up", async () => {
    const exposed = (name: string, nodePort: number) =>
      service(name, { type: "NodePort", ports: [{ port: 80, nodePort }] });
    const { results } = await checkText([exposed("a", 30001), exposed("b", 30001)]);
    expect(results.map(({ findings }) => findings.map(({ severity }) => severity))).toEqual([[], ["warning"]]);
    expect(
      (await checkText([exposed("b", 30001), exposed("a", 30002)], { existing: [exposed("a", 30001)] })).findings,
    ).toEqual([]);
  });

  test("an account with a near name is missing", async () => {
    const account = { apiVersion: "v1", kind: "ServiceAccount", metadata: { name: "builder" } };
    expect(await foundIn(pod({}, { serviceAccountName: "buidler" }), account)).toEqual([
      "service-account serviceAccountName",
    ]);
  });

  test("an object that is written twice in a file is warned about once", async () => {
    expect(await foundIn(token("api"), token("api"), secret("api", {}, { namespace: "other" }))).toEqual([
      "repeated-object name",
    ]);
  });
});

describe("with a base", () => {
  const json = JSON.stringify;
  const committed = {
    "web.yaml": json(deployment("front", { app: "front" }, reading("api"))),
    "secret.yaml": json(token("api")),
    "service.yaml": json(service("shop", { selector: { app: "front" } })),
  };
  const after = async (changes: object) =>
    (await findingsOf(repository(committed, changes).folder, "--base=main", "--new-only")).found;

  test("a Secret that the change removes is missed by a file that it does not touch", async () => {
    expect(await after({ "secret.yaml": undefined })).toEqual(["web.yaml warning references/config-map-or-secret"]);
  });

  test("unless it adds a custom object of that name", async () => {
    expect(await after({ "secret.yaml": json(custom("example.com/v1", "Password", "api")) })).toEqual([]);
  });

  test("a name that could be found may not give way to one that cannot", async () => {
    const renamed = json(deployment("front", { app: "front" }, reading("credentials")));
    expect(await after({ "web.yaml": renamed })).toEqual(["web.yaml warning references/config-map-or-secret"]);
  });

  test("a Service misses the pods that it selected", async () => {
    expect(await after({ "web.yaml": undefined })).toEqual(["service.yaml warning references/service-pods"]);
  });
});

describe("with a live cluster", () => {
  const inDefault = (object) => ({ ...object, metadata: { ...object.metadata, namespace: "default" } });
  async function live(held: object[], input: object, forbidden?: RegExp) {
    const api = await clusterWith(held.map(inDefault));
    if (forbidden) api.fail({ match: forbidden, answer: 403 });
    return checkText([input], { args: ["--live", "--kubeconfig", api.kubeconfig] });
  }

  test("a Secret is asked for by name", async () => {
    expect(short(await live([token("api")], pod(reading("api"))))).toEqual([]);
    expect(short(await live([token("api")], pod(reading("api", "password"))))).toEqual(["config-map-or-secret key"]);
    expect(short(await live([], pod(reading("api"))))).toEqual(NAME);
  });

  test("what may not be read is said to be unjudged", async () => {
    const ran = await live([], pod(reading("api")), /secrets/);
    expect(ran).toMatchObject({ status: 0, findings: [], stderr: expect.stringContaining("secrets went unjudged") });
  });

  test("a Service is compared with the running pods", async () => {
    const running = { ...pod({}), metadata: { name: "one", labels: { app: "front" } } };
    expect(short(await live([running], service("shop", { selector: { app: "front" } })))).toEqual([]);
    expect(short(await live([running], service("shop", { selector: { app: "back" } })))).toEqual([
      "service-pods selector",
    ]);
  });
});
