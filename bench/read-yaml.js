// The floor under any checker in Node: it reads a folder with js-yaml, and checks nothing.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import yaml from "js-yaml";

const folder = process.argv[2];
const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".yaml"));
const count = files.reduce((sum, name) => sum + yaml.loadAll(readFileSync(join(folder, name), "utf8")).length, 0);
console.log(`read ${count} objects`);
