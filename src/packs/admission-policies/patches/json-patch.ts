// RFC 6902, with the liberties that the API server's library takes: `replace` may add, and an index may be negative.
import { fail } from "../../../cel/faults.ts";
import type { Meter } from "../../../cel/meter.ts";
import { textAt, valueAt } from "../../../field/path.ts";
import { quote } from "../../../field/problem.ts";
import { clone, equal, isObject, type Json, type JsonObject, own, put, stringify } from "../../../util/json.ts";

export const stepsOf = (pointer: string) =>
  pointer
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));

/** What a pointer points at, whether or not anything is there. */
class Target {
  private readonly pointer: string;
  private readonly parent: Json[] | JsonObject;
  private readonly step: string;

  constructor(root: JsonObject, pointer: string) {
    const steps = stepsOf(pointer);
    this.pointer = pointer;
    this.step = steps.pop() ?? this.missing();
    this.parent = steps.reduce<Json[] | JsonObject>((parent, step) => {
      const child = this.childOf(parent, step);
      return typeof child === "object" && child !== null ? child : this.missing();
    }, root);
  }

  get(): Json | undefined {
    return this.childOf(this.parent, this.step);
  }

  add(value: Json): void {
    const { parent, step } = this;
    if (!Array.isArray(parent)) put(parent, step, value);
    else parent.splice(step === "-" ? parent.length : this.indexIn(parent.length + 1, step), 0, value);
  }

  replace(value: Json): void {
    const { parent, step } = this;
    if (Array.isArray(parent)) parent[this.indexIn(parent.length, step)] = value;
    else put(parent, step, value);
  }

  remove(): Json {
    const { parent, step } = this;
    const value = this.get() ?? null;
    if (Array.isArray(parent)) parent.splice(this.indexIn(parent.length, step), 1);
    else if (Object.hasOwn(parent, step)) delete parent[step];
    else this.missing();
    return value;
  }

  private childOf(parent: Json[] | JsonObject, step: string): Json | undefined {
    return Array.isArray(parent) ? parent[this.indexIn(parent.length, step)] : own(parent, step);
  }

  private indexIn(length: number, step: string): number {
    const index = /^[-+]?\d+$/.test(step) ? Number(step) : length;
    if (index >= length || index < -length) this.missing();
    return index < 0 ? index + length : index;
  }

  private missing(): never {
    return fail(`the object has no place ${quote(this.pointer)}`);
  }
}

/** Edits the object, and gives it back; `undefined` if a `test` fails. Throws as an evaluation does. */
export function applyJsonPatch(given: JsonObject, operations: readonly Json[], meter: Meter): JsonObject | undefined {
  let object = given;
  for (const operation of operations) {
    const [op, path, value] = [
      textAt(operation, "op"),
      textAt(operation, "path"),
      valueAt(operation, ["value"]) ?? null,
    ];
    const at = (pointer = path) => new Target(object, pointer);
    if (op === "test") {
      if (!equal(path === "" ? object : at().get(), valueAt(operation, ["value"]))) return undefined;
    } else if (op === "replace" && path === "" && isObject(value)) object = value;
    else if (op === "replace") at().replace(value);
    else if (op === "add") at().add(value);
    else if (op === "remove") at().remove();
    else if (op === "move") {
      const moved = at(textAt(operation, "from")).remove();
      at().add(moved);
    } else if (op === "copy") {
      const copied = at(textAt(operation, "from")).get() ?? null;
      // A copy into itself doubles a value.
      meter.allocate(8 * stringify(copied).length);
      at().add(clone(copied));
    } else fail(`${quote(op)} is no operation of a JSON patch`);
  }
  return object;
}
