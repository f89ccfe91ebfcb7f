import fc from "fast-check";
import { expect, test } from "vitest";
import { hostsOf } from "../../src/scheduling/nodes/inventory.ts";
import { Occupancy } from "../../src/scheduling/nodes/occupancy.ts";
import { cannotBePlacedWhole, place } from "../../src/scheduling/nodes/placement.ts";
import { buildTrees, pairOf, potentialOf } from "../../src/scheduling/quota/tree.ts";
import { Usage } from "../../src/scheduling/quota/usage.ts";
import { fuzz } from "../support/fuzz.ts";
import { admitted, bound, clusterQueue, GPU, job, jobSet, K, kueue, node, queued, queues } from "../why/builders.ts";
import { why } from "../why/support.ts";

const size = fc.integer({ min: 0, max: 8 });

/** Tries every way to put the pods on the nodes. */
const canPack = ([pod, ...rest], free) =>
  pod === undefined || free.some((room, at) => room >= pod && canPack(rest, free.with(at, room - pod)));

fuzz(
  "pods against nodes: what is placed can be, and what is ruled out cannot",
  fc.property(
    fc.array(size, { minLength: 1, maxLength: 4 }),
    fc.array(fc.tuple(fc.integer({ min: 1, max: 2 }), size), { minLength: 1, maxLength: 3 }),
    (nodes, sets) => {
      const hosts = hostsOf(
        nodes.map((gpus, at) => node(`n${at}`, gpus)),
        [],
      );
      const podSets = sets.map(([count, gpus], at) => ({
        name: `s${at}`,
        count,
        metadata: {},
        spec: {},
        requests: new Map([[GPU, BigInt(gpus)]]),
      }));
      const gang = { ref: { kind: "Job", namespace: "default", name: "a" }, podSets };
      const fresh = () =>
        new Occupancy(
          hosts,
          () => ({}),
          () => true,
        );
      const isPossible = canPack(
        sets.flatMap(([count, gpus]) => Array(count).fill(gpus)),
        nodes,
      );
      if (place(gang, fresh()).shortages.length === 0) expect(isPossible).toBe(true);
      else if (cannotBePlacedWhole(gang, fresh)) expect(isPossible).toBe(false);
    },
  ),
);

const amount = fc.bigInt({ min: 0n, max: 20n });
const limits = fc.record({
  nominal: amount,
  borrowing: fc.option(amount, { nil: undefined }),
  lending: fc.option(amount, { nil: undefined }),
});
const holders = (prefix) =>
  fc.array(fc.tuple(fc.option(fc.nat(3), { nil: undefined }), limits), { minLength: 1, maxLength: 4 }).map((all) =>
    all.map(([parent, own], at) => ({
      name: `${prefix}${at}`,
      cohort: parent === undefined ? undefined : `c${parent}`,
      limits: new Map([[pairOf("f", "r"), own]]),
    })),
  );

fuzz(
  "in any tree, a queue can take no more than its potential, and all of it once the others have gone",
  fc.property(
    holders("q"),
    holders("c"),
    fc.array(amount, { minLength: 4, maxLength: 4 }),
    (queueList, cohorts, uses) => {
      const [nodes, usage, pair] = [[...buildTrees(queueList, cohorts).values()], new Usage(), pairOf("f", "r")];
      const holdings = nodes.map((each, at) => ({
        node: each,
        quotas: new Map([[pair, uses[at]]]),
        domains: new Map(),
      }));
      for (const holding of holdings) usage.add(holding);
      for (const each of nodes) expect(usage.availableTo(each, pair)).toBeLessThanOrEqual(potentialOf(each, pair));
      for (const holding of holdings) usage.remove(holding);
      for (const each of nodes) expect(usage.availableTo(each, pair)).toBe(potentialOf(each, pair));
    },
  ),
);

const odd = fc.constantFrom(0, 1, 8, -1, 2 ** 31 - 1, "1e30", "9Ei", "0.5", "x", null, {}, []);
fuzz(
  "huge and mistyped amounts get an answer",
  fc.asyncProperty(
    fc.constantFrom(0, 1, 3, 2 ** 31 - 1),
    fc.constantFrom(0, 1, 8, "1e18"),
    odd,
    odd,
    odd,
    odd,
    async (pods, gpus, quota, room, used, held) => {
      const existing = [...queues({ gpu: quota }), node("a", room), bound("p", "a", used), admitted("w", held)];
      expect([0, 1, 3]).toContain((await why(queued(pods, gpus), existing)).status);
    },
  ),
  40,
);

test("two billion pods are counted, not placed one by one", async () => {
  const { answer, changes } = await why(job(2 ** 31 - 1, 1), [node("a", 8)]);
  expect([answer, changes[0].description]).toEqual(["partly", "with 8 pods"]);
});

test("past a limit, the answer is unknown and names it", async () => {
  const many = Object.fromEntries(Array.from({ length: 101 }, (_, at) => [`j${at}`, [1, 1]]));
  expect(await why(jobSet(many), [node("a", 8)])).toMatchObject({
    answer: "unknown",
    message: expect.stringContaining("100"),
  });
  const chain = Array.from({ length: 200 }, (_, at) => kueue("Cohort", `c${at}`, { parentName: `c${at + 1}` }));
  expect(await why(queued(1, 1), [...queues(8, { cohortName: "c0" }), ...chain])).toMatchObject({
    answer: "unknown",
    message: expect.stringContaining("100"),
  });
});

test("pod sets with many flavors each do not make the attempts endless", async () => {
  const flavors = Object.fromEntries(Array.from({ length: 16 }, (_, at) => [`f${at}`, 8]));
  const existing = [
    ...Object.keys(flavors).map((name) => kueue("ResourceFlavor", name)),
    clusterQueue("main", flavors),
    queues(8)[2],
  ];
  const sizes = Object.fromEntries(Array.from({ length: 8 }, (_, at) => [`j${at}`, [1, at < 7 ? 1 : 9]]));
  expect((await why(jobSet(sizes, { labels: { [`${K}/queue-name`]: "main" } }), existing)).answer).toBe("never");
});
