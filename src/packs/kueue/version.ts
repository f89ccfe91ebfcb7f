// The release of Kueue that is judged for.
import type { Manager } from "../../admission/releases.ts";
import type { Target } from "../../admission/rule.ts";
import { listAt, textAt } from "../../field/path.ts";
import { memoizeBy } from "../../util/lazy.ts";
import { Deployment } from "../kubernetes/kinds.generated.ts";
import { GROUP } from "./keys.ts";

/** The release that the rules are recorded from, and that holds unless another is known. */
const RECORDED = "0.19.2";
/** Of the minor releases that still get patches, the last whose source was read. */
const LAST_READ = new Map([
  [18, "0.18.6"],
  [19, RECORDED],
  [20, "0.20.0"],
]);

export const OPERATOR = { group: GROUP, namespaces: ["kueue-system"] };

export const manager: Manager = {
  product: "kueue",
  kind: Deployment,
  marker: "kueue:v0.",
  operator: OPERATOR,
  versionIn: (deployment) =>
    listAt(deployment, "spec", "template", "spec", "containers")
      .map((container) => /(?:^|\/)kueue:v(0\.\d+\.\d+(?:-rc\.\d+)?)(?:@|$)/.exec(textAt(container, "image"))?.[1])
      .find((version) => version !== undefined),
};

const LAST = 999;

/** Orders releases. A candidate comes before its release, and `0.12` is the last patch of that minor. */
const rankOf = memoizeBy((version) => {
  const [, minor = 0, patch = LAST, candidate = LAST] = version.split(/-rc\.|\./).map(Number);
  return (minor * (LAST + 1) + patch) * (LAST + 1) + candidate;
});

export class Release {
  readonly version: string;
  readonly minor: number;
  /** Nothing has told the release. */
  readonly isAssumed: boolean;

  constructor(version: string | undefined) {
    const [, minor, patch] = (version ?? RECORDED).split(".");
    this.minor = Number(minor);
    this.version = (patch === undefined ? LAST_READ.get(this.minor) : undefined) ?? version ?? RECORDED;
    this.isAssumed = version === undefined;
  }

  /** Whether it has what came with `version`, as that one's candidates do too. */
  isAtLeast(version: string): boolean {
    const [, minor, patch = 0] = version.split(".");
    return rankOf(this.version) >= rankOf(`0.${minor}.${patch}-rc.0`);
  }

  /** Whether it came after the source that was read, and so may have more, or crash less. */
  get isUnread(): boolean {
    const last = LAST_READ.get(this.minor);
    return last ? rankOf(this.version) > rankOf(last) : this.minor > Math.max(...LAST_READ.keys());
  }

  toString(): string {
    return `Kueue v${this.version}`;
  }
}

export function releaseOf({ versions, releases }: Target): Release {
  return new Release(versions?.kueue ?? (releases?.kueue === undefined ? undefined : `0.${releases.kueue}`));
}

/** For a finding that another release would not give. */
export const nameTheRelease = ({ isAssumed }: Release) =>
  isAssumed ? "; if the cluster runs another release, pass `--kueue-version`" : "";
