import { asXml } from "../../../report/markup.ts";

/** HTML that is safe to write. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type Part = Markup | string | number | false | undefined | readonly Part[];

function sourceOf(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (typeof part === "object") return part.map(sourceOf).join("");
  return part === false || part === undefined ? "" : asXml(String(part));
}

/** Whatever is put into the template stays text, unless it is markup itself. */
export const html = (literals: TemplateStringsArray, ...parts: Part[]) =>
  new Markup(literals.map((literal, index) => literal + sourceOf(parts[index])).join(""));
