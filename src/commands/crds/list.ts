import { builtInProjects, type Project, releaseOf } from "../../catalogue/built-in/projects.ts";
import { quote } from "../../field/problem.ts";
import { didYouMean } from "../../field/suggest.ts";
import { type Paint, painter, plural } from "../../report/terminal.ts";
import { UsageError } from "../../util/errors.ts";
import type { Io } from "../io.ts";

const kindsOf = ({ kinds }: Project) => Object.values(kinds).flat();

function describe(project: Project, paint: Paint): string {
  const { name, licence, repository, kinds } = project;
  const groups = Object.entries(kinds).map(([group, names]) => `  ${group}: ${names.join(", ")}\n`);
  return `${paint("bold", `${name} ${releaseOf(project)}`)} ${paint("dim", `(${licence}, ${repository})`)}\n${groups.join("")}`;
}

/** `wanted` is a project, an API group or a kind. */
export function listBuiltInCrds(wanted: string | undefined, output: string, io: Io): void {
  const namesOf = (project: Project) => [project.name, ...Object.keys(project.kinds), ...kindsOf(project)];
  const projects = builtInProjects().filter((project) => wanted === undefined || namesOf(project).includes(wanted));
  if (projects.length === 0) {
    const candidates = builtInProjects()
      .flatMap(namesOf)
      .filter((name) => name[0] === wanted?.[0]);
    const hint = didYouMean(wanted ?? "", candidates) ?? "`usher crds list` shows them all";
    throw new UsageError(`no built-in project, group or kind is named ${quote(wanted)}; ${hint}`);
  }
  if (output === "json") {
    const rows = projects.map(({ name, release, repository, licence, kinds }) => ({
      name,
      release,
      repository,
      licence,
      kinds,
    }));
    io.write(`${JSON.stringify({ projects: rows }, undefined, 2)}\n`);
    return;
  }
  const total = `${plural(projects.flatMap(kindsOf).length, "kind")} of ${plural(projects.length, "project")}`;
  io.write(`${[...projects.map((project) => describe(project, painter(io.colour))), total].join("\n")}\n`);
}
