import { expect, test } from "vitest";
import {
  deployment,
  imagePolicy,
  limitRange,
  namespace,
  pod,
  quota,
  sized,
} from "../packs/admission-plugins/support.ts";
import { checkText } from "../support/usher.ts";
import { clusterWith, object } from "./objects.ts";

const resources = [
  ...["LimitRange", "ResourceQuota", "ServiceAccount"].map((kind) => ({
    apiVersion: "v1",
    kind,
    plural: `${kind.toLowerCase()}s`,
    namespaced: true,
  })),
  { apiVersion: "node.k8s.io/v1", kind: "RuntimeClass", plural: "runtimeclasses" },
  ...[
    ["Policy", "policies"],
    ["PolicyBinding", "policybindings"],
  ].map(([kind, plural]) => ({
    apiVersion: "admissionregistration.k8s.io/v1",
    kind: `ValidatingAdmission${kind}`,
    plural: `validatingadmission${plural}`,
  })),
];

const within = (name: string, given) => ({ ...given, metadata: { ...given.metadata, namespace: name } });

async function check(held: object[], input: object[], forbidden?: RegExp) {
  const api = await clusterWith(held, { resources });
  if (forbidden) api.fail({ match: forbidden, answer: 403 });
  const ran = await checkText(input, { args: ["--live", "--kubeconfig", api.kubeconfig] });
  const read = api.requests.filter((path) => !/^\/(version|apis?)$/.test(path)).map((path) => path.split("?")[0]);
  return { ...ran, found: ran.findings.map(({ severity, rule }) => `${severity} ${rule}`), read: read.sort() };
}

test("a workload's pods meet the policies of its namespace, and no other namespace is read", async () => {
  expect(await check([namespace({ enforce: "baseline" })], [deployment({ hostPID: true })])).toMatchObject({
    found: ["warning admission-plugins/pod-security"],
    read: [
      "/api/v1/namespaces/default",
      "/api/v1/namespaces/default/limitranges",
      "/api/v1/namespaces/default/resourcequotas",
      "/api/v1/namespaces/default/serviceaccounts",
      "/apis/admissionregistration.k8s.io/v1/validatingadmissionpolicybindings",
      "/apis/apps/v1/namespaces/default/deployments/web",
    ],
  });
});

test("a namespace or an account that the cluster lacks is missing, unless an input makes it", async () => {
  const inTeam = within("team", pod({ serviceAccountName: "app" }));
  expect((await check([], [inTeam])).found).toEqual([
    "error admission-plugins/namespace",
    "error admission-plugins/service-account",
  ]);
  const made = [object("v1", "Namespace", "team"), within("team", object("v1", "ServiceAccount", "app"))];
  expect((await check([], [...made, inTeam])).found).toEqual([]);
});

test("pods are listed only for a quota that has no status yet", async () => {
  const running = within("default", sized({ requests: { cpu: "1" } }, "old"));
  const [hard, input] = [{ "requests.cpu": "1" }, sized({ requests: { cpu: "1" } })];
  const counted = await check([running, within("default", quota(hard, hard))], [input]);
  const fresh = await check([running], [quota(hard), input]);
  expect([counted.found, fresh.found]).toEqual([["error admission-plugins/quota"], ["error admission-plugins/quota"]]);
  expect([counted, fresh].map(({ read }) => read.includes("/api/v1/namespaces/default/pods"))).toEqual([false, true]);
});

test("a binding calls for its policy, and that for its parameters, where the binding says that they are", async () => {
  const refused = await check(imagePolicy("registry/"), [pod()]);
  expect(refused.status).toBe(1);
  expect(refused.read.filter((path) => path.endsWith("configmaps"))).toEqual([
    "/api/v1/namespaces/policies/configmaps",
  ]);
  expect((await check(imagePolicy("app"), [pod()])).found).toEqual([]);
  expect((await check(imagePolicy("app").slice(0, 2), [pod()])).status).toBe(1);
  expect(await check(imagePolicy("registry/"), [pod()], /configmaps/)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("configmaps went unjudged for `policies`"),
  });
});

test("a stricter label is tried on the pods that run", async () => {
  const held = [namespace(), within("default", pod({ hostPID: true }))];
  expect((await check(held, [namespace({ enforce: "baseline" })])).found).toEqual([
    "warning admission-plugins/pod-security-tightened",
  ]);
});

test("with the right to read only the inputs' own objects, a run passes and says what went unjudged", async () => {
  const input = within("team", pod({ serviceAccountName: "app", runtimeClassName: "vm" }));
  const { status, found, stderr } = await check([], [input], /^\/apis?\/(?!.*\/pods\/web)./);
  expect([status, found]).toEqual([0, []]);
  for (const name of ["namespaces", "limitranges", "resourcequotas", "serviceaccounts", "runtimeclasses"]) {
    expect(stderr).toMatch(new RegExp(`${name}\\S* went unjudged`));
  }
});

test("one namespace that can be read is no evidence about another, and the inputs' own policies still hold", async () => {
  const held = [within("default", object("v1", "ServiceAccount", "other")), object("v1", "Namespace", "team")];
  const inputs = [
    pod(),
    within("team", limitRange({ type: "Container", max: { cpu: "1" } })),
    within("team", { ...pod(), spec: { ...sized({ limits: { cpu: "2" } }).spec, serviceAccountName: "app" } }),
  ];
  const { found } = await check(held, inputs, /team\/(serviceaccounts|limitranges\?)/);
  expect(found).toEqual(["error admission-plugins/limit-range"]);
});
