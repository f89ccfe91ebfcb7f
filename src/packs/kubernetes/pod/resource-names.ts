import { type NameValidator, qualifiedNameFault } from "../../../field/names.ts";
import { isHugePages } from "./requests.ts";

export const STANDARD_RESOURCES = ["cpu", "memory", "ephemeral-storage"];

const isNative = (name: string) => !name.includes("/") || name.includes("kubernetes.io/");

/** A resource that a device plugin or an operator provides, such as `nvidia.com/gpu`. */
export const isExtended = (name: string) =>
  !isNative(name) && !name.startsWith("requests.") && qualifiedNameFault(`requests.${name}`) === undefined;

/** Whether a request may be less than its limit. */
export const canOvercommit = (name: string) => isNative(name) && !isHugePages(name);

export const containerResourceFault: NameValidator = (name) => {
  if (STANDARD_RESOURCES.includes(name)) return undefined;
  const fault = qualifiedNameFault(name);
  if (fault || isHugePages(name)) return fault;
  if (!name.includes("/")) return "is not `cpu`, `memory`, `ephemeral-storage` or `hugepages-SIZE`, and has no prefix";
  return isNative(name) || isExtended(name) ? undefined : "must not start with `requests.`, or have so long a prefix";
};
