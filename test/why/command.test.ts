import { expect, test } from "vitest";
import { usher } from "../support/usher.ts";
import { bound, job, node, object, queues } from "./builders.ts";
import { why, whyText } from "./support.ts";

const nodes = [node("a", 8), node("b", 8)];

test.each([
  ["now", 0, job(1, 8), nodes],
  ["partly", 0, job(3, 8), nodes],
  ["waits", 1, job(1, 8), [nodes[0], bound("p", "a", 1)]],
  ["never", 1, job(1, 9), nodes],
  ["unknown", 3, job(1, 1), queues(8)],
])("%s has the exit status %i", async (answer, status, input, existing) => {
  expect(await why(input, existing)).toMatchObject({
    kind: "Job",
    namespace: "default",
    name: "train",
    answer,
    status,
  });
});

test("--autoscaled takes the nodes' `never` away", async () => {
  expect(await why(job(1, 9), nodes, "--autoscaled")).toMatchObject({ answer: "unknown", status: 3 });
});

test("the text gives the answer, its arithmetic, and then the changes", async () => {
  expect((await whyText(job(2, 8), [nodes[0], bound("p", "a", 2)])).stdout).toMatchInlineSnapshot(`
    "waits: no node has room for any of the 2 pods
      1 node with 6 \`nvidia.com/gpu\` free, where a pod needs 8
      it waits on Pod default/p
      it would start now with 3 \`nvidia.com/gpu\` for each pod

      admission   passes    the API server admits it
      nodes       blocks    see above
    "
  `);
});

test("a name from the cluster cannot act on the terminal", async () => {
  expect((await whyText(job(1, 8), [nodes[0], bound("p\u001b[2J", "a", 2)])).stdout).not.toContain("\u001b");
});

test.each([
  ["an object that makes no pods", object("v1", "ConfigMap", "a"), "found no job"],
  ["a name that the cluster does not hold", "job/nothing", "no such object in the namespace `default`"],
])("%s is wrong usage", async (_, input, message) => {
  expect(await whyText(input, nodes)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

test("a job that has ended is not asked about", async () => {
  const done = { ...job(1, 1), status: { conditions: [{ type: "Complete", status: "True" }] } };
  expect(await whyText("job/train", [done, ...nodes])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("has ended"),
  });
});

test("a file that does not parse is named with its line", async () => {
  const { status, stderr } = await usher(["why", "-", "--no-config"], { stdin: "apiVersion: v1\nkind: Pod\nspec: [" });
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringMatching(/:\d+: /) });
});

test("queues among the inputs count, so that a change can be tried", async () => {
  const stdin = [...queues(4), job(1, 8, { labels: { "kueue.x-k8s.io/queue-name": "main" } })]
    .map((each) => JSON.stringify(each))
    .join("\n");
  expect((await usher(["why", "-", "--no-config"], { stdin })).stdout).toMatch(/^never: .* holds at most 4/);
});
