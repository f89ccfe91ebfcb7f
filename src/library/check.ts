import { Policy } from "../config/policy.ts";
import type { Result } from "../report/result.ts";
import { checkInputs } from "../workspace/run.ts";
import { type EngineSettings, engineFor, type Manifests, textOf } from "./options.ts";

export interface CheckOptions extends EngineSettings {
  /** Adds each object as it would be stored. */
  readonly showObject?: boolean;
}

/**
 * `usher check` in process: one result for each object, in order. No manifest makes it throw; a wrong option does.
 *
 * @example
 * const denied = check(readFileSync("queues.yaml", "utf8")).filter(({ verdict }) => verdict === "denied");
 */
export function check(manifests: Manifests, options: CheckOptions = {}): Result[] {
  const text = textOf(manifests);
  const results: Result[] = [];
  checkInputs(engineFor(options, text), [{ file: "<input>", named: true, text: () => text }], {
    policy: new Policy(),
    showObject: options.showObject,
    reporter: { add: (result) => results.push(result) },
  });
  return results;
}
