import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { connect, createServer as createTcpServer } from "node:net";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { objectsIn } from "../support/cases.ts";
import { clusterQueue } from "../support/reviews.ts";
import { call, certificate } from "../support/tls.ts";
import { eventually, execute, freePort, ROOT, startCluster, UPSTREAM } from "./cluster.ts";

let cluster;
let pairs;
let replicas = [];
let service;

const json = JSON.stringify;
const helm = async (...args) =>
  (await execute("helm", ["template", "usher", "deploy/chart", "--namespace=usher-system", ...args])).stdout;
const apply = (object, ...flags) => cluster.kubectl(["apply", "-f", "-", ...flags], json(object));
const caBundle = () => btoa(pairs.map(({ cert }) => cert).join("\n"));

/** Puts a pair in force as the kubelet does: a new folder, and a swap of the link `..data`. */
function mountSecret(index: number) {
  const secret = join(cluster.folder, "secret");
  mkdirSync(join(secret, `..${index}`), { recursive: true });
  for (const [name, content] of [
    ["tls.crt", pairs[index].cert],
    ["tls.key", pairs[index].key],
  ]) {
    writeFileSync(join(secret, `..${index}`, name), content);
    if (index === 0) symlinkSync(`..data/${name}`, join(secret, name));
  }
  symlinkSync(`..${index}`, join(secret, "..next"));
  renameSync(join(secret, "..next"), join(secret, "..data"));
  return secret;
}

async function startReplica(secret: string) {
  const port = await freePort();
  const flags = [
    `--tls-cert-file=${secret}/tls.crt`,
    `--tls-key-file=${secret}/tls.key`,
    "--host=127.0.0.1",
    `--port=${port}`,
  ];
  const child = spawn(process.execPath, ["bin/usher.js", "serve", ...flags, "--no-config"], {
    cwd: ROOT,
    stdio: "ignore",
  });
  const get = (path: string) => call({ port, path, ca: pairs.map(({ cert }) => cert) });
  const replica = { child, port, get, ready: false };
  replicas.push(replica);
  await eventually(async () => expect((await get("/readyz")).status).toBe(200));
}

