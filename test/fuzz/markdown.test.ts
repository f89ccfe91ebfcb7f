import fc from "fast-check";
import { expect } from "vitest";
import { diffLines } from "../../src/report/markdown/diff.ts";
import { codeBlock, prose } from "../../src/report/markdown/escape.ts";
import { fuzz } from "../support/fuzz.ts";

const pieces = [..."` \n\\<>[]()*_~|#@!:&$a1", "```", "http://a.b", "www.a.b", "</details>", ":smile:"];
const text = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 });

/** As CommonMark finds them: a run of backticks, up to the next run of the same length. */
const CODE_SPAN = /(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g;

fuzz(
  "outside its code spans, a message holds no markup",
  fc.property(text, (message) => {
    expect(prose(message).replace(CODE_SPAN, " ")).not.toMatch(/[`\n\\<>[\]*_~|#@&$/]|:\w+:|\w\.\w/);
  }),
);

fuzz(
  "no line ends a block of code",
  fc.property(fc.array(text), (lines) => {
    const [opening, ...rest] = codeBlock("", lines).split("\n");
    expect(rest.filter((line) => line.includes(opening))).toEqual([opening]);
  }),
);

const object = fc.dictionary(fc.string(), fc.oneof(fc.jsonValue(), fc.bigInt()));

fuzz(
  "any two objects have a diff, which shows no value of a Secret",
  fc.property(object, object, (before, after) => {
    const secret = (fields, value) => ({ ...fields, kind: "Secret", data: { key: [fields, value] } });
    const lines = diffLines({ before: secret(before, "MARKER-old"), after: secret(after, "MARKER-new") });
    expect(lines.length).toBeGreaterThan(0);
    expect(lines.join()).not.toContain("MARKER");
  }),
  100,
);
