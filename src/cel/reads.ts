import { type Path, startsWith } from "../field/path.ts";

/** Of equals, the last. */
const deepest = (paths: readonly Path[]) =>
  paths.reduce<Path | undefined>((best, path) => (best && best.length > path.length ? best : path), undefined);

/** The fields that an evaluation has read and that its result rests on, so that a finding can point at one. */
export class Reads {
  private readonly paths: Path[] = [];

  /** A place in the record, for the other methods. */
  get mark(): number {
    return this.paths.length;
  }

  get telling(): Path | undefined {
    return deepest(this.paths);
  }

  add(path: Path): void {
    this.paths.push(path);
  }

  /** Takes out what was read since the mark, and gives the most telling of it. */
  take(from: number): Path | undefined {
    return deepest(this.paths.splice(from));
  }

  /** What was read between two marks did not decide the result. */
  forget(from: number, to: number): void {
    this.paths.splice(from, to - from);
  }

  /** What was read since the mark counts only as a whole, as when a loop has run over every item. */
  generalize(from: number): void {
    const read = this.paths.splice(from);
    // A path is read step by step, and only its end counts.
    const [first, ...rest] = read.filter((path, i) => !isBelow(read[i + 1], path));
    if (!first) return;
    const length = first.findIndex((step, i) => rest.some((path) => path[i] !== step));
    this.paths.push(length < 0 ? first : first.slice(0, length));
  }
}

const isBelow = (path: Path | undefined, above: Path) => path !== undefined && startsWith(path, above);
