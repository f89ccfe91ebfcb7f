/** An item of the merged list, and where the stored list has it. */
export interface Placed<T> {
  readonly item: T;
  readonly index: number | undefined;
}

/** The manifest's items keep its order, and those that only the stored list has keep their place among them. */
export function interleave<T>(applied: readonly Placed<T>[], others: readonly Placed<T>[]): T[] {
  const merged: T[] = [];
  let placed = 0;
  const placeOthersBefore = (index: number) => {
    for (let other = others[placed]; other && (other.index ?? 0) < index; other = others[++placed]) {
      merged.push(other.item);
    }
  };
  for (const { item, index } of applied) {
    if (index !== undefined) placeOthersBefore(index);
    merged.push(item);
  }
  placeOthersBefore(Number.POSITIVE_INFINITY);
  return merged;
}
