// The section `resources`: how requests become quota.
import type { Field } from "../../../field/field.ts";
import {
  checkName,
  dns1123LabelFault,
  dns1123SubdomainFault,
  type NameValidator,
  qualifiedNameFault,
} from "../../../field/names.ts";
import { invalid, type Problem, quote } from "../../../field/problem.ts";
import { atMostItems, exactlyOneOf, needed, neededName, oneOf, unique, uniqueBy } from "../../kubernetes/checks.ts";
import { checkDeviceSelector } from "../../kubernetes/expressions/index.ts";
import { configurationRule, type Reading } from "./rule.ts";
import type { DeviceClassMapping, DeviceSource } from "./shape.ts";

const MAX_MAPPINGS = 16;
const MAX_CLASSES = 8;
const MAX_DRIVER_LENGTH = 63;

function checkNotReserved(name: Pick<Field<string>, "path" | "value">, { isOn }: Reading): Problem[] {
  if (name.value !== "pods" || !isOn("ReservedResourceNameValidation")) return [];
  return [invalid(name, "the resource name `pods` is reserved for Kueue's own count of pods")];
}

const transformations = configurationRule({
  id: "kueue/config-transformations",
  when: ["resources.transformations"],
  summary: "A resource is transformed once, with the strategy `Retain` or `Replace`.",
  *check(config, reading) {
    const list = config.get("resources").get("transformations");
    for (const step of list.items()) {
      yield* oneOf(step.get("strategy"), ["Retain", "Replace"]);
      const outputs = step
        .get("outputs")
        .entries()
        .map(([value, { path }]) => ({ path, value }));
      for (const name of [step.get("input"), ...outputs]) yield* checkNotReserved(name, reading);
    }
    yield* uniqueBy(list, (step) => step.get("input"), "input");
  },
});

const driverFault: NameValidator = (text) =>
  text.length > MAX_DRIVER_LENGTH ? `has more than ${MAX_DRIVER_LENGTH} characters` : dns1123SubdomainFault(text);

const capacityFault: NameValidator = (text) => {
  const [name = "", domain] = text.split("/").reverse();
  if (!/^[A-Za-z_]\w{0,31}$/.test(name)) return "must end in a C identifier of at most 32 characters";
  return domain === undefined ? undefined : driverFault(domain.toLowerCase());
};

const SOURCES = [
  { key: "counter", gate: "KueueDRAIntegrationPartitionableDevices", nameForm: dns1123LabelFault },
  { key: "capacity", gate: "KueueDRAIntegrationConsumableCapacity", nameForm: capacityFault },
] as const;

function* checkSource(source: Field<DeviceSource>, nameForm: NameValidator, reading: Reading): Iterable<Problem> {
  yield* neededName(source.get("name"), nameForm);
  yield* neededName(source.get("driver"), driverFault);
  const expression = source.get("deviceSelector").get("cel").get("expression");
  yield* expression.value ? checkDeviceSelector(expression, reading) : needed(expression);
}

function* checkSources(mapping: Field<DeviceClassMapping>, reading: Reading): Iterable<Problem> {
  const sources = mapping.get("sources");
  for (const entry of sources.items()) {
    yield* exactlyOneOf(entry, ["counter", "capacity"]);
    for (const { key, gate, nameForm } of SOURCES.filter(({ key }) => entry.value?.[key])) {
      if (reading.isOn(gate)) yield* checkSource(entry.get(key), nameForm, reading);
      else yield invalid(entry.get(key), `a \`${key}\` source needs the feature gate \`${gate}\``);
    }
  }
  if (SOURCES.every(({ key }) => sources.value?.some((entry) => entry?.[key]))) {
    yield invalid(sources, "one mapping cannot have both counter and capacity sources");
  }
}

/** Mappings may share a class only if each takes another counter of it. */
function* checkSharedClasses(mappings: readonly Field<DeviceClassMapping>[]): Iterable<Problem> {
  const owners = new Map<string | undefined, { readonly name: string | undefined; readonly counters: Set<string> }>();
  for (const mapping of mappings) {
    const { name, sources } = mapping.value ?? {};
    const counter = sources?.[0]?.counter?.name ?? "";
    for (const deviceClass of mapping.get("deviceClassNames").items()) {
      const owner = owners.get(deviceClass.value) ?? { name, counters: new Set<string>() };
      if (owner.name !== name && (!counter || owner.counters.has("") || owner.counters.has(counter))) {
        yield invalid(deviceClass, `the class ${quote(deviceClass.value)} is mapped to ${quote(owner.name)} already`);
      } else owners.set(deviceClass.value, { ...owner, counters: owner.counters.add(counter) });
    }
  }
}

const deviceClasses = configurationRule({
  id: "kueue/config-device-classes",
  when: ["resources.deviceClassMappings"],
  summary: "At most 16 mappings have distinct names, 1 to 8 device classes of their own, and complete sources.",
  *check(config, reading) {
    const list = config.get("resources").get("deviceClassMappings");
    yield* atMostItems(list, MAX_MAPPINGS);
    yield* uniqueBy(list, (mapping) => mapping.get("name"), "resource name");
    for (const mapping of list.items()) {
      const classes = mapping.get("deviceClassNames");
      yield* neededName(mapping.get("name"), qualifiedNameFault);
      yield* checkNotReserved(mapping.get("name"), reading);
      yield* [...needed(classes), ...atMostItems(classes, MAX_CLASSES), ...unique(classes.items(), "device class")];
      for (const deviceClass of classes.items()) yield* checkName(deviceClass, qualifiedNameFault);
      yield* checkSources(mapping, reading);
    }
    yield* checkSharedClasses(list.items());
  },
});

export const resourceRules = [transformations, deviceClasses];
