import type { Finding } from "../field/problem.ts";
import type { JsonObject } from "../util/json.ts";
import { CustomDecoder } from "./decode-custom.ts";
import { TypedDecoder } from "./decode-typed.ts";
import type { KindDefinition } from "./definition.ts";
import { nodeOf } from "./node.ts";

interface Decoded {
  readonly findings: Finding[];
  /** Whether `dropMistyped` and `conform` would leave the object as it is. */
  readonly isWellTyped: boolean;
}

/** Drops the fields that a custom kind's schema lacks, and applies no default. */
export function prune(object: JsonObject, definition: KindDefinition): void {
  const decoder = new CustomDecoder(definition);
  decoder.appliesDefaults = false;
  decoder.decodeRoot(object, true);
}

/** Makes an object what the API server holds once it has read it, in place. A second call changes nothing. */
export function decode(object: JsonObject, definition: KindDefinition): Decoded {
  if (definition.style !== "built-in") {
    const decoder = new CustomDecoder(definition);
    decoder.decodeRoot(object, definition.style === "custom");
    return decoder;
  }
  const decoder = new TypedDecoder(definition);
  const root = nodeOf(definition.schema);
  decoder.read(object, root);
  if (root.property("metadata") === undefined) decoder.readMetadata(object);
  return { findings: decoder.findings, isWellTyped: true };
}
