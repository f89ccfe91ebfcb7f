import { defineMutation, defineRule } from "../../../admission/rule.ts";
import { Field } from "../../../field/field.ts";
import { invalid, quote } from "../../../field/problem.ts";
import { isOn } from "../gates.ts";
import { DeviceClass } from "../kinds.generated.ts";
import { drop } from "../pod/gated-fields.ts";
import { isExtended } from "../pod/resource-names.ts";
import { checkDeviceConfig, checkDeviceSelectors } from "./selection.ts";

export const deviceClassGatedFields = defineMutation({
  id: "kubernetes/device-class-gated-field",
  kind: DeviceClass,
  stage: "prepare",
  effect: "harms",
  summary: "The `extendedResourceName` of a DeviceClass is dropped where its feature gate is off.",
  *apply({ spec }, { old, target }) {
    if (isOn("DRAExtendedResource", target) || old?.value?.spec?.extendedResourceName) return;
    yield* drop(new Field({ spec }).get("spec").get("extendedResourceName"), "DRAExtendedResource", target);
  },
});

export const deviceClass = defineRule({
  id: "kubernetes/device-class",
  upstream: { function: "ValidateDeviceClass" },
  kind: DeviceClass,
  effect: "refused",
  summary: "Each selector of a DeviceClass has an expression, and each configuration a driver and parameters.",
  *check(object) {
    const spec = object.get("spec");
    yield* checkDeviceSelectors(spec.get("selectors"));
    yield* checkDeviceConfig(spec.get("config"));
    const resource = spec.get("extendedResourceName");
    if (resource.value !== undefined && !isExtended(resource.value)) {
      yield invalid(resource, `${quote(resource.value)} is not an extended resource, such as \`example.com/gpu\``);
    }
  },
});
