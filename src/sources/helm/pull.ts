import { listAt, textAt } from "../../field/path.ts";
import { readQuietly } from "../../manifest/read.ts";
import { cached, fetchWith, isPinnedRevision } from "../build/download.ts";
import { NotBuilt } from "../build/fault.ts";
import type { Job } from "../build/job.ts";
import type { Place } from "../build/tree.ts";
import type { Written } from "../build/written.ts";

export interface RemoteChart {
  /** A Helm repository's URL, `oci://…`, or `@name` for one that the user has added. */
  readonly repository: string;
  /** Empty if `repository` names the chart itself. */
  readonly name: string;
  /** A version, a range or a digest. Empty for the newest. */
  readonly version: string;
  readonly isPlainHttp?: boolean;
  readonly reference: Written;
}

const withoutSlash = (url: string) => url.replace(/\/+$/, "");

/** Helm uses a repository's credentials only if it is asked by the name under which the user added it. */
async function addedName(job: Job, url: string, cwd: string): Promise<string | undefined> {
  const { output } = await job.builder.programs.run("helm", ["repo", "list", "--output=json"], { cwd });
  const added = listAt(readQuietly(output)[0]).find((one) => withoutSlash(textAt(one, "url")) === url);
  return added === undefined ? undefined : textAt(added, "name");
}

async function operands(job: Job, { repository, name, version }: RemoteChart, cwd: string): Promise<string[]> {
  const url = withoutSlash(repository);
  const wanted = version === "" ? [] : [`--version=${version}`];
  if (url.startsWith("oci://")) {
    const address = name ? `${url}/${name}` : url;
    return version.startsWith("sha256:") ? ["--", `${address}@${version}`] : [...wanted, "--", address];
  }
  const added = /^(?:@|alias:)(.+)/.exec(url)?.[1] ?? (await addedName(job, url, cwd));
  if (added === undefined) return [...wanted, `--repo=${url}`, "--", name];
  await fetchWith(job, "helm", ["repo", "update", "--", added], { cwd });
  return [...wanted, "--", `${added}/${name}`];
}

/** The chart's folder in the cache. */
export async function pullChart(job: Job, chart: RemoteChart): Promise<Place> {
  const { repository, name, version, reference } = chart;
  // Any other scheme would start one of Helm's plugins.
  if (!/^(?:https?:\/\/|oci:\/\/|@|alias:)/.test(repository)) throw new NotBuilt("uses a plugin");
  if (`${repository}${name}${version}`.includes("${")) throw new NotBuilt("depends on a value that is not known");
  async function fetch(cwd: string): Promise<void> {
    const flags = ["--untar", ...(chart.isPlainHttp ? ["--plain-http"] : [])];
    await fetchWith(job, "helm", ["pull", ...flags, ...(await operands(job, chart, cwd))], { cwd });
  }
  const isPinned = version.startsWith("sha256:") || isPinnedRevision(version);
  const key = `chart ${withoutSlash(`${withoutSlash(repository)}/${name}`)} ${version}`;
  const tree = await cached(job, { key, isPinned, reference, fetch });
  const folders = tree.list(tree.top);
  return { tree, path: folders.find((folder) => tree.typeOf(`${folder}/Chart.yaml`)) ?? tree.top };
}
