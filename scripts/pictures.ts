// Draws the pictures in docs/images from the real output of the built command, with the Chromium that is on PATH.
import { spawnSync } from "node:child_process";
import { chromium } from "playwright-core";
import { Programs } from "../src/sources/build/programs.ts";

const COMMANDS = [
  "check examples/shop examples/gitops",
  "why examples/why/train.yaml --existing examples/why/cluster.yaml",
];
const AUDIT = "audit examples/audit/stored examples/audit/queues.yaml --to examples/audit/next --output html";

const TERMINAL_STYLE = `
body { margin: 0; padding: 20px 24px; background: #14181f; color: #dde3ea; }
pre { margin: 0; font: 14px/1.4 "DejaVu Sans Mono", monospace; white-space: pre-wrap; }
.sgr1 { font-weight: bold; } .sgr2 { opacity: 0.65; }
.sgr31 { color: #ff8a80; } .sgr32 { color: #6fd08c; } .sgr33 { color: #f0be54; } .sgr36 { color: #6cc7e0; }`;

/** The codes that end a weight and a colour. Every other code that usher writes starts one. */
const RESETS = ["22", "39"];
const ESCAPE = "\u001b";

function usher(command: string): string {
  const env = { ...process.env, NO_COLOR: "", FORCE_COLOR: "1" };
  const run = spawnSync(process.execPath, ["bin/usher.js", ...command.split(" ")], { env, encoding: "utf8" });
  if (run.stdout === "") throw new Error(`usher ${command}: ${run.stderr}`);
  return run.stdout;
}

const asHtml = (coloured: string) =>
  coloured
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replace(new RegExp(`${ESCAPE}\\[(\\d+)m`, "g"), (_, code: string) =>
      RESETS.includes(code) ? "</span>" : `<span class="sgr${code}">`,
    );

const session = COMMANDS.map((command) => `<b>$ usher ${command}</b>\n${asHtml(usher(command))}`).join("\n");

const browser = await chromium.launch({
  executablePath: new Programs().find("chromium"),
  args: ["--disable-gpu", "--disable-background-networking", "--disable-lcd-text"],
  // Chromium cannot start its sandbox as root.
  chromiumSandbox: process.getuid?.() !== 0,
});
try {
  const page = await browser.newPage({ viewport: { width: 1120, height: 100 } });
  await page.setContent(`<!doctype html><style>${TERMINAL_STYLE}</style><pre>${session}</pre>`);
  await page.screenshot({ path: "docs/images/terminal.png", fullPage: true });
  await page.setViewportSize({ width: 1120, height: 1374 });
  await page.setContent(usher(AUDIT));
  await page.screenshot({ path: "docs/images/audit.png" });
} finally {
  await browser.close();
}
