/** Says whether the time for one object is up. It is asked between rules and inside CEL. */
export type Deadline = () => boolean;

export const never: Deadline = () => false;

export function after(milliseconds: number): Deadline {
  const end = performance.now() + milliseconds;
  return () => performance.now() > end;
}
