// Builds one entry, and all that it leads to.
import { dirname } from "node:path";
import { Cluster } from "./cluster.ts";
import type { BuildRequest, Context } from "./context.ts";
import type { Entry } from "./entries.ts";
import { Follower } from "./follow.ts";
import { Job } from "./job.ts";
import { isComplete, type Root } from "./root.ts";
import { buildFolder } from "./standalone.ts";
import { DEPLOYERS } from "./survey.ts";

export interface BuiltEntry extends Pick<Entry, "isWhole" | "isConfigured"> {
  /** Those at which it starts. */
  readonly roots: readonly Root[];
  readonly follower: Follower;
  nameOf(destination: string): string;
}

function clusterNamed(name: string, { target, variables = new Map(), clusters }: BuildRequest): Cluster {
  const own = clusters.find((settings) => settings.name === name);
  const kubernetes = own?.target.releases?.kubernetes ?? target.releases?.kubernetes;
  return new Cluster({ ...target, releases: { kubernetes } }, new Map([...(own?.variables ?? []), ...variables]));
}

function fileRoot({ inputs, builder, sourceOf }: Context, file: string, { apis, variables }: Cluster): Root[] {
  const input = inputs.get(file);
  if (!input) return [];
  const source = sourceOf({ ...input, variables });
  const job = new Job(builder, apis);
  job.reads.add(file);
  return [{ id: source.id, job, state: "built", manifests: source.manifests, source }];
}

/** Whether a root that an entry has followed takes in one at which an entry starts. */
export function deployedBy({ followed }: Follower): (start: Root) => boolean {
  const jobs = [...followed.values()].flatMap(({ root }) =>
    root.state === "built" || root.state === "unaffected" ? root.job : [],
  );
  const paths = new Set(jobs.flatMap(({ reads, folders }) => [...reads, ...folders]));
  return ({ job }) => (job.folder ? [job.folder] : [...job.reads]).every((path) => paths.has(path));
}

/** Unless it `isOnly`, another entry may have a destination of the same name. */
export async function buildEntry(context: Context, entry: Entry, isOnly: boolean): Promise<BuiltEntry> {
  const { request, builder } = context;
  const nameOf = (destination: string) =>
    destination === "" ? entry.name : isOnly ? destination : `${entry.name}: ${destination}`;
  const follower = new Follower(builder, (destination) => clusterNamed(nameOf(destination), request));
  const cluster = follower.clusterAt("");
  const how = { variables: cluster.variables, isDeployed: true, cluster, namespace: request.namespace };
  // A file that the change adds is there on one side only, and its folder on both.
  cluster.isAffected = entry.files.some((file) => builder.change?.touches(dirname(file)));
  const build = (path: string) => buildFolder(context, path, cluster.apis, how);
  const first = [
    ...entry.files.flatMap((file) => fileRoot(context, file, cluster)),
    ...(await Promise.all(entry.folders.map(build))),
  ];
  for (const seed of entry.seeds) follower.seed(seed);
  for (const root of first) follower.take(root);
  await follower.follow();
  const starts = await Promise.all(
    first.map((root) => (root.job.folder && root.job.isOutdated() ? build(root.job.folder) : root)),
  );

  const mayDeclareMore = [...follower.followed.values()].some(({ plan, root }) => !plan.isChart && !isComplete(root));
  const isWhole = entry.isWhole && starts.every(isComplete) && !mayDeclareMore;
  const unbuilt = isWhole ? undefined : context.survey.objects.map(({ object }) => object);
  for (const one of follower.clusters.values()) for (const { check } of DEPLOYERS) check?.(one, unbuilt);
  // A start that one of its own roots deploys is judged as that root builds it.
  const isDeployed = deployedBy(follower);
  return { ...entry, roots: starts.filter((root) => !isDeployed(root)), follower, nameOf };
}
