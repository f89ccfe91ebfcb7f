// npm runs this when it installs from Git. A global install, as pre-commit makes, leaves out the tools that build.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

const run = (command) => execSync(command, { stdio: ["ignore", 2, 2] });

if (!existsSync("node_modules/tsx")) run("npm ci --global=false --prefix . --ignore-scripts --include=dev");
run("npm run build --global=false --prefix .");
