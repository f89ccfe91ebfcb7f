import { describe, expect, test } from "vitest";
import { Engine } from "../../../../src/admission/engine.ts";
import { formatPath } from "../../../../src/field/path.ts";
import { kubernetes } from "../../../../src/packs/kubernetes/index.ts";
import { clone } from "../../../../src/util/json.ts";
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
  const outcome = new Engine({ packs: [kubernetes], target }).admit({
    operation: old ? "UPDATE" : "CREATE",
    object: clone(object),
    old: old && { ...admit(old, { target }).object, status: old.status ?? {} },
  });
  expect(outcome.crashes).toEqual([]);
  return outcome;
}

/** A row is the object, its findings as `path Reason` (`?` marks a warning, `P` the pod spec), and options. */
export function testObjects(subject, rows) {
  describe(subject, () => {
    for (const [name, [object, expected = "", options]] of Object.entries(rows)) {
      test(name, () => {
        const found = admit(object, options).findings.map(({ path, reason, severity }) => {
          const place = formatPath(path)
            .replace("spec.template.spec", "P")
            .replace(/^spec\./, "");
          return `${place} ${reason.replace("FieldValue", "")}${severity === "warning" ? "?" : ""}`;
        });
        expect(found.sort()).toEqual(expected === "" ? [] : expected.split(", ").sort());
      });
    }
  });
}
