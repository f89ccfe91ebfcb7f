import type { Cluster } from "../../admission/cluster.ts";
import { ValidatingWebhookConfiguration } from "../kubernetes/kinds.generated.ts";

const registeredPaths = (cluster: Cluster) =>
  new Set(
    cluster
      .list(ValidatingWebhookConfiguration)
      .flatMap(({ value }) => value?.webhooks?.map(({ clientConfig }) => clientConfig?.service?.path) ?? []),
  );

/** Whether a validating webhook of this path is known. The caller's `reads` must name its configuration's kind. */
export const isRegistered = (path: string, cluster: Cluster) => cluster.derive(registeredPaths).has(path);
