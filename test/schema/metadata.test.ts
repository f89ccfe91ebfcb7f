import { expect, test } from "vitest";
import { dns1035LabelFault } from "../../src/field/names.ts";
import { checkMetadata } from "../../src/schema/metadata.ts";
import { causes, kindWith } from "../support/schemas.ts";

const owner = { apiVersion: "v1", kind: "Pod", name: "a", uid: "1" };
const deleting = { deletionTimestamp: "2030-01-01T00:00:00Z", finalizers: ["a.b/c"] };

const check = (metadata, kind = {}, old?) =>
  causes(checkMetadata({ metadata: { name: "a", ...metadata } }, kindWith({}, kind), old && { metadata: old })).map(
    (cause) => cause.replace("metadata.", ""),
  );

test.each([
  [{ name: "" }, {}, "name Required"],
  [{ name: "1.a", generateName: "a-", resourceVersion: "1" }, {}],
  [{ name: "1a" }, { nameForm: dns1035LabelFault }, "name Invalid"],
  [{ generateName: "A" }, {}, "generateName Invalid"],
  [{ namespace: "a.b" }, {}, "namespace Invalid"],
  [{ namespace: "a.b" }, { namespaced: false }],
  [{ labels: { a: "b c" }, annotations: { "d e": "" } }, {}, "labels.a Invalid", "annotations[d e] Invalid"],
  [{ finalizers: ["bare", "kubernetes"] }, {}, "finalizers[0] Invalid?"],
  [{ finalizers: ["resources-finalizer.argocd.argoproj.io"] }, {}],
  [{ finalizers: ["a.example.com"] }, { style: "built-in", group: "apps" }, "finalizers[0] Invalid"],
  [{ finalizers: ["bare"] }, { style: "built-in", group: "apps" }, "finalizers[0] Invalid"],
  [{ finalizers: ["bare"] }, { style: "built-in", group: "policy" }, "finalizers[0] Invalid?"],
  [{ finalizers: ["orphan", "foregroundDeletion"] }, {}, "finalizers Invalid"],
  [{ ownerReferences: [{ ...owner, uid: "" }] }, {}, "ownerReferences[0].uid Invalid"],
  [{ ownerReferences: [{ ...owner, apiVersion: "apps/" }] }, {}, "ownerReferences[0].apiVersion Invalid"],
  [{ ownerReferences: [{ ...owner, kind: "Event" }] }, {}, "ownerReferences[0] Invalid"],
  [
    { ownerReferences: [1, 2].map(() => ({ ...owner, controller: true })) },
    {},
    "ownerReferences[1].controller Invalid",
  ],
  [{ name: "" }, { style: "configuration" }],
])("creating %j as %j", (metadata, kind, ...found) => expect(check(metadata, kind)).toEqual(found));

test.each([
  [{ name: "Stored_Before", creationTimestamp: "2030-01-01T00:00:00Z" }, {}],
  [{ generateName: "a/" }, {}, "generateName Invalid"],
  [{ uid: "1" }, { uid: "2" }, "uid Invalid"],
  [deleting, {}, "deletionTimestamp Invalid"],
  [{ deletionGracePeriodSeconds: 1 }, {}, "deletionGracePeriodSeconds Invalid"],
  [{ ...deleting, finalizers: [] }, deleting],
  [{ ...deleting, finalizers: ["a.b/c", "a.b/d"] }, deleting, "finalizers[1] Forbidden"],
])("updating to %j from %j", (metadata, old, ...found) => expect(check(metadata, {}, old)).toEqual(found));
