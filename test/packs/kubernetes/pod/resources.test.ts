import { expect, test } from "vitest";
import { podRequests } from "../../../../src/packs/kubernetes/pod/requests.ts";
import { app, init, on, testPods } from "./table.ts";

const sized = (requests, limits, spec) => app({ resources: { requests, limits } }, spec);
const limited = (limits) => sized(undefined, limits);
const GPU = "nvidia.com/gpu";

testPods("a container's resources", {
  "a request equal to its limit": [sized({ memory: "1024Mi" }, { memory: "1Gi" })],
  "one above it": [sized({ cpu: "1001m" }, { cpu: 1 }), "container-resources C.resources.requests.cpu Invalid"],
  "a negative amount": [limited({ cpu: -1 }), "container-resources C.resources.limits.cpu Invalid"],
  "an unknown name": [limited({ gpu: 1 }), "container-resources C.resources.limits.gpu Invalid"],
  "a key of the prototype": [
    sized({ constructor: 1 }, {}),
    "container-resources C.resources.requests.constructor Invalid",
  ],
  "the name of a quota": [
    limited({ "requests.a.io/b": 1 }),
    "container-resources C.resources.limits[requests.a.io/b] Invalid",
  ],
  "whole devices": [limited({ [GPU]: "2000m", "a.io/b": 0, "kubernetes.io/b": 0.5 })],
  "half a device": [limited({ [GPU]: 0.5 }), `container-resources C.resources.limits[${GPU}] Invalid`],
  "fewer devices than the limit": [
    sized({ [GPU]: 1 }, { [GPU]: 2 }),
    `container-resources C.resources.requests[${GPU}] Invalid`,
  ],
  "devices with no limit": [sized({ [GPU]: 1 }), `container-resources C.resources.limits[${GPU}] Required`],
  "whole pages": [limited({ cpu: 1, "hugepages-2Mi": "4Mi" })],
  "part of a page": [
    limited({ cpu: 1, "hugepages-2Mi": "3Mi" }),
    "huge-pages C.resources.limits.hugepages-2Mi Invalid",
  ],
  "pages of no size": [limited({ cpu: 1, "hugepages-0": 0 }), "huge-pages C.resources.limits.hugepages-0 Invalid"],
  "pages whose size overflows": [
    limited({ cpu: 1, "hugepages-10E": "10E" }),
    "huge-pages C.resources.limits.hugepages-10E Invalid",
  ],
  "pages alone": [limited({ "hugepages-2Mi": "2Mi" }), "huge-pages C.resources Forbidden"],
  "a bad overhead": [{ overhead: { cpus: 1 } }, "container-resources overhead.cpus Invalid"],
});

const whole = (requests, limits) => ({ resources: { requests, limits } });

testPods("a pod's resources", {
  "cover the containers": [sized({ cpu: 1 }, { cpu: 2 }, whole({ cpu: 1 }, { cpu: 2 }))],
  "request too little": [init(whole({ cpu: 2 }), whole({ cpu: 1 })), "pod-resources resources.requests.cpu Invalid"],
  "limit below a container": [
    sized({}, { cpu: 2 }, whole({}, { cpu: 1 })),
    "pod-resources resources.limits.cpu Invalid",
  ],
  "a Pod's defaulted request": [
    sized({ cpu: 2 }, {}, whole({}, { cpu: 1 })),
    "pod-resources resources.requests.cpu Invalid",
    { as: "pod" },
  ],
  "a device": [whole({}, { [GPU]: 1 }), `pod-resources resources.limits[${GPU}] NotSupported`],
  "are dropped before 1.34": [whole({}, { [GPU]: 1 }), "gated-pod-field resources Forbidden?", on(33)],
  "on Windows": [{ ...whole({}, { cpu: 1 }), os: { name: "windows" } }, "pod-resources resources Forbidden"],
});

const claim = { name: "gpu", resourceClaimName: "a" };
const uses = (...claims) => app({ resources: { claims } }, { resourceClaims: [claim] });

testPods("resource claims", {
  "two parts of one": [uses({ name: "gpu", request: "a" }, { name: "gpu", request: "b" })],
  "a part and the whole": [
    uses({ name: "gpu", request: "a" }, { name: "gpu" }),
    "pod-resource-claims C.resources.claims[1] Duplicate",
  ],
  "an undeclared one": [uses({ name: "nic" }), "pod-resource-claims C.resources.claims[0].name NotFound"],
  "no source": [{ resourceClaims: [{ name: "gpu" }] }, "pod-resource-claims resourceClaims[0] Invalid"],
  "a name twice": [{ resourceClaims: [claim, claim] }, "pod-resource-claims resourceClaims[1].name Duplicate"],
  "the source of 1.30": [
    { resourceClaims: [{ name: "gpu", source: { resourceClaimName: "a" } }] },
    "",
    on(30, { DynamicResourceAllocation: true }),
  ],
});

const cpu = (amount, more) => ({ resources: { requests: { cpu: amount } }, ...more });
const sidecar = (amount) => cpu(amount, { restartPolicy: "Always" });
const onlyLimit = { containers: [{ resources: { limits: { cpu: 2 } } }] };

test.each([
  ["containers add up", { containers: [cpu(1), cpu("500m")] }, "1500m"],
  ["the largest init container counts", { containers: [cpu(1)], initContainers: [cpu(3), cpu(2)] }, "3"],
  ["with the sidecars before it", { containers: [cpu(1)], initContainers: [sidecar(1), cpu(4), sidecar(2)] }, "5"],
  ["sidecars run beside the containers", { containers: [cpu(1)], initContainers: [cpu(2), sidecar(2)] }, "3"],
  ["the pod's own request wins", { containers: [cpu(1)], ...cpu(4), overhead: { cpu: 1 } }, "5"],
  ["a limit is no request", onlyLimit, undefined],
  ["unless it stands in", onlyLimit, "2", true],
  ["the pod's limit stands in last", { ...onlyLimit, resources: { limits: { cpu: 8 } } }, "2", true],
])("effective requests: %s", (_, spec, expected, limitsAsRequests = false) => {
  expect(podRequests(spec, { limitsAsRequests }).get("cpu")?.toString()).toBe(expected);
});
