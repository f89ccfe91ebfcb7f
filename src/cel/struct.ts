import { BuiltMap } from "./built-map.ts";
import type { Meter } from "./meter.ts";
import type { Value } from "./values.ts";

/** What a literal such as `JSONPatch{op: "add"}` builds. */
export class Struct extends BuiltMap {
  private readonly name: string;

  constructor(name: string) {
    super();
    this.name = name;
  }

  override get typeName() {
    return this.name;
  }

  override equals(other: Value, meter: Meter): boolean {
    return other instanceof Struct && other.name === this.name && super.equals(other, meter);
  }
}
