import { lazy } from "../util/lazy.ts";
import { conversions } from "./library/conversions.ts";
import { formats } from "./library/formats.ts";
import { listExtension } from "./library/list-extension.ts";
import { lists } from "./library/lists.ts";
import { network } from "./library/network.ts";
import { operators } from "./library/operators.ts";
import { optionals } from "./library/optionals.ts";
import { printf } from "./library/printf.ts";
import { quantities } from "./library/quantities.ts";
import { regex } from "./library/regex.ts";
import { semver } from "./library/semver.ts";
import { sets } from "./library/sets.ts";
import { strings } from "./library/strings.ts";
import { time } from "./library/time.ts";
import { urls } from "./library/urls.ts";
import type { Library, Overload } from "./overload.ts";
import type { Type } from "./types.ts";

/** Overloads, by name. */
export type Functions = ReadonlyMap<string, readonly Overload[]>;

/** What an expression may name. */
export interface Environment {
  readonly variables: ReadonlyMap<string, Type>;
  readonly functions: Functions;
  /** The type that a struct literal names, if it is one that can be built. */
  readonly structs?: (name: string) => Type | undefined;
  /** Whether `cel.bind` is there. */
  readonly binds?: boolean;
}

/** A library that new expressions may use from this minor release of Kubernetes. */
const since =
  (release: number, library: Library): Library =>
  () =>
    library().map((overload) => ({ ...overload, since: release }));

/** CEL's standard functions, the libraries that Kubernetes adds everywhere, and some more. */
export function functionsWith(...more: Library[]): Functions {
  const standard = [operators, conversions, time, strings, printf, optionals, sets, listExtension];
  const kubernetes = [lists, regex, urls, quantities, since(31, network), since(32, formats), since(34, semver)];
  const functions = new Map<string, Overload[]>();
  for (const overload of [...standard, ...kubernetes, ...more].flatMap((library) => library())) {
    const others = functions.get(overload.name);
    if (others) others.push(overload);
    else functions.set(overload.name, [overload]);
  }
  return functions;
}

export const kubernetesFunctions = lazy(() => functionsWith());
