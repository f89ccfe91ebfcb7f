import { formatCheck } from "../../../field/formats.ts";
import { dns1123LabelFault, dns1123SubdomainFault } from "../../../field/names.ts";
import { quote, typeInvalid } from "../../../field/problem.ts";
import { KeywordWalk } from "../../../schema/keywords.ts";
import { Node } from "../../../schema/node.ts";
import { RULES } from "../../../schema/rules.ts";
import type { Json } from "../../../util/json.ts";
import { memoize } from "../../../util/lazy.ts";

const NAME_FORMATS = new Map([
  ["k8sshortname", dns1123LabelFault],
  ["k8slongname", dns1123SubdomainFault],
]);

function checkOf(format: string): (text: string) => boolean {
  const form = NAME_FORMATS.get(format.replaceAll("-", ""));
  return formatCheck(format) ?? ((text) => form?.(text) === undefined);
}

const asWritten = memoize(
  ({ schema }: Node) => new Node({ ...schema, "x-kubernetes-int-or-string": undefined }, checkOf),
);

/**
 * The API server holds a default to its schema as written, and an object to a prepared copy. So here int-or-string
 * is no type, and every format counts: one that is unknown still asks for text, and two more names are known.
 */
export class DefaultWalk extends KeywordWalk {
  override check(value: Json, prepared: Node): void {
    const node = asWritten(prepared);
    const { type } = node.schema;
    if (!type || node.type !== "any" || value === null) super.check(value, node);
    else this.report(RULES.type, typeInvalid(this, `${this.show(value)} cannot be of the type ${quote(type)}`));
  }
}
