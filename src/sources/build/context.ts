import type { Target } from "../../admission/rule.ts";
import type { ClusterSettings } from "../../config/clusters.ts";
import type { Progress } from "../../report/progress.ts";
import type { Input } from "../input.ts";
import type { Source } from "../source.ts";
import type { Builder } from "./job.ts";
import type { Ran } from "./programs.ts";
import type { Survey } from "./survey.ts";

export interface BuildRequest {
  readonly target: Target;
  readonly namespace?: string | undefined;
  readonly variables?: ReadonlyMap<string, string> | undefined;
  readonly clusters: readonly ClusterSettings[];
  /** `true` insists on the tools, and `false` builds nothing. */
  readonly build?: boolean | undefined;
  readonly download?: boolean | undefined;
  /** If given, only the roots that read one of these files need be built. They are absolute, and some may be gone. */
  readonly changed?: ReadonlySet<string> | undefined;
  /** Given again for another revision, it saves the builds that the two have in common. */
  readonly runs?: Map<string, Promise<Ran>> | undefined;
  readonly progress?: Progress | undefined;
  note(text: string): void;
}

/** All that building some folders draws on. */
export interface Context {
  readonly request: BuildRequest;
  readonly builder: Builder;
  readonly survey: Survey;
  /** By absolute path, the files that the walk found. */
  readonly inputs: ReadonlyMap<string, Input>;
  /** A path as reports give it. */
  name(path: string): string;
  sourceOf(input: Input): Source;
}
