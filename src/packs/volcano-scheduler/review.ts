import { type Analysis, analyse } from "./analysis.ts";
import { type Parsed, parseConfiguration } from "./loader/parse.ts";
import { effectOf, type Observation } from "./observation.ts";
import { afterReload } from "./reload.ts";
import { RELEASES, type Scheduler } from "./scheduler.ts";

/** Past this, releases are not compared: it would take longer than it is worth. */
const MAX_COMPARED = 1000;

export interface Review {
  readonly analysis: Analysis;
  /** One for each mistake, in file order. One that depends on the release says so. */
  readonly findings: readonly Observation[];
}

interface ReviewOptions {
  /** The text that the running scheduler has. */
  readonly previous?: string | undefined;
  /** A common indentation is removed on the way to the scheduler. */
  readonly dedented?: boolean;
}

/** An alias delivers one mistake under several names, so a value's message is no part of its identity. */
const identityOf = (found: Observation) =>
  `${found.subject} ${effectOf(found)} ${found.at?.offset} ${found.culprit ? "" : found.message}`;

function describeReleases(releases: readonly number[]): string {
  const [first, last] = [releases[0], releases.at(-1)];
  if (last === undefined) return `after v1.${RELEASES.at(-1)}`;
  if (last === RELEASES.at(-1)) return `v1.${first} and later`;
  if (first === RELEASES[0]) return `v1.${last} and earlier`;
  return releases.map((release) => `v1.${release}`).join(" and ");
}

function withReleases(findings: readonly Observation[], parsed: Parsed, scheduler: Scheduler): Observation[] {
  const byRelease = RELEASES.map(
    (release) => new Set(analyse(parsed, { ...scheduler, release }).observations.map(identityOf)),
  );
  return findings.map((found) => {
    const releases = RELEASES.filter((_, index) => byRelease[index]?.has(identityOf(found)));
    if (releases.length === RELEASES.length) return found;
    return { ...found, message: `${found.message} (Volcano ${describeReleases(releases)})` };
  });
}

/** Says what the scheduler would do with a configuration. It never throws. */
export function reviewConfiguration(text: string, scheduler: Scheduler, options: ReviewOptions = {}): Review {
  const { previous, dedented } = options;
  const parsed = parseConfiguration(text, dedented);
  const analysis = analyse(parsed, scheduler);
  const { length } = analysis.observations;
  const isCompared = length > 0 && length <= MAX_COMPARED;
  const fresh = isCompared ? withReleases(analysis.observations, parsed, scheduler) : analysis.observations;
  const all =
    previous === undefined || previous === text
      ? fresh
      : afterReload({ ...analysis, observations: fresh }, analyse(parseConfiguration(previous), scheduler));
  const distinct = new Map(all.toReversed().map((found) => [identityOf(found), found]));
  const findings = [...distinct.values()].reverse().sort((a, b) => (a.at?.offset ?? -1) - (b.at?.offset ?? -1));
  return { analysis, findings };
}
