import type { Json, JsonObject } from "../../../src/util/json.ts";
import type { Random } from "../random.ts";

/** Draws the parts of an object. Amounts come from few values, so that many land exactly on a bound. */
export class Choices {
  readonly random: Random;

  constructor(random: Random) {
    this.random = random;
  }

  oneIn(count: number): boolean {
    return this.random.below(count) === 0;
  }

  among<T extends Json>(...values: [T, ...T[]]): T {
    return this.random.pick(values) ?? values[0];
  }

  /** Each field with a chance of one in `rarity`. */
  some(rarity: number, fields: JsonObject): JsonObject {
    return Object.fromEntries(Object.entries(fields).filter(() => this.oneIn(rarity)));
  }

  memory = () => this.among("64Mi", "128Mi", "256M", "512Mi", "1G", "1Gi");
  storage = () => this.among("500M", "1Gi", "2Gi", "5G", "5Gi", "10Gi");
}