/** Does what a Service does: each new connection goes to a replica whose last probe said that it is ready. */
async function startService() {
  const probe = () =>
    Promise.all(
      replicas.map(async (replica) => {
        replica.ready = (await replica.get("/readyz").catch(() => ({}))).status === 200;
      }),
    );
  await probe();
  const probing = setInterval(probe, 500);
  let turn = 0;
  const server = createTcpServer((socket) => {
    const ready = replicas.filter((replica) => replica.ready);
    const backend = connect(ready[turn++ % ready.length].port, "127.0.0.1");
    socket
      .on("error", () => backend.destroy())
      .pipe(backend)
      .on("error", () => socket.destroy())
      .pipe(socket);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { port: server.address().port, stop: () => [clearInterval(probing), server.close()] };
}

/** The chart's own registrations, pointed at loopback. */
async function register() {
  const registrations = objectsIn(await helm("--set=failurePolicy=Fail")).filter(({ webhooks }) => webhooks);
  for (const registration of registrations) {
    for (const webhook of registration.webhooks) {
      webhook.clientConfig = {
        url: `https://127.0.0.1:${service.port}${webhook.clientConfig.service.path}`,
        caBundle: caBundle(),
      };
    }
  }
  return registrations;
}

const oldQueue = (quota: string) => ({
  ...clusterQueue(
    { nominalQuota: quota },
    { spec: { preemption: { reclaimWithinCohort: "Never", withinClusterQueue: "Never" } } },
  ),
  apiVersion: "kueue.x-k8s.io/v1beta1",
});

/** Stands for Kueue v0.6.0-rc.1, which read `borrowWithinCohort.policy` without looking. */
async function registerFragileWebhook() {
  const server = createServer(pairs[0], async (request, response) => {
    const { uid, object } = JSON.parse(Buffer.concat(await request.toArray()).toString()).request;
    if (!object.spec.preemption.borrowWithinCohort) return response.writeHead(500).end();
    response.setHeader("content-type", "application/json");
    response.end(
      json({ apiVersion: "admission.k8s.io/v1", kind: "AdmissionReview", response: { uid, allowed: true } }),
    );
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const webhook = {
    name: "fragile.example.com",
    admissionReviewVersions: ["v1"],
    sideEffects: "None",
    clientConfig: { url: `https://127.0.0.1:${server.address().port}/`, caBundle: caBundle() },
    rules: [
      { apiGroups: ["kueue.x-k8s.io"], apiVersions: ["*"], resources: ["clusterqueues"], operations: ["UPDATE"] },
    ],
  };
  const registration = json({
    apiVersion: "admissionregistration.k8s.io/v1",
    kind: "ValidatingWebhookConfiguration",
    metadata: { name: "fragile" },
    webhooks: [webhook],
  });
  await cluster.must(["apply", "-f", "-"], registration);
  onTestFinished(async () => {
    await cluster.must(["delete", "-f", "-"], registration);
    server.close();
  });
}

beforeAll(async () => {
  [cluster, ...pairs] = await Promise.all([startCluster(), certificate("first"), certificate("renewed")]);
  const secret = mountSecret(0);
  await Promise.all([startReplica(secret), startReplica(secret)]);
  service = await startService();
  await cluster.must(["create", "namespace", "volcano-system"]);
  await cluster.installCrds(join(UPSTREAM, "grove/crds/grove.io_podcliquesets.yaml"));
  await cluster.installCrds(join(UPSTREAM, "kueue/crds-v0.5"));
});

afterAll(async () => {
  service?.stop();
  for (const { child } of replicas) child.kill("SIGKILL");
  replicas = [];
  await cluster?.stop();
});

test.each([[[]], [["--set=live=true", "--set=mode=warn"]]])(
  "the chart passes usher and the API server with %j",
  async (flags) => {
    const rendered = await helm(...flags);
    const checked = await execute(
      process.execPath,
      ["bin/usher.js", "check", "-", "--fail-on=warning", "--fail-on=skipped"],
      rendered,
    );
    expect(checked).toMatchObject({ status: 0 });
    expect(await cluster.kubectl(["apply", "--dry-run=server", "-f", "-"], rendered)).toMatchObject({
      status: 0,
      stderr: "",
    });
  },
);

test("the chart hands an operator's configuration to usher as state", async () => {
  const grove = {
    apiVersion: "operator.config.grove.io/v1alpha1",
    kind: "OperatorConfiguration",
    scheduler: { profiles: [{ name: "lpx-scheduler" }] },
  };
  const rendered = await helm(`--set-json=operatorConfigurations=${json([grove])}`);
  expect(rendered).toContain("--existing=/config/operators.yaml");
  const state = cluster.save(
    "operators.yaml",
    objectsIn(rendered).find(({ kind }) => kind === "ConfigMap").data["operators.yaml"],
  );
  const { stdout } = await execute(process.execPath, ["bin/usher.js", "check", "examples/grove", "--existing", state]);
  expect(stdout).toContain("`lpx-scheduler`");
});

test("the chart's certificates pass cert-manager's CRD", async () => {
  const args = ["bin/usher.js", "check", "-", "--crds", join(UPSTREAM, "cert-manager/crds")];
  const { stdout } = await execute(process.execPath, args, await helm("--set=certificate.certManager=true"));
  expect(stdout).toMatch(/ allowed, 0 denied\n$/);
});

// The tests below run in order: this one registers usher for them all.
test("a queue stored by v0.5 can be updated under v0.6, once the shield stands before its webhook", async () => {
  await cluster.must(["apply", "-f", "-"], json(oldQueue("8")));
  await cluster.installCrds(join(UPSTREAM, "kueue/crds-v0.6"));
  await registerFragileWebhook();
  await eventually(async () =>
    expect((await apply(oldQueue("16"), "--dry-run=server")).stderr).toContain("fragile.example.com"),
  );

  for (const registration of await register()) await cluster.must(["apply", "-f", "-"], json(registration));
  await eventually(async () => expect(await apply(oldQueue("16"))).toMatchObject({ status: 0 }));
  const stored = JSON.parse(await cluster.must(["get", "clusterqueue", "team-a", "-o", "json"]));
  expect(stored.spec.preemption.borrowWithinCohort).toEqual({ policy: "Never" });
});

test.each([
  ["grove/unknown-scheduler.yaml", /podSpec\.schedulerName: .*kai-scheduler.*\[grove\/[a-z-]+\]/],
  ["volcano/quoted-weight.yaml", /data\[volcano-scheduler\.conf\]: line \d+: .*\[volcano-scheduler\/[a-z-]+\]/],
])("%s is denied with its field and rule id", async (example, denial) => {
  await eventually(async () => {
    expect(await cluster.kubectl(["apply", "--dry-run=server", "-f", `examples/${example}`])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(denial),
    });
  });
});

test("an AdmissionCheck's controllerName cannot change", async () => {
  const check = (controllerName) => ({
    apiVersion: "kueue.x-k8s.io/v1beta1",
    kind: "AdmissionCheck",
    metadata: { name: "a" },
    spec: { controllerName },
  });
  expect((await apply(check("example.com/first"))).status).toBe(0);
  expect((await apply(check("example.com/second"))).stderr).toMatch(/spec\.controllerName: .*\[kueue\/[a-z-]+\]/);
});

test("a hazard is shown as a warning", async () => {
  const queue = { ...oldQueue("8"), metadata: { name: "closed" } };
  const { status, stderr } = await apply({ ...queue, spec: { ...queue.spec, namespaceSelector: undefined } });
  expect([status, stderr]).toEqual([
    0,
    expect.stringMatching(/^Warning: spec\.namespaceSelector: .*\[kueue\/[a-z-]+\]/),
  ]);
});

test("no call fails while the certificate is swapped and one of two servers stops", async () => {
  const statuses = [];
  let loaded = true;
  const queue = { ...oldQueue("8"), metadata: { name: "load" } };
  const client = async () => {
    while (loaded && statuses.length < 200_000) {
      const { status, json: answer } = await cluster.api(
        "POST",
        "/apis/kueue.x-k8s.io/v1beta1/clusterqueues?dryRun=All",
        queue,
      );
      statuses.push(status === 201 ? status : answer.message);
    }
  };
  const clients = Promise.all(Array.from({ length: 8 }, client));
  const moreCalls = async () => {
    const before = statuses.length;
    await eventually(() => expect(statuses.length).toBeGreaterThan(before + 200));
  };
  const [leaving, staying] = replicas;
  try {
    await moreCalls();
    mountSecret(1);
    for (const { get } of replicas) await eventually(async () => expect((await get("/healthz")).peer).toBe("renewed"));
    await moreCalls();
    expect((await leaving.get("/metrics")).text).toMatch(/usher_reviews_total.* \d{2,}/);
    leaving.child.kill("SIGTERM");
    expect(await once(leaving.child, "exit")).toEqual([0, null]);
    await moreCalls();
  } finally {
    loaded = false;
    await clients;
  }
  expect(new Set(statuses)).toEqual(new Set([201]));
  expect((await staying.get("/readyz")).status).toBe(200);
});
