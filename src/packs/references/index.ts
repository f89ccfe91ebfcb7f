import { definePack } from "../../admission/pack.ts";
import { autoscalerTarget } from "./autoscalers.ts";
import { ingressBackend, routeBackend } from "./backends.ts";
import { imageReference, probePort } from "./containers.ts";
import { INVENTORY } from "./inventory/index.ts";
import { misspeltNamespace } from "./namespace.ts";
import { nodePortTaken } from "./node-ports.ts";
import { missingAccount, missingClaim, missingData } from "./pod-references.ts";
import { servicePods } from "./service.ts";

/** What the API server admits, and what then cannot work because it names something that is not there. */
export const references = definePack({
  name: "references",
  phase: "validation",
  upstream: { project: "kubernetes/kubernetes", release: "v1.34.3" },
  surveyor: INVENTORY,
  rules: [
    ...[imageReference, probePort, missingData, missingClaim, missingAccount, misspeltNamespace],
    ...[servicePods, nodePortTaken, ingressBackend, routeBackend, autoscalerTarget],
  ],
});
