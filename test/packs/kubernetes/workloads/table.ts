import { kubernetes } from "../../../../src/packs/kubernetes/index.ts";
import { described, outcomeOf, testFindings } from "../../../support/rules.ts";
import { container } from "../pod/table.ts";

const API_VERSIONS = { Pod: "v1", ReplicationController: "v1", Job: "batch/v1", CronJob: "batch/v1" };

export const labels = { app: "a" };
export const template = (spec = {}, metadata = { labels }) => ({
  metadata,
  spec: { containers: [container()], ...spec },
});

export function manifest(kind, spec, metadata = {}) {
  return { apiVersion: API_VERSIONS[kind] ?? "apps/v1", kind, metadata: { name: "a", ...metadata }, spec };
}

/** `old` is a manifest that was created before; it keeps its `status`. */
export function admit(object, { old, target } = {}) {
  const stored = old && { ...admit(old, { target }).object, status: old.status ?? {} };
  return outcomeOf({ object, old: stored, target }, [kubernetes]);
}

/** `P` stands for the pod spec. */
export const testObjects = (subject, rows) =>
  testFindings(subject, rows, (object, options) =>
    described(admit(object, options).findings, kubernetes).map((found) =>
      found.replace("spec.template.spec", "P").replace(" spec.", " "),
    ),
  );
