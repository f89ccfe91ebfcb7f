import { invalid, type Place, type Problem, quote } from "./problem.ts";

/** Says why a text does not have the form, as the end of a sentence about it; `undefined` if it has. */
export type NameValidator = (text: string) => string | undefined;

const LABEL_CHARACTERS = /^[-a-z0-9]+$/;
const SUBDOMAIN_CHARACTERS = /^[-a-z0-9.]+$/;
const NAME_CHARACTERS = /^[-\w.]+$/;
const ALPHANUMERIC = /^[A-Za-z0-9]/;

/** Most texts are sound, and one match says so sooner than the search for a fault. */
const SOUND_LABEL = /^[a-z0-9](?:[-a-z0-9]{0,61}[a-z0-9])?$/;
const SOUND_VALUE = /^[A-Za-z0-9](?:[-\w.]{0,61}[A-Za-z0-9])?$/;
const SOUND_KEY = /^(?:[a-z0-9]+(?:[-.][a-z0-9]+)*\/)?[A-Za-z0-9](?:[-\w.]{0,61}[A-Za-z0-9])?$/;

const tooLong = (text: string, most: number) =>
  text.length > most ? `has ${text.length} characters, and ${most} is the most` : undefined;

function badEnds(text: string): string | undefined {
  const sound = ALPHANUMERIC.test(text) && ALPHANUMERIC.test(text.slice(-1));
  return sound ? undefined : "must start and end with a letter or a digit";
}

/** RFC 1123 label: `my-name`. */
export const dns1123LabelFault: NameValidator = (text) => {
  if (SOUND_LABEL.test(text)) return undefined;
  if (text === "") return "must not be empty";
  if (!LABEL_CHARACTERS.test(text)) return "may hold only lower-case letters, digits and `-`";
  return badEnds(text) ?? tooLong(text, 63);
};

/** RFC 1035 label: one that starts with a letter. */
export const dns1035LabelFault: NameValidator = (text) =>
  dns1123LabelFault(text) ?? (/^[a-z]/.test(text) ? undefined : "must start with a letter");

/** RFC 1123 subdomain: `my.example.com`. Kubernetes sets no limit on each part. */
export const dns1123SubdomainFault: NameValidator = (text) => {
  if (SOUND_LABEL.test(text)) return undefined;
  if (text === "") return "must not be empty";
  if (!SUBDOMAIN_CHARACTERS.test(text)) return "may hold only lower-case letters, digits, `-` and `.`";
  if (text.includes("..") || text.includes(".-") || text.includes("-.")) {
    return "must have a letter or a digit on both sides of each `.`";
  }
  return badEnds(text) ?? tooLong(text, 253);
};

export const labelValueFault: NameValidator = (text) => {
  if (text === "" || SOUND_VALUE.test(text)) return undefined;
  if (!NAME_CHARACTERS.test(text)) return "may hold only letters, digits, `-`, `_` and `.`";
  return badEnds(text) ?? tooLong(text, 63);
};

/** A label's key: `name` or `example.com/name`. */
export const qualifiedNameFault: NameValidator = (text) => {
  if (text.length <= 253 && SOUND_KEY.test(text)) return undefined;
  if (text === "") return "must not be empty";
  const slash = text.indexOf("/");
  if (slash < 0) return labelValueFault(text);
  const name = text.slice(slash + 1);
  if (name.includes("/")) return "may hold only one `/`";
  const prefixFault = dns1123SubdomainFault(text.slice(0, slash));
  if (prefixFault) return `has a prefix that ${prefixFault}`;
  const nameFault = name === "" ? "must not be empty" : labelValueFault(name);
  return nameFault && `has a part after the \`/\` that ${nameFault}`;
};

/** A controller's name: `example.com/some/path`. */
export const domainPrefixedPathFault: NameValidator = (text) => {
  const slash = text.indexOf("/");
  if (slash <= 0 || slash === text.length - 1) return "must be a domain and a path, such as `example.com/name`";
  const domainFault = dns1123SubdomainFault(text.slice(0, slash));
  if (domainFault) return `has a domain that ${domainFault}`;
  return /^[-\w/.~%!$&'()*+,;=:]+$/.test(text) ? undefined : "has a character that cannot stand in a URL's path";
};

export const pathSegmentPrefixFault: NameValidator = (text) =>
  text.includes("/") || text.includes("%") ? "must not hold `/` or `%`" : undefined;

/** What can stand in a URL's path. */
export const pathSegmentFault: NameValidator = (text) =>
  text === "." || text === ".." ? "must not be `.` or `..`" : pathSegmentPrefixFault(text);

/** The form of a `generateName`: a last `-` is allowed, since characters will follow it. */
export const asPrefix =
  (form: NameValidator): NameValidator =>
  (text) =>
    form(text.length > 1 && text.endsWith("-") ? `${text.slice(0, -2)}a` : text);

/** No problem if the field is absent or has the form. */
export function checkName(field: Place & { readonly value: string | undefined }, form: NameValidator): Problem[] {
  const fault = field.value === undefined ? undefined : form(field.value);
  return fault === undefined ? [] : [invalid(field, `${quote(field.value)} ${fault}`)];
}
