// Gives each rule whose page lacks working examples a wrong and a right one, from what the tests judge.
//   npm run examples [-- TESTS...]
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { rulePage } from "../../scripts/docs/rule-pages.ts";
import { allRules } from "../../src/config/setup.ts";
import { builtInPacks } from "../../src/packs/index.ts";
import { examplesOf, pageOf } from "../../src/report/rule-pages.ts";
import { factsOf } from "../../src/report/rules.ts";
import { findingsOf, formatExamples, parseExamples } from "./example.ts";

const MAX_TRIED = 25;
/** How many characters of length one finding of another rule is worth. */
const COST_OF_NOISE = 400;

function recordTests(filters: string[]) {
  const log = join(mkdtempSync(join(tmpdir(), "usher-examples-")), "log");
  const args = ["vitest", "run", "--reporter=dot", "--exclude=test/{e2e,fuzz,rule-pages}/**", ...filters];
  spawnSync("npx", args, { stdio: "inherit", env: { ...process.env, USHER_EXAMPLES: log } });
  const lines = new Set(readFileSync(log, "utf8").trim().split("\n"));
  rmSync(dirname(log), { recursive: true });
  return Array.from(lines, (line) => JSON.parse(line)).map((one) => ({
    ...one,
    text: Object.values(one.files).join(""),
  }));
}

const linesOf = ({ files, args }) =>
  new Set([
    args.join(" "),
    ...Object.entries(files).flatMap(([name, text]) => text.split("\n").map((line) => name + line)),
  ]);

/** Its own message must show, on one line, and say the same wherever it runs. */
const findingOf = (id: string, findings) =>
  findings?.find(({ rule, message }) => rule === id && !message.includes(tmpdir()));

async function wrongOnes(id: string, recorded) {
  const firing = recorded.filter(({ rules, text }) => rules.includes(id) && /^[\n -~]*$/.test(text));
  const guess = ({ text, rules }) => text.length + rules.length * COST_OF_NOISE;
  const tried = [];
  for (const example of firing.sort((a, b) => guess(a) - guess(b)).slice(0, MAX_TRIED)) {
    const findings = await findingsOf(example);
    const finding = findingOf(id, findings);
    if (finding) tried.push({ example, finding, cost: example.text.length + findings.length * COST_OF_NOISE });
  }
  return tried.sort((a, b) => a.cost - b.cost).slice(0, 3);
}

/** The nearest example that the rule passes, with as few other findings as can be had. */
async function rightOne(id: string, { example: wrong, finding }, recorded) {
  // One that sets the field correctly teaches more than one that leaves it out.
  const key = `${/(\w+)\W*\d*\W*$/.exec(finding.field)?.[1] ?? ""}:`;
  const lines = linesOf(wrong);
  const kind = /^kind: .*/m.exec(wrong.text)?.[0] ?? "";
  const distanceOf = (example) => {
    example.lines ??= linesOf(example);
    const others = example.lines;
    const differing = lines.size + others.size - 2 * [...others].filter((line) => lines.has(line)).length;
    return differing + (example.args.join() === wrong.args.join() ? 0 : 10) + (example.text.includes(key) ? 0 : 8);
  };
  const near = recorded
    .filter(
      ({ rules, text, args }) =>
        !rules.includes(id) && args[0] === wrong.args[0] && text.includes(kind) && /^[\n -~]*$/.test(text),
    )
    .map((example) => ({ example, cost: distanceOf(example) + example.rules.length * 8 }))
    .sort((a, b) => a.cost - b.cost);
  let best;
  for (const { example } of near.slice(0, MAX_TRIED)) {
    const findings = await findingsOf({ ...example, files: { ...wrong.files, ...example.files } });
    if (!findings || findings.some(({ rule }) => rule === id)) continue;
    const cost = distanceOf(example) + findings.length * 12;
    if (!best || cost < best.cost) best = { example, cost };
    if (findings.length === 0) break;
  }
  return best;
}

async function choose(id: string, recorded): Promise<string | undefined> {
  const pairs = [];
  for (const wrong of await wrongOnes(id, recorded)) {
    const right = await rightOne(id, wrong, recorded);
    if (right) pairs.push({ wrong, right, cost: wrong.cost + right.cost * 40 });
  }
  const [best] = pairs.sort((a, b) => a.cost - b.cost);
  return best && formatExamples(best.wrong.example, best.right.example, best.wrong.finding);
}

/** The page's own examples with today's message, if they still hold. */
async function refreshed(id: string): Promise<string | undefined> {
  const { wrong, right } = parseExamples(examplesOf(id)) ?? {};
  const finding = wrong && findingOf(id, await findingsOf(wrong));
  const passes = finding && (await findingsOf(right))?.every(({ rule }) => rule !== id);
  return passes ? formatExamples(wrong, right, finding) : undefined;
}

let recorded;
for (const rule of allRules(builtInPacks).map(factsOf)) {
  let examples = await refreshed(rule.id);
  if (!examples) {
    recorded ??= recordTests(process.argv.slice(2));
    examples = await choose(rule.id, recorded);
  }
  if (!examples) console.error(`no test gives examples of ${rule.id}: add one, or write them on its page`);
  mkdirSync(dirname(pageOf(rule.id)), { recursive: true });
  writeFileSync(pageOf(rule.id), rulePage(rule, examples));
}
