// The text of scalars, for the quick reader.

const BREAK_OR_SPACES = /[ \n]+/g;
const IN_DOUBLE_QUOTES = /\\(?:\n *(?![ \n])|u(?![dD])[\da-fA-F]{4}|[\s\S])|[ \n]+/g;
const ESCAPES = new Map(Object.entries({ n: "\n", r: "\r", t: "\t", '"': '"', "\\": "\\", " ": " " }));

/** One line break is a space, and each further one a line feed. Spaces around a break are lost. */
function fold(blanks: string): string {
  if (!blanks.includes("\n")) return blanks;
  return blanks.replaceAll(" ", "").slice(1) || " ";
}

export const foldLines = (text: string) => (text.includes("\n") ? text.replace(BREAK_OR_SPACES, fold) : text);

/** What a scalar in single or double quotes stands for; `undefined` if it has a rare escape. */
export function unquote(source: string): string | undefined {
  const body = source.slice(1, -1);
  if (source[0] === "'") return foldLines(body).replaceAll("''", "'");
  if (!body.includes("\\")) return foldLines(body);
  let isRare = false;
  const text = body.replace(IN_DOUBLE_QUOTES, (found, offset: number) => {
    if (found[0] !== "\\") return fold(found);
    if (found[1] === "u" && found.length > 2) return String.fromCharCode(Number.parseInt(found.slice(2), 16));
    const next = body[offset + found.length];
    const meant = found[1] === "\n" && next !== " " && next !== "\n" ? "" : ESCAPES.get(found.slice(1));
    isRare ||= meant === undefined;
    return meant ?? "";
  });
  return isRare ? undefined : text;
}
