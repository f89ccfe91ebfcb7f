// What a workspace is made of: clusters, their sources, and the manifests of each source.
import type { Target } from "../admission/rule.ts";
import type { Caveat } from "../field/caveat.ts";
import type { Path } from "../field/path.ts";
import type { Finding, Span } from "../field/problem.ts";
import type { Location } from "../manifest/document.ts";
import type { ReadOptions } from "../manifest/read.ts";
import { indexLines, type Lines } from "../manifest/text.ts";
import type { JsonObject } from "../util/json.ts";
import type { Input } from "./input.ts";
import type { PreparedDocument } from "./prepare.ts";

/** A text that findings can point into. */
export interface TextFile {
  /** From the working directory, as reports give it. */
  readonly name: string;
  readonly text: string;
  readonly lines: Lines;
}

export const textFile = (name: string, text: string): TextFile => ({ name, text, lines: indexLines(text) });

/** Where a person can mend a field. For a built object, the file may be a base, a patch or a chart's values. */
export interface FileLocation extends Location {
  readonly file: TextFile;
  /** The document around the span. No excerpt reaches past it, and none is shown if it may hold a secret. */
  readonly piece: Span;
  /** Whether the field is certain to be written here as it is applied, so that a fix may edit it. */
  readonly editable: boolean;
}

/** How a deployer applies an object, where that differs from `kubectl apply`. */
export interface Applying {
  readonly serverSide?: boolean | undefined;
  /** It is deleted and created anew where an update would be refused. */
  readonly recreates?: boolean | undefined;
  /** It is deleted from the cluster once it leaves its source. */
  readonly prunes?: boolean | undefined;
}

/** One object on its way to a cluster, or something that could not be read or built as one. */
export interface Manifest {
  /** The caller's to edit. `undefined` where there is none, and `findings` say why. */
  readonly object: JsonObject | undefined;
  /** What reading or building found. */
  readonly findings: readonly Finding[];
  /** Why the object may not reach the cluster as it is here. */
  readonly caveats?: readonly Caveat[] | undefined;
  readonly applying?: Applying | undefined;
  /** Where the way in which it was built makes a rule's own help wrong. */
  helpFor?(finding: Finding): string | undefined;
  /** The `# Source:` of `helm template` output. */
  readonly template?: string | undefined;
  /** Where the object comes from. It is asked of every manifest that is judged. */
  start(): { readonly file: TextFile; readonly offset: number };
  /** Finds a field, or its nearest ancestor that is written. It is asked only about findings, and may be slow. */
  locate(path: Path, within?: Span): FileLocation;
}

export interface ManifestOptions extends ReadOptions {
  /** Called for each file or document that is no manifest. */
  readonly onPassOver?: (() => void) | undefined;
}

/** Each call gives fresh objects. */
export type Manifests = (options?: ManifestOptions) => Iterable<Manifest>;

/** A file, or what one root builds. */
export interface Source {
  /** Unique in its unit, and the same at every revision. For a file, its name. */
  readonly id: string;
  /** The file or folder where it lies. Of several objects of one name, a look-up takes the nearest to it. */
  readonly path: string;
  /** For a build: what was built. */
  readonly root?: string | undefined;
  /** Whether a folder walk found it. Whatever was named must be a manifest. */
  readonly walked?: boolean | undefined;
  /** The one text that it reads, unless it is built from several. */
  readonly input?: Input | undefined;
  /** Each call gives fresh objects, so that none is held between passes. `wanted` only saves work, and may be ignored. */
  manifests(options?: ManifestOptions): Iterable<Manifest>;
}

/** What one cluster receives. Look-ups never cross from one unit to another. */
export interface Unit {
  /** Absent for sources that no deployer gives to a cluster. */
  readonly name?: string | undefined;
  readonly sources: readonly Source[];
  /** Not judged, but there for the sources to find. */
  readonly neighbours?: readonly Source[] | undefined;
  /** Some of what the cluster receives was not read or built, so a name that is not here is unknown, not absent. */
  readonly isPartial?: boolean | undefined;
  /** The ids of roots that are there, and were not built. Their objects are not taken for deleted. */
  readonly notBuilt?: readonly string[] | undefined;
  /** Those of them that cannot be built here, or only in part. `because` completes "because it …". */
  readonly omitted?: readonly { readonly root: string; readonly because: string }[] | undefined;
  /** What was asked for by name could not be built. Besides its finding, that makes the run exit with trouble. */
  readonly failure?: string | undefined;
  /** What differs from the run's target. */
  readonly target?: Target | undefined;
  /** Paths of what this cluster holds, and of its CRDs, beside those of the run. */
  readonly existing?: readonly string[] | undefined;
  readonly crds?: readonly string[] | undefined;
}

/** A document that is applied as it is written in a file. */
export function manifestIn(file: TextFile, document: PreparedDocument): Manifest {
  const { object, findings, caveats, template, piece } = document;
  return {
    object,
    findings,
    caveats,
    template,
    start: () => ({ file, offset: document.start() }),
    locate: (path, within) => ({ ...document.locate(path, within), file, piece, editable: true }),
  };
}
