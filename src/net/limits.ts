const MIB = 1024 * 1024;

export const LIMITS = {
  bytes: 32 * MIB,
  /** For one request, with its body. */
  seconds: 30,
  redirects: 5,
  retries: 3,
  secondsBetweenTries: 60,
};

export type Limits = typeof LIMITS;

export const tooLarge = (most: number) => new Error(`it is larger than the limit of ${most / MIB} MiB`);
