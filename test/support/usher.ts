import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { run } from "../../src/commands/program.ts";
import { NO_PROGRESS } from "../../src/report/progress.ts";
import { recordCommand } from "../rule-pages/recorder.ts";

/** Runs a command line in this process. */
export async function usher(args: string[], { stdin = "", colour = false } = {}) {
  const seen = { stdout: "", stderr: "" };
  const status = await run(args, {
    write(text) {
      seen.stdout += text;
    },
    note(text) {
      seen.stderr += `usher: ${text}\n`;
    },
    readStdin: () => Buffer.from(stdin),
    progress: NO_PROGRESS,
    colour,
    exitCode: 0,
  });
  recordCommand(args, seen.stdout);
  return { status, ...seen };
}

/** A folder with these files, removed when the test ends. */
export function folderWith(files: Record<string, string | Uint8Array>) {
  const folder = mkdtempSync(join(tmpdir(), "usher-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

const asText = (documents: string | object[]) =>
  typeof documents === "string" ? documents : documents.map((object) => JSON.stringify(object)).join("\n");

/** `usher check` on YAML or on a list of objects: the JSON report, with all findings in one list. */
export async function checkText(
  input: string | object[],
  { existing, args = [] }: { existing?: string | object[]; args?: string[] } = {},
) {
  const folder = folderWith({ "input.yaml": asText(input), "existing.yaml": asText(existing ?? "") });
  const state = existing ? ["--existing", join(folder, "existing.yaml")] : [];
  const ran = await usher(["check", join(folder, "input.yaml"), "--output=json", "--show-object", ...state, ...args]);
  if (ran.stdout === "") throw new Error(ran.stderr);
  const { results, summary } = JSON.parse(ran.stdout);
  return { ...ran, results, summary, findings: results.flatMap((result) => result.findings) };
}
