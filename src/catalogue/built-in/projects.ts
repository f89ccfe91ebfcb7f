// The projects whose CRDs are built in. `npm run catalogue` writes their tables, and the index of them.
import { openTable, type Table } from "../../schema/table.ts";
import { readTable } from "../../tables.ts";
import { lazy, memoize } from "../../util/lazy.ts";

/**
 * What a project's webhook makes up for: it fills in `required` fields, or, in releases whose CRDs had no schema, reads a
 * name in any `case`.
 */
export const LENIENCIES = ["required", "case"] as const;

export interface Project {
  readonly name: string;
  readonly repository: string;
  /** A tag, or a commit where the repository has none. */
  readonly release: string;
  readonly licence: string;
  readonly lenientAbout: readonly (typeof LENIENCIES)[number][];
  /** By API group. */
  readonly kinds: Readonly<Record<string, readonly string[]>>;
  /** The versions that a CRD still names, each as `group/version/Kind`. */
  readonly unserved: readonly string[];
}

export const builtInProjects = lazy(() => readTable<readonly Project[]>("catalogue/index"));

/** The project of each kind, by API group. */
export const projectsByGroup = lazy(() => {
  const groups = new Map<string, Map<string, Project>>();
  for (const project of builtInProjects()) {
    for (const [group, kinds] of Object.entries(project.kinds)) {
      groups.set(group, new Map([...(groups.get(group) ?? []), ...kinds.map((kind) => [kind, project] as const)]));
    }
  }
  return groups;
});

export const tableOf = memoize(({ name }: Project): Table => openTable(`catalogue/${name}`));

/** A commit is shortened, as Git does. */
export const releaseOf = ({ release }: Project) => release.replace(/^([\da-f]{8})[\da-f]{32}$/, "$1");
