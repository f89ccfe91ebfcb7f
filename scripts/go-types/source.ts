// Reads the declarations of Go types. Kubernetes writes them in one plain style, so lines are enough.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export interface GoField {
  /** Empty for a struct that is inlined. */
  readonly key: string;
  /** As written, with each name qualified by its package's import path: `*k8s.io/api/core/v1.Probe`. */
  readonly type: string;
  readonly options: readonly string[];
}

/** A struct's fields, or the type that a name stands for. */
export type Declaration = readonly GoField[] | string;

const BASIC = /^(?:string|bool|byte|u?int\d*|float\d+)$/;

function declarationsIn(text: string, importPath: string): [string, Declaration][] {
  const imports = new Map<string, string>();
  for (const [, alias, path = ""] of text.matchAll(/^(?:import |\t)(\w+ )?"(k8s\.io\/[^"]+)"$/gm)) {
    imports.set(alias?.trim() ?? path.slice(path.lastIndexOf("/") + 1), path);
  }
  const qualify = (type: string) =>
    type.replace(/(?:(\w+)\.)?(\w+)$/, (whole, alias, name) => {
      if (alias) return `${imports.get(alias)}.${name}`;
      return BASIC.test(name) ? whole : `${importPath}.${name}`;
    });
  const fieldsOf = (body: string) =>
    Array.from(body.matchAll(/^\t(?:\w+ +)?([^\s/]+) +`[^`]*json:"([^"]*)"/gm), ([, type = "", tag = ""]) => {
      const [key = "", ...options] = tag.split(",");
      return { key, type: qualify(type), options };
    }).filter(({ key }) => key !== "-");
  return Array.from(
    text.matchAll(/^type (\w+) (?:struct ?\{(?:\}|$([\s\S]*?)^\})|(?:= )?(\S+)$)/gm),
    ([, name = "", body = "", type]) => [name, type ? qualify(type) : fieldsOf(body)],
  );
}

/** Kubernetes' Go modules of one release, as `go mod download` leaves them. */
export class GoSource {
  private readonly moduleCache: string;
  private readonly minor: number;
  private readonly packages = new Map<string, Map<string, Declaration>>();

  constructor(moduleCache: string, minor: number) {
    this.moduleCache = moduleCache;
    this.minor = minor;
  }

  declarationOf(type: string): Declaration | undefined {
    const dot = type.lastIndexOf(".");
    return dot < 0 ? undefined : this.packageAt(type.slice(0, dot)).get(type.slice(dot + 1));
  }

  private packageAt(importPath: string): Map<string, Declaration> {
    const known = this.packages.get(importPath);
    if (known) return known;
    const folder = join(this.moduleCache, importPath.replace(/^k8s\.io\/[^/]+/, `$&@v0.${this.minor}.0`));
    const files = (existsSync(folder) ? readdirSync(folder) : []).filter((file) => /(?<!_test|\.pb)\.go$/.test(file));
    const texts = files.map((file) => readFileSync(join(folder, file), "utf8"));
    const declarations = new Map(texts.flatMap((text) => declarationsIn(text, importPath)));
    this.packages.set(importPath, declarations);
    return declarations;
  }
}
