import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** Writes files, or with `check` fails for each that `command` would change. */
export function writeGenerated(
  files: Readonly<Record<string, string>>,
  { check, command }: { readonly check: boolean | undefined; readonly command: string },
): void {
  for (const [path, text] of Object.entries(files)) {
    if (!check) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    } else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
      console.error(`${path} is stale: run \`${command}\``);
      process.exitCode = 1;
    }
  }
}
