import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Validator } from "@cfworker/json-schema";
import yaml from "js-yaml";
import { describe, expect, test } from "vitest";
import { checkText, folderWith, usher } from "../support/usher.ts";
import { execute, ROOT } from "./cluster.ts";

const docs = readdirSync(join(ROOT, "docs"), { recursive: true }).filter((name) => name.endsWith(".md"));
const pages = ["README.md", "CONTRIBUTING.md", ...docs.map((name) => `docs/${name}`)];

const COMMAND = /^\$ (?:.*\\\n)*.*\n/gm;

/** In the output that a page shows, a line `...` stands for anything. */
const patternOf = (shown: string) =>
  new RegExp(
    `^${shown
      .split(/\n?^\.\.\.$\n?/m)
      .map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"))
      .join("[^]*")}$`,
  );

/** By the words after the fence. */
const RUNNERS = {
  async console(block: string) {
    const commands = block.match(COMMAND).map((line) => line.slice(2));
    const script = `usher() { node "$0/bin/usher.js" "$@"; }; exec 2>&1; ${commands.join("")}`;
    const { stdout } = await execute("bash", ["-c", script, ROOT]);
    expect(stdout.trim()).toMatch(patternOf(block.replace(COMMAND, "").trim()));
  },
  async "js run"(block: string) {
    expect(await execute(process.execPath, ["--input-type=module"], block)).toMatchObject({ status: 0, stderr: "" });
  },
  async "yaml manifest"(block: string) {
    expect((await checkText(block)).findings).toEqual([]);
  },
  async "yaml usher.yaml"(block: string) {
    const folder = folderWith({ "usher.yaml": block });
    expect((await usher(["check", folder, "--config", join(folder, "usher.yaml")])).stdout).toMatch(/^0 objects/);
    const published = new Validator(JSON.parse(readFileSync(join(ROOT, "schemas/usher.schema.json"), "utf8")), "7");
    expect(published.validate(yaml.load(block)).errors).toEqual([]);
    expect(published.validate({ ...yaml.load(block), ignores: [] }).valid).toBe(false);
  },
};

const textOf = (page: string) => readFileSync(join(ROOT, page), "utf8");

/** As GitHub makes them. */
const anchorsOf = (page: string) =>
  [...textOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every page can be reached from the README", () => {
  const reached = new Set(["README.md"]);
  for (const page of reached) {
    for (const [, link] of textOf(page).matchAll(/\]\((?!https?:)([^)#\s]+\.md)/g)) {
      const target = join(dirname(page), link);
      if (pages.includes(target)) reached.add(target);
    }
  }
  expect(pages.filter((page) => !reached.has(page))).toEqual([]);
});

describe.each(pages)("%s", (page) => {
  const text = textOf(page);

  test("links to files that exist", () => {
    const prose = text.replace(/^```[\s\S]*?^```$/gm, "");
    const links = [...prose.matchAll(/\]\((?!https?:)([^)#\s]+)[^)]*\)/g)].map(([, link]) => link);
    expect(links.filter((link) => !existsSync(join(ROOT, dirname(page), link)))).toEqual([]);
  });

  test("links to headings that exist", () => {
    const links = [...text.matchAll(/\]\((?!https?:)([^)#\s]*)#([^)\s]+)\)/g)];
    const targetOf = (file: string) => (file ? join(dirname(page), file) : page);
    const broken = links.filter(([, file, anchor]) => !anchorsOf(targetOf(file)).includes(anchor));
    expect(broken.map(([link]) => link)).toEqual([]);
  });

  for (const { 1: kind, 2: block, index } of text.matchAll(/^```(.+)\n([\s\S]*?)^```$/gm)) {
    if (kind in RUNNERS)
      test(`has a working example at line ${text.slice(0, index).split("\n").length}`, () => RUNNERS[kind](block));
  }
});
