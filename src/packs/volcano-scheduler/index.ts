import { definePack } from "../../admission/pack.ts";
import type { Schema } from "../../schema/schema.ts";
import { describeText } from "./outline.ts";
import { rules } from "./rules.ts";
import { bareFile, FILE_GROUP, helmValues } from "./sources.ts";

const ANY_OBJECT: Schema = { type: "object", "x-kubernetes-preserve-unknown-fields": true };

export const volcanoScheduler = definePack({
  name: "volcano-scheduler",
  upstream: { project: "volcano-sh/volcano", release: "v1.15.1" },
  rules,
  describeText,
  foreignFiles: [bareFile, helmValues],
  resolve: (id) =>
    id.group === FILE_GROUP
      ? { definition: { ...id, style: "configuration", schema: ANY_OBJECT, namespaced: false } }
      : undefined,
});
