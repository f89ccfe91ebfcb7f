// What a request for devices and a DeviceClass have in common.
import type { Field } from "../../../field/field.ts";
import { invalid, type Problem, tooLong } from "../../../field/problem.ts";
import { isObject, stringify } from "../../../util/json.ts";
import { atMostItems, needed, neededName } from "../checks.ts";
import type { DeviceClassConfiguration, DeviceSelector } from "../kinds.generated.ts";
import { driverNameFault } from "../pod/volumes.ts";

/** The bound of most lists in this API. */
export const MAX_ITEMS = 32;
const MAX_PARAMETER_BYTES = 10_240;

export function* checkDeviceSelectors(selectors: Field<readonly DeviceSelector[]>): Iterable<Problem> {
  yield* atMostItems(selectors, MAX_ITEMS);
  for (const selector of selectors.items()) yield* needed(selector.get("cel"));
}

export function* checkDeviceConfig(config: Field<readonly DeviceClassConfiguration[]>): Iterable<Problem> {
  yield* atMostItems(config, MAX_ITEMS);
  for (const opaque of config.items().map((item) => item.get("opaque"))) {
    yield* needed(opaque);
    if (!opaque.present) continue;
    yield* neededName(opaque.get("driver"), driverNameFault);
    const parameters = opaque.get("parameters");
    if (!parameters.present) yield* needed(parameters);
    else if (!isObject(parameters.value)) yield invalid(parameters, "`parameters` must be a map");
    else if (Buffer.byteLength(stringify(parameters.value)) > MAX_PARAMETER_BYTES) {
      yield tooLong(parameters, `\`parameters\` may hold ${MAX_PARAMETER_BYTES} bytes of JSON at most`);
    }
  }
}
