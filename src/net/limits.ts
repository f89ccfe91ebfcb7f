const MIB = 1024 * 1024;

/** Of one download. */
export const LIMITS = {
  bytes: 32 * MIB,
  redirects: 5,
  deadlineMilliseconds: 30_000,
  backOffMilliseconds: 1000,
  retries: { invited: 3, uninvited: 3 },
  secondsBetweenTries: 60,
};

export type Limits = typeof LIMITS;

export const tooLarge = (most: number) => new Error(`it is larger than the limit of ${most / MIB} MiB`);
