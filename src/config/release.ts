/** The minor release of `1.33`, or of what `kubectl version` prints: `v1.33.4-eks`. */
export function parseRelease(text: string): number | undefined {
  const minor = /^v?1\.(\d{1,3})(?:[.+-]|$)/.exec(text)?.[1];
  return minor === undefined ? undefined : Number(minor);
}

export const KUEUE_VERSION_FORM = "0.NN[.N[-rc.N]]";

/** A version of Kueue, without its `v`. */
export const parseKueueVersion = (text: string) => /^v?(0\.\d{1,3}(?:\.\d{1,2}(?:-rc\.\d{1,2})?)?)$/.exec(text)?.[1];
