// An example on a rule's page: some files, and the command that reads them. A file named `main:PATH` is on that branch.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { run } from "../../src/commands/program.ts";
import { NO_PROGRESS } from "../../src/report/progress.ts";

const ON_MAIN = "main:";
const FILE = /^`([^`\n]+)`:\n\n````?\w*\n([\s\S]*?)^````?$/gm;

function write(folder: string, files) {
  for (const [name, text] of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

function commit(folder: string, files) {
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd: folder });
  write(folder, files);
  git("init", "--quiet", "--initial-branch=main");
  git("add", ".");
  git("commit", "--quiet", "--message=base");
  git("rm", "--quiet", "-r", ".");
}

/** All findings of the example's command; `undefined` if it gives no report. */
export async function findingsOf({ files, args }) {
  const [folder, before, written] = [mkdtempSync(join(tmpdir(), "usher-example-")), process.cwd(), []];
  const entries = Object.entries(files);
  const onMain = entries.flatMap(([name, text]) =>
    name.startsWith(ON_MAIN) ? [[name.slice(ON_MAIN.length), text]] : [],
  );
  const io = {
    write: (text) => written.push(text),
    note() {},
    readStdin: () => new Uint8Array(),
    progress: NO_PROGRESS,
    exitCode: 0,
  };
  try {
    if (onMain.length > 0) commit(folder, onMain);
    write(
      folder,
      entries.filter(([name]) => !name.startsWith(ON_MAIN)),
    );
    process.chdir(folder);
    await run([...args, "--output=json"], io);
    if (written.length === 0) return undefined;
    const { results } = JSON.parse(written.join(""));
    return results.length === 0 ? undefined : results.flatMap(({ findings }) => findings);
  } finally {
    process.chdir(before);
    rmSync(folder, { recursive: true });
  }
}

function fileBlock([name, text]) {
  const fence = text.includes("```") ? "````" : "```";
  return `\`${name}\`:\n\n${fence}${name.endsWith(".json") ? "json" : "yaml"}\n${text.replace(/\n?$/, "\n")}${fence}\n`;
}

/** The right example shows only the files that differ from the wrong one's. */
export function formatExamples(wrong, right, { severity, message }) {
  const changed = Object.entries(right.files).filter(([name, text]) => wrong.files[name] !== text);
  return [
    "## Wrong\n",
    ...Object.entries(wrong.files).map(fileBlock),
    `\`\`\`text\n$ usher ${wrong.args.join(" ")}\n${severity}: ${message}\n\`\`\`\n`,
    "## Right\n",
    ...changed.map(fileBlock),
    `\`\`\`text\n$ usher ${right.args.join(" ")}\n\`\`\`\n`,
  ].join("\n");
}

export function parseExamples(markdown: string) {
  const [wrong, right] = markdown.split(/^## Right$/m).map((part) => ({
    files: Object.fromEntries(Array.from(part.matchAll(FILE), ([, name, text]) => [name, text])),
    args: /^\$ usher (.*)$/m.exec(part)?.[1].split(" "),
    says: /^\$ usher .*\n((?:error|warning): .*)$/m.exec(part)?.[1],
  }));
  return right && { wrong, right: { ...right, files: { ...wrong.files, ...right.files } } };
}
