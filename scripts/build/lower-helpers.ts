// What the code that `lower.ts` writes calls.

export function addAll<T>(found: T[], more: Iterable<T> & { readonly length?: number }): void {
  if (more.length !== 0) for (const item of more) found.push(item);
}

export function flatMap<T, U>(list: readonly T[], map: (item: T, index: number, list: readonly T[]) => U | U[]): U[] {
  const all: U[] = [];
  for (let index = 0; index < list.length; index++) {
    const mapped = map(list[index] as T, index, list);
    if (!Array.isArray(mapped)) all.push(mapped);
    else for (let inner = 0; inner < mapped.length; inner++) all.push(mapped[inner] as U);
  }
  return all;
}
