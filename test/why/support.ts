import { join } from "node:path";
import { folderWith, usher } from "../support/usher.ts";

/** `usher why` on one object, or on a `KIND/NAME` among `existing`. */
export async function whyText(job: object | string, existing: object[], ...args: string[]) {
  const folder = folderWith({
    "job.json": JSON.stringify(job),
    "state.json": JSON.stringify({ apiVersion: "v1", kind: "List", items: existing }),
  });
  const input = typeof job === "string" ? job : join(folder, "job.json");
  return usher(["why", input, "--no-config", "--existing", join(folder, "state.json"), ...args]);
}

export async function why(job: object | string, existing: object[], ...args: string[]) {
  const { stdout, stderr, status } = await whyText(job, existing, "--output=json", ...args);
  if (stdout === "") throw new Error(stderr);
  return { ...JSON.parse(stdout).results[0], status };
}
