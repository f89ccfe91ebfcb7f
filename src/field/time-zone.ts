import { readTable } from "../tables.ts";
import { lazy } from "../util/lazy.ts";
import { invalid, type Place, type Problem, quote } from "./problem.ts";
import { nearest, Suggestion } from "./suggest.ts";

// `Intl` cannot tell a name's exact case, lists no links such as `US/Pacific`, and takes `PST`.
const listed = lazy(() => readTable<readonly string[]>("time-zones"));
const byLowerCase = lazy(() => new Map(listed().map((name) => [name.toLowerCase(), name])));

/** Zones that are newer than our table. */
const knownToNode = lazy(() => new Set(Intl.supportedValuesOf("timeZone")));

function likelyZone(text: string): string | undefined {
  const lowered = text.toLowerCase().replaceAll(" ", "_");
  const region = lowered.slice(0, lowered.indexOf("/") + 1);
  if (region === "") return listed().find((name) => name.toLowerCase().endsWith(`/${lowered}`));
  const neighbours = listed().filter((name) => name.toLowerCase().startsWith(region));
  return nearest(lowered, neighbours);
}

/** No problem if the field is absent, or is a zone or a link of the IANA database in its exact case. */
export function checkTimeZone(field: Place & { readonly value: string | undefined }): Problem[] {
  const { value } = field;
  if (value === undefined) return [];
  const spelling = byLowerCase().get(value.toLowerCase());
  if (spelling === value || knownToNode().has(value)) return [];
  const meant = spelling ?? likelyZone(value);
  return [
    invalid(field, `${quote(value)} is not the name of a time zone`, {
      help: meant ? new Suggestion(value, meant) : "use a name from the IANA database, such as `Europe/Paris` or `UTC`",
      fix: spelling === undefined ? undefined : { replace: "value", text: JSON.stringify(spelling) },
    }),
  ];
}
