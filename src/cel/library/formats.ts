import { formatCheck } from "../../field/formats.ts";
import {
  asPrefix,
  dns1035LabelFault,
  dns1123LabelFault,
  dns1123SubdomainFault,
  labelValueFault,
  type NameValidator,
  qualifiedNameFault,
} from "../../field/names.ts";
import { func, type Library, method, scan, type Traits } from "../overload.ts";
import { listType, opaqueType, optionalType, STRING } from "../types.ts";
import { List, Opaque, Optional, sizeOf } from "../values.ts";
import { matchCost } from "./regex.ts";

const FORMAT = opaqueType<Opaque<NameValidator>>("kubernetes.NamedFormat");

const schemaFormat =
  (name: string): NameValidator =>
  (text) =>
    formatCheck(name)?.(text) ? undefined : `does not have the format \`${name}\``;

/** The estimate takes any format for a pattern of 128 characters. A run is charged as for the shortest. */
const validates: Traits = {
  estimate: (_, text) => ({ cost: scan(text.size) * 32 }),
  charge: ([, text = ""]) => matchCost(sizeOf(text), 30),
};

function validate({ content: form }: Opaque<NameValidator>, text: string): Optional {
  const fault = form(text);
  return new Optional(fault === undefined ? undefined : List.of([fault]));
}

export const formats: Library = () => {
  const forms: [string, NameValidator][] = [
    ...Object.entries({
      dns1123Label: dns1123LabelFault,
      dns1035Label: dns1035LabelFault,
      dns1123Subdomain: dns1123SubdomainFault,
    }).flatMap(([name, form]): [string, NameValidator][] => [
      [name, form],
      [`${name}Prefix`, asPrefix(form)],
    ]),
    ...Object.entries({ qualifiedName: qualifiedNameFault, labelValue: labelValueFault }),
    ...["uri", "uuid", "byte", "date", "datetime"].map((name): [string, NameValidator] => [name, schemaFormat(name)]),
  ];
  const named = new Map(forms.map(([name, form]) => [name, new Opaque(FORMAT.name, form, name)]));
  return [
    ...[...named].map(([name, format]) => func(`format.${name}`, [], FORMAT, () => format)),
    func("format.named", [STRING], optionalType(FORMAT), (name) => new Optional(named.get(name))),
    method("validate", [FORMAT, STRING], optionalType(listType(STRING)), validate, validates),
  ];
};
