import type { NameValidator } from "../../../field/names.ts";

export const parentStepFault: NameValidator = (path) =>
  path.includes("..") && path.split("/").includes("..") ? "must not have a `..` part" : undefined;

/** A path that stays below the folder in which it starts. */
export const relativePathFault: NameValidator = (path) =>
  path.startsWith("/") ? "must be a relative path" : parentStepFault(path);

/** The path of a file in a volume, where the kubelet keeps names that start with `..` for itself. */
export const filePathFault: NameValidator = (path) =>
  relativePathFault(path) ?? (path.startsWith("..") ? "must not start with `..`" : undefined);
