import { definePack } from "../../admission/pack.ts";
import { celRules } from "./cel.ts";
import { changeRules } from "./changes.ts";
import { conversionRules } from "./conversion.ts";
import { definer } from "./definer.ts";
import { legacyRules } from "./legacy.ts";
import { mutations } from "./mutations.ts";
import { nameRules } from "./names.ts";
import { pathRules } from "./paths.ts";
import { resolve } from "./resolve.ts";
import { schemaRules } from "./schema/rules.ts";
import { tooLargeToApply } from "./size.ts";
import { updateRules } from "./update.ts";
import { versionRules } from "./versions.ts";

export const crd = definePack({
  name: "crd",
  upstream: { project: "kubernetes/apiextensions-apiserver", release: "v0.34.3" },
  resolve,
  definer,
  losses: [{ kind: definer.kind, consequence: "with every object of the kind that it defines" }],
  mutations,
  rules: [
    ...nameRules,
    ...versionRules,
    ...schemaRules,
    ...pathRules,
    ...conversionRules,
    ...celRules,
    ...updateRules,
    ...changeRules,
    ...legacyRules,
  ],
  otherRules: [tooLargeToApply],
});
