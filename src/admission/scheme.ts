import type { Finding } from "../field/problem.ts";
import type { KindDefinition, KindId } from "../schema/definition.ts";
import type { JsonObject } from "../util/json.ts";
import type { Environment, Stage } from "./attributes.ts";
import { kindOf } from "./kind.ts";
import { Ledger } from "./ledger.ts";
import type { Resolution } from "./pack.ts";
import { Pipeline } from "./pipeline.ts";

/** What the API server can do with an object of any kind, for the hooks that run on any kind. */
export class Scheme {
  private readonly environment: Environment;

  constructor(environment: Environment) {
    this.environment = environment;
  }

  resolve(id: KindId): Resolution {
    return this.environment.catalogue.resolve(id);
  }

  /** A copy in another version, if a pack knows the way. */
  convert(object: JsonObject, { version }: KindDefinition): JsonObject | undefined {
    return this.environment.registry.hooksOf(kindOf(object)).conversion?.convert(object, version);
  }

  /** Decodes and defaults an object, in place, and gives what decoding found. */
  decode(object: JsonObject): Finding[] {
    return this.run(object, ["decode"]);
  }

  /** Makes the changes that follow validation, in place. */
  store(object: JsonObject): void {
    this.run(object, ["store"]);
  }

  private run(object: JsonObject, stages: readonly Stage[]): Finding[] {
    const ledger = new Ledger();
    const { definition } = this.resolve(kindOf(object));
    if (!definition) return [];
    const write = { operation: "CREATE", object, old: undefined, definition, scope: { stages } } as const;
    new Pipeline(this.environment, write, ledger).run();
    if (ledger.crashes[0]) throw ledger.crashes[0].cause;
    return ledger.reported.flat();
  }
}
