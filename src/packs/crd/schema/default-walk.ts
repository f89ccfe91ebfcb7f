import { formatCheck } from "../../../field/formats.ts";
import type { NameValidator } from "../../../field/names.ts";
import { quote, typeInvalid } from "../../../field/problem.ts";
import { KeywordWalk } from "../../../schema/keywords.ts";
import { nameFormOf } from "../../../schema/later-formats.ts";
import { Node } from "../../../schema/node.ts";
import { RULES } from "../../../schema/rules.ts";
import type { Json } from "../../../util/json.ts";
import { memoize } from "../../../util/lazy.ts";

function nodesWith(formOf: (format: string) => NameValidator | undefined) {
  const checkOf = (format: string) => formatCheck(format) ?? ((text: string) => formOf(format)?.(text) === undefined);
  return memoize(({ schema }: Node) => new Node({ ...schema, "x-kubernetes-int-or-string": undefined }, checkOf));
}

const asWritten = nodesWith(nameFormOf);
const withoutNameFormats = nodesWith(() => undefined);

/**
 * The API server holds a default to its schema as written, and an object to a prepared copy. So here int-or-string
 * is no type, and every format counts: one that is unknown still asks for text, and from 1.34 two more
 * names are known.
 */
export class DefaultWalk extends KeywordWalk {
  knowsNames = true;

  override check(value: Json, prepared: Node): void {
    const node = (this.knowsNames ? asWritten : withoutNameFormats)(prepared);
    const { type } = node.schema;
    if (!type || node.type !== "any" || value === null) super.check(value, node);
    else this.report(RULES.type, typeInvalid(this, `${this.show(value)} cannot be of the type ${quote(type)}`));
  }
}
