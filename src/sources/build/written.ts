import { type Path, type Step, valueAt } from "../../field/path.ts";
import type { Span } from "../../field/problem.ts";
import type { Location } from "../../manifest/document.ts";
import { ReadError } from "../../manifest/fault.ts";
import { locate } from "../../manifest/locate.ts";
import { splitPieces } from "../../manifest/pieces.ts";
import { skipBlanks } from "../../manifest/text.ts";
import { isObject, type Json, type JsonObject, own, put } from "../../util/json.ts";
import type { FileLocation, Manifest, TextFile } from "../source.ts";

/** The way from an object's fields to their lines. */
export type Places = Pick<Manifest, "start" | "locate">;

export const uneditable = (location: FileLocation): FileLocation => ({ ...location, editable: false });

/** Places that only `find` knows, with no quicker way to their start. */
export function placesBy(find: Places["locate"]): Places {
  return {
    locate: find,
    start() {
      const { file, span } = find([]);
      return { file, offset: span.offset };
    },
  };
}

/** A value of another tool's file, whose shape nothing has checked, and the line where somebody wrote it. */
export class Written implements Places {
  readonly value: Json | undefined;
  /** From the start of its document. */
  readonly path: Path;
  private readonly places: Places;

  constructor(value: Json | undefined, places: Places, path: Path = []) {
    this.value = value;
    this.places = places;
    this.path = path;
  }

  get(...steps: Step[]): Written {
    return new Written(valueAt(this.value, steps), this.places, [...this.path, ...steps]);
  }

  get exists(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  /** Empty for what is not a string. */
  get text(): string {
    return typeof this.value === "string" ? this.value : "";
  }

  get isTrue(): boolean {
    return this.value === true;
  }

  get items(): Written[] {
    return Array.isArray(this.value) ? this.value.map((_, index) => this.get(index)) : [];
  }

  get entries(): [key: string, value: Written][] {
    return isObject(this.value) ? Object.keys(this.value).map((key) => [key, this.get(key)]) : [];
  }

  start(): ReturnType<Places["start"]> {
    return this.path.length === 0 ? this.places.start() : placesBy(() => this.locate()).start();
  }

  locate(path: Path = [], within?: Span): FileLocation {
    return this.places.locate([...this.path, ...path], within);
  }

  /** A value that follows from this one, and so is mended here. */
  derive(value: Json | undefined): Written {
    return new Written(value, { start: () => this.start(), locate: () => uneditable(this.locate()) });
  }

  /** A map of values that are written in several places. Those that do not exist are left out. */
  compose(parts: Readonly<Record<string, Written>>): Written {
    const value: JsonObject = {};
    for (const [key, part] of Object.entries(parts)) if (part.exists) put(value, key, part.value ?? null);
    const find: Places["locate"] = ([key = "", ...rest], within) =>
      own(parts, String(key))?.locate(rest, within) ?? uneditable(this.locate());
    return new Written(value, placesBy(find));
  }

  /** The YAML documents that this string holds, such as an inline patch. */
  documents(): Written[] {
    return parse(this.text, (inner) => placesBy((path) => uneditable(this.locate([], inner(path).span))));
  }
}

type Finder = (path: Path, within?: Span) => Location;

function parse(text: string, placesOf: (find: Finder, piece: Span, start: number) => Places): Written[] {
  return [...splitPieces(text)].flatMap((piece) => {
    const content = piece.read();
    if (content instanceof ReadError || content.json === null) return [];
    const start = piece.offset + skipBlanks(piece.text, 0);
    const find: Finder = (path, within) => {
      const root = content.root();
      return root === undefined ? { span: { offset: start, length: 1 } } : locate(piece, root, path, within);
    };
    return [new Written(content.json, placesOf(find, { offset: piece.offset, length: piece.text.length }, start))];
  });
}

/** The documents of a file that parse. */
export function writtenIn(file: TextFile): Written[] {
  return parse(file.text, (find, piece, offset) => ({
    start: () => ({ file, offset }),
    locate: (path, within) => ({ ...find(path, within), file, piece, editable: true }),
  }));
}

/** A file's text as one string, so that a span of the string is a span of the file. */
export function wholeText(file: TextFile): Written {
  const piece = { offset: 0, length: file.text.length };
  const start = { offset: skipBlanks(file.text, 0), length: 1 };
  return new Written(
    file.text,
    placesBy((_, within) => ({ file, piece, span: within ?? start, editable: false })),
  );
}

/** Every value below one, each before those that it holds. */
export const descendantsOf = (one: Written): Written[] =>
  [...one.items, ...one.entries.map(([, value]) => value)].flatMap((child) => [child, ...descendantsOf(child)]);

/** A span of a string. */
export const spanOf = (text: Written, span: Span) =>
  new Written(
    undefined,
    placesBy(() => uneditable(text.locate([], span))),
  );

/** `Deployment`, `shop` and `web`, of a written object. */
export const identityOf = (object: Written) => ({
  kind: object.get("kind").text,
  namespace: object.get("metadata", "namespace").text,
  name: object.get("metadata", "name").text,
});
