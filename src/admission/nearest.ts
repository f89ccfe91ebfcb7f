// A repository may hold the objects of several clusters, with nothing but their folders to tell them apart.
import { dirname } from "node:path";
import { foldersHolding } from "../util/files.ts";
import { lazy, memoize } from "../util/lazy.ts";

/** Where an object is written. */
export interface Provenance {
  /** As reports name it. */
  readonly file: string;
  /** The absolute path of its source. */
  readonly path: string;
}

interface Written {
  readonly from?: Provenance | undefined;
}

/** Chooses for whoever asks from an absolute path; `undefined` is a tie. */
export type Choice<T> = (vantage: string | undefined) => T | undefined;

/**
 * Chooses among the rivals for one name: the last in the asker's own source, or else the one in the nearest folder that
 * holds any, in which one that lies there itself wins over those of its subfolders. Rivals that are alike do not tie.
 */
export function nearestOf<T extends Written>(rivals: readonly T[], alike: (a: T, b: T) => boolean): Choice<T> {
  const pathOf = ({ from }: T) => from?.path ?? "";
  const bySource = new Map(rivals.map((rival) => [pathOf(rival), rival]));
  const byFolder = lazy(() => {
    const folders = new Map<string, { readonly name: string; readonly held: T[] }>();
    for (const [path, rival] of bySource) {
      for (const name of foldersHolding(path)) {
        const folder = folders.get(name) ?? { name, held: [] };
        folders.set(name, folder);
        folder.held.push(rival);
      }
    }
    return folders;
  });
  const bestIn = memoize(({ name, held }: { name: string; held: T[] }) => {
    const own = held.filter((rival) => dirname(pathOf(rival)) === name);
    const [best, ...others] = (own.length > 0 ? own : held).toReversed();
    return best && others.every((other) => alike(best, other)) ? best : undefined;
  });
  return (vantage) => {
    if (vantage === undefined || bySource.size === 1) return rivals.at(-1);
    if (bySource.has(vantage)) return bySource.get(vantage);
    const folder = [...foldersHolding(vantage)].map((name) => byFolder().get(name)).find(Boolean);
    return folder && bestIn(folder);
  };
}
