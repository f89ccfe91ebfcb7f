import { createHash } from "node:crypto";
import { listAt, valueAt } from "../field/path.ts";
import { fingerprint, type Json } from "../util/json.ts";

const OF_A_VERSION = ["name", "served", "storage", "deprecated", "subresources", "schema"];

/** Equal for a CRD as it was released and as a cluster holds it, and different if any rule of it differs. */
export function digestOf(crd: Json): string {
  const versions = listAt(crd, "spec", "versions").map((version) =>
    OF_A_VERSION.map((key) => valueAt(version, [key]) || null),
  );
  const facts = fingerprint([valueAt(crd, ["spec", "scope"]), versions]);
  return createHash("sha256").update(facts).digest("hex").slice(0, 16);
}
