import { isTimestamp } from "../field/formats/time.ts";
import { isBase64 } from "../field/formats.ts";
import { type Problem, quote, typeInvalid, unknownField } from "../field/problem.ts";
import { Quantity } from "../field/quantity.ts";
import type { RuleInfo } from "../field/rule-info.ts";
import { isObject, type Json, type JsonObject, put } from "../util/json.ts";
import type { KindDefinition } from "./definition.ts";
import { mistyped, notQuantity, standIn } from "./mistyped.ts";
import { isInt32, isNumber, type Node, nodeOf } from "./node.ts";
import { OBJECT_META } from "./object-meta.ts";
import { RULES } from "./rules.ts";
import { unknown } from "./unknown.ts";
import { Walk } from "./walk.ts";

/** Go takes a list of small numbers for bytes too. */
const isByteList = (value: Json): value is number[] =>
  Array.isArray(value) && value.every((item) => typeof item === "number" && item === (item & 0xff));

/** Reads a value as Go reads JSON into its structures. What Go would refuse is reported, and corrected or removed. */
export class TypedDecoder extends Walk {
  protected readonly root: Node;
  private readonly release: KindDefinition["release"];

  constructor({ schema, release, secretPaths }: Pick<KindDefinition, "schema" | "release" | "secretPaths">) {
    super(secretPaths);
    this.root = nodeOf(schema);
    this.release = release;
  }

  /** The value as Go holds it; `undefined` if it holds none. Maps and lists are edited in place. */
  read(value: Json, node: Node): Json | undefined {
    if (value === null) return undefined;
    if (node.format === "byte" && isByteList(value)) return Buffer.from(value).toString("base64");
    if (!node.accepts(value)) return this.refuse(RULES.type, mistyped(this, node, value)) ?? standIn(node, value);
    if (node.type === "any") return value;
    if (Array.isArray(value)) return this.readItems(value, node.items);
    if (isObject(value)) return node.values ? this.readEntries(value, node.values) : this.readFields(value, node);
    if (typeof value === "boolean") return value;
    if (node.type === "quantity") {
      return Quantity.parse(value)?.toString() ?? this.refuse(RULES.quantity, notQuantity(this, value));
    }
    return isNumber(value) ? this.readNumber(value, node) : this.readText(value, node);
  }

  /** Every resource's `metadata` is typed, whatever its schema says. */
  readMetadata(resource: JsonObject): void {
    const { metadata } = resource;
    if (metadata !== undefined) this.readField(resource, "metadata", metadata, nodeOf(OBJECT_META));
  }

  private refuse(rule: RuleInfo, problem: Problem): undefined {
    this.report(rule, problem);
  }

  private readNumber(value: number | bigint, node: Node): Json | undefined {
    if (isInt32(value) || (node.format !== "int32" && node.type !== "int-or-string")) return value;
    const message = `${this.show(value)} does not fit the 32 bits of ${this.subject}`;
    return this.refuse(RULES.type, typeInvalid(this, message, { help: "2147483647 is the most" }));
  }

  private readText(text: string, { format }: Node): Json | undefined {
    if (format === "byte" && !isBase64(text.replace(/[\r\n]/g, ""))) {
      const help = "encode it in the standard alphabet, with padding and without spaces";
      return this.refuse(RULES.format, typeInvalid(this, `${this.subject} is not base64`, { help }));
    }
    if (format === "date-time" && !isTimestamp(text)) {
      const help = "write it as `2030-01-31T12:00:00Z`";
      return this.refuse(RULES.format, typeInvalid(this, `${this.show(text)} is not a time with a zone`, { help }));
    }
    return text;
  }

  private readItems(list: Json[], node: Node | undefined): Json {
    for (let index = 0; node && index < list.length; index++) {
      this.steps.push(index);
      list[index] = this.read(list[index] ?? null, node) ?? node.zero();
      this.steps.pop();
    }
    return list;
  }

  private readEntries(map: JsonObject, node: Node): Json {
    for (const key in map) {
      const written = map[key] ?? null;
      if (written === null) put(map, key, node.zero());
      const value = this.readField(map, key, written ?? node.zero(), node);
      // A map of quantities is a resource list, which holds thousandths.
      const rounded =
        node.isQuantity && typeof value === "string" && Quantity.parse(value)?.roundedToMillis().toString();
      if (rounded && rounded !== value) put(map, key, rounded);
    }
    return map;
  }

  private readFields(object: JsonObject, node: Node): Json {
    const minor = this.release?.minor;
    for (const key in object) {
      const field = node.property(key);
      if (field && (minor === undefined || (minor >= field.since && minor <= field.until))) {
        this.readField(object, key, object[key] ?? null, field);
      } else if (!node.preservesUnknown) {
        this.steps.push(key);
        if (field && minor) this.reportOtherRelease(key, field, minor);
        else this.reportUnknown(unknown(this, this.root, node, object));
        this.steps.pop();
        delete object[key];
      }
    }
    return object;
  }

  private readField(object: JsonObject, key: string, written: Json, node: Node): Json | undefined {
    this.steps.push(key);
    const value = this.read(written, node);
    this.steps.pop();
    if (value === undefined) delete object[key];
    else if (value !== written) put(object, key, value);
    return value;
  }

  protected reportUnknown(problem: Problem): void {
    const known = this.release?.known;
    const remark = "it may be newer than usher's table; if it is not, the cluster refuses it";
    const help = problem.help ? `${problem.help} (${remark})` : remark;
    if (known && !(known === "partly" ? problem.help : problem.fix))
      this.report(RULES.newerField, { ...problem, help });
    else this.report(RULES.unknownField, problem);
  }

  private reportOtherRelease(key: string, { since, until }: Node, minor: number): void {
    const isNewer = since > minor;
    if (isNewer && this.release?.assumed) {
      const help = `if the cluster runs it, pass \`--kubernetes-version 1.${since}\``;
      this.report(RULES.newerField, unknownField(this, `${quote(key)} needs Kubernetes 1.${since} or later`, { help }));
    } else {
      const releases = isNewer ? `1.${since} and later` : `1.${until} and earlier`;
      const message = `Kubernetes 1.${minor} has no field ${quote(key)}: it is in ${releases}`;
      this.report(RULES.unknownField, unknownField(this, message));
    }
  }
}
