import { createRequire } from "node:module";

/** Computes a value on first use, so that start-up pays only for what a run needs. */
export function lazy<T>(compute: () => T): () => T {
  let box: { value: T } | undefined;
  return () => {
    box ??= { value: compute() };
    return box.value;
  };
}

/** Computes a value once for each object, and keeps it as long as that object lives. Further arguments must follow from it. */
export function memoize<K extends object, V, Rest extends unknown[] = []>(
  compute: (key: K, ...rest: Rest) => V,
): (key: K, ...rest: Rest) => V {
  const boxes = new WeakMap<K, { value: V }>();
  return (key, ...rest) => {
    let box = boxes.get(key);
    if (box === undefined) {
      box = { value: compute(key, ...rest) };
      boxes.set(key, box);
    }
    return box.value;
  };
}

/**
 * `memoize` for what the rules of one object share. They run in a row, so it keeps only the last value, which
 * costs far less than a weak map.
 */
export function memoizeLast<K extends object, V, More = void>(
  compute: (key: K, more: More) => V,
): (key: K, more: More) => V {
  let last: { key: K; value: V } | undefined;
  return (key, more) => {
    if (last?.key !== key) last = { key, value: compute(key, more) };
    return last.value;
  };
}

/** A package, loaded on first use. `import()` would make the pipeline asynchronous. */
export function lazyModule<T>(name: string): () => T {
  return lazy(() => createRequire(import.meta.url)(name));
}

/** Computes a value once for each text, and keeps it as long as the function lives. */
export function memoizeBy<V>(compute: (key: string) => V): (key: string) => V {
  const boxes = new Map<string, { value: V }>();
  return (key) => {
    const box = boxes.get(key) ?? { value: compute(key) };
    boxes.set(key, box);
    return box.value;
  };
}
