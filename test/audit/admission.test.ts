import { expect, test } from "vitest";
import {
  container,
  deployment,
  imagePolicy,
  limitRange,
  namespace,
  pod,
  quota,
} from "../packs/admission-plugins/support.ts";
import { audit, stored } from "./support.ts";

const asStored = ({ apiVersion, kind, metadata, ...rest }, more = {}) =>
  stored(apiVersion, kind, metadata.name, { ...rest, metadata: { namespace: "default", ...metadata, ...more } });
const ownedBy = (apiVersion: string, kind: string, name: string) => ({
  ownerReferences: [{ apiVersion, kind, name, uid: `uid-${name}`, controller: true }],
});

const sizedAs = (cpu: string) => ({ containers: [container({ resources: { requests: { cpu } } })] });
const agent = deployment({ hostPID: true, ...sizedAs("1") }, { name: "agent" });
const RUNNING = [
  stored("v1", "Namespace", "default", {}),
  asStored(agent),
  asStored({ ...agent, kind: "ReplicaSet" }, { name: "agent-1", ...ownedBy("apps/v1", "Deployment", "agent") }),
  asStored(pod({ hostPID: true, ...sizedAs("1") }, "agent-1-a"), ownedBy("apps/v1", "ReplicaSet", "agent-1")),
  asStored(deployment(sizedAs("100m"))),
];

async function listed(dump: object[], to: object[] | undefined) {
  const { results, status } = await audit(dump, { to });
  const lines = results.flatMap(({ kind, name, findings }) =>
    findings.map(({ severity, rule, field }) => `${severity} ${rule} ${kind}/${name} ${field}`),
  );
  return { status, lines };
}

const CPU = "spec.template.spec.containers[0].resources.requests";

test.each([
  ["a Pod Security label", namespace({ enforce: "baseline" }), "spec.template.spec.hostPID"],
  ["a LimitRange's default", limitRange({ type: "Container", default: { cpu: "500m" } }), `${CPU}.cpu`],
  ["a quota", quota({ "requests.cpu": "1500m" }), `${CPU}.cpu`],
])("%s lists the workload whose next pod it refuses, and not its pods", async (_, policy, field) => {
  const { status, lines } = await listed(RUNNING, [policy]);
  expect(lines).toEqual([`error audit/next-pod Deployment/agent ${field}`]);
  expect(status).toBe(1);
});

test("an admission policy is tried with its parameters, whether they are new or stored", async () => {
  const [policy, binding, parameter] = imagePolicy("registry/");
  const lines = ["agent", "web"].map(
    (name) => `error audit/next-pod Deployment/${name} spec.template.spec.containers[0].image`,
  );
  expect((await listed(RUNNING, [policy, binding, parameter])).lines).toEqual(lines);
  expect(
    (
      await listed(
        [...RUNNING, asStored(parameter), stored(policy.apiVersion, policy.kind, "images", policy)],
        [binding],
      )
    ).lines,
  ).toEqual(lines);
  expect((await listed(RUNNING, imagePolicy("app"))).lines).toEqual([]);
});

test("a pod whose owner is not in sight is listed itself, unless it has ended", async () => {
  const orphan = asStored(pod({ hostPID: true }), ownedBy("example.com/v1", "Widget", "w"));
  const ended = { ...asStored(pod({ hostPID: true }, "done")), status: { phase: "Succeeded" } };
  const { lines } = await listed([orphan, ended], [namespace({ enforce: "baseline" })]);
  expect(lines).toEqual(["error audit/next-pod Pod/web spec.hostPID"]);
});

test("what is refused already is not the target's doing", async () => {
  const enforcing = [asStored(namespace({ enforce: "baseline" })), ...RUNNING.slice(1)];
  expect(await listed(enforcing, [quota({ pods: "10" })])).toEqual({ status: 0, lines: [] });
  expect(await listed(enforcing, undefined)).toEqual({ status: 0, lines: [] });
});

test("switching the refusing rule off removes the finding", async () => {
  const options = {
    to: [namespace({ enforce: "baseline" })],
    config: "rules: {admission-plugins/pod-security: 'off'}",
  };
  expect((await audit(RUNNING, options)).found).toEqual([]);
});

test("an object that could no longer be updated is a warning", async () => {
  const spec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "20Gi" } } };
  const claim = stored("v1", "PersistentVolumeClaim", "data", { spec, metadata: { namespace: "default" } });
  expect(await listed([claim], [limitRange({ type: "PersistentVolumeClaim", max: { storage: "10Gi" } })])).toEqual({
    status: 0,
    lines: ["warning audit/next-update PersistentVolumeClaim/data spec.resources.requests.storage"],
  });
});
