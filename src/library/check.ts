import { Policy } from "../config/policy.ts";
import type { Result } from "../report/result.ts";
import { fileSource } from "../sources/documents.ts";
import { Workspace } from "../workspace/workspace.ts";
import { type EngineSettings, engineOptionsOf, heldBy, type Manifests, textOf } from "./options.ts";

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
  const engineOptions = engineOptionsOf(options);
  const source = fileSource({ file: "<input>", named: true, text: () => text }, engineOptions.packs);
  const workspace = new Workspace([{ sources: [source] }], {
    ...engineOptions,
    policy: new Policy(),
    showObject: options.showObject,
  });
  for (const cluster of workspace.clusters) cluster.provide(heldBy(options));
  return Array.from(workspace.judge(source.id), ({ result }) => result);
}
