import { placeOf } from "../knowledge/place.ts";
import type { Target } from "../knowledge/targets.ts";
import type { Question } from "./question.ts";

/** What the value at the cursor names. Of several things of that name, the nearest is first. */
export async function definitions({ scalar, outline, cluster, targetsAt }: Question): Promise<Target[]> {
  if (scalar.role === "key") return [];
  const targets = await targetsAt(placeOf(outline.object, scalar.path, cluster));
  return targets.filter(({ name }) => name === scalar.text);
}
