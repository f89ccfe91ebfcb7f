import { quote, type Span } from "../field/problem.ts";
import { type Call, type Collection, type Element, type Expr, type Logic, spanOf } from "./ast.ts";
import { CompileFault } from "./faults.ts";
import { type Token, tokenize } from "./lexer.ts";
import { expand } from "./macros.ts";
import { countCodePoints } from "./text.ts";
import { Uint, type Value } from "./values.ts";

// The API server's limits.
const MAX_EXPRESSION_LENGTH = 100_000;
export const MAX_NESTING_DEPTH = 250;

const CONSTANTS = new Map<string, Value>([
  ["true", true],
  ["false", false],
  ["null", null],
]);

/** Words that cannot name a variable. All but the first four can name a field. */
export const RESERVED_WORDS: ReadonlySet<string> = new Set(
  "true false null in as break const continue else for function if import let loop package namespace return var void while".split(
    " ",
  ),
);

/** From the loosest to the tightest. */
const BINARY_OPERATORS = [
  ["==", "!=", "<", "<=", ">", ">=", "in"],
  ["+", "-"],
  ["*", "/", "%"],
];

export const tooDeep = (span: Span) => new CompileFault(`it is nested more than ${MAX_NESTING_DEPTH} deep`, span);

const call = (at: Span, name: string, args: Expr[], target?: Expr): Call => ({
  kind: "call",
  ...spanOf(at),
  name,
  target,
  args,
});

function numberOf(token: Token, sign: 1 | -1): Value {
  if (token.kind === "double") {
    if (Number.isFinite(Number(token.text))) return sign * Number(token.text);
  } else if (token.kind === "uint") {
    const value = BigInt(token.text.slice(0, -1));
    if (BigInt.asUintN(64, value) === value) return new Uint(value);
  } else {
    const value = BigInt(sign) * BigInt(token.text);
    if (BigInt.asIntN(64, value) === value) return value;
  }
  throw new CompileFault(`${quote(token.text)} does not fit 64 bits`, token);
}

class Parser {
  private readonly tokens: readonly Token[];
  private readonly end: Token;
  private position = 0;
  private depth = 0;

  constructor(source: string) {
    this.tokens = tokenize(source);
    this.end = { kind: "end", text: "", offset: source.trimEnd().length, length: 0 };
  }

  whole(): Expr {
    const expr = this.expression();
    return this.peek() === this.end ? expr : this.unexpected("an operator");
  }

  private peek(ahead = 0): Token {
    return this.tokens[this.position + ahead] ?? this.end;
  }

  private next(): Token {
    return this.tokens[this.position++] ?? this.end;
  }

  private take(text: string): Token | undefined {
    return this.peek().text === text ? this.next() : undefined;
  }

  private expect(text: string): void {
    if (!this.take(text)) this.unexpected(`\`${text}\``);
  }

  private unexpected(wanted: string): never {
    const token = this.peek();
    const found = token === this.end ? "the expression ends" : `there is ${quote(token.text)}`;
    throw new CompileFault(`${found} where ${wanted} should be`, token);
  }

  private expression(): Expr {
    if (++this.depth > MAX_NESTING_DEPTH) throw tooDeep(this.peek());
    let expr = this.logic("||");
    const mark = this.take("?");
    if (mark) {
      const whenTrue = this.logic("||");
      this.expect(":");
      expr = { kind: "conditional", ...spanOf(mark), test: expr, whenTrue, whenFalse: this.expression() };
    }
    this.depth--;
    return expr;
  }

  private logic(operator: Logic["operator"]): Expr {
    const operand = () => (operator === "||" ? this.logic("&&") : this.binary(0));
    const first = operand();
    const mark = this.peek();
    const operands = [first];
    while (this.take(operator)) operands.push(operand());
    return operands.length === 1 ? first : { kind: "logic", ...spanOf(mark), operator, operands };
  }

  private binary(level: number): Expr {
    const operators = BINARY_OPERATORS[level];
    if (operators === undefined) return this.unary();
    let expr = this.binary(level + 1);
    while (operators.includes(this.peek().text)) {
      const mark = this.next();
      expr = call(mark, mark.text, [expr, this.binary(level + 1)]);
    }
    return expr;
  }

  private atNegativeNumber(): boolean {
    return this.peek().text === "-" && (this.peek(1).kind === "int" || this.peek(1).kind === "double");
  }

  private unary(): Expr {
    const mark = this.peek();
    let count = 0;
    if (mark.text === "!" || mark.text === "-") while (!this.atNegativeNumber() && this.take(mark.text)) count++;
    const operand = this.member();
    return count % 2 === 0 ? operand : call(mark, mark.text, [operand]);
  }

  private member(): Expr {
    let expr = this.primary();
    for (;;) {
      const bracket = this.take("[");
      if (bracket) {
        expr = call(bracket, this.take("?") ? "[?]" : "[]", [expr, this.expression()]);
        this.expect("]");
      } else if (this.take(".")) expr = this.selection(expr);
      else return expr;
    }
  }

  private selection(operand: Expr): Expr {
    const mode = this.take("?") ? "optional" : "read";
    const name = this.fieldName();
    if (mode === "read" && this.take("(")) return expand(call(name, name.text, this.arguments(), operand));
    return { kind: "select", ...spanOf(name), mode, operand, field: name.text };
  }

  private primary(): Expr {
    const sign = this.atNegativeNumber() && this.next() ? -1 : 1;
    const token = this.peek();
    if (token.kind === "int" || token.kind === "uint" || token.kind === "double") {
      return { kind: "literal", ...spanOf(token), value: numberOf(this.next(), sign) };
    }
    const constant = token.content ?? CONSTANTS.get(token.text);
    if (constant !== undefined) return { kind: "literal", ...spanOf(this.next()), value: constant };
    if (this.take("[")) return this.collection("list", token, "]");
    if (this.take("{")) return this.collection("map", token, "}");
    if (!this.take("(")) return this.named();
    const inner = this.expression();
    this.expect(")");
    return inner;
  }

  private named(): Expr {
    // A leading dot says "from the root namespace", and Kubernetes has no other.
    this.take(".");
    if (this.peek().kind !== "word") this.unexpected("a value");
    const struct = this.struct();
    if (struct) return struct;
    const name = this.next();
    if (RESERVED_WORDS.has(name.text)) throw new CompileFault(`${quote(name.text)} is a reserved word`, name);
    if (this.take("(")) return expand(call(name, name.text, this.arguments()));
    return { kind: "name", ...spanOf(name), name: name.text };
  }

  /** `Type.name{field: value}`, if that is what comes next. */
  private struct(): Collection | undefined {
    let last = 0;
    while (this.peek(last + 1).text === "." && this.peek(last + 2).kind === "word") last += 2;
    if (this.peek(last + 1).text !== "{") return undefined;
    const first = this.peek();
    const typeName = Array.from({ length: last + 1 }, () => this.next().text).join("");
    this.expect("{");
    return { ...this.collection("struct", first, "}"), typeName };
  }

  private fieldName(): Token {
    const name = this.peek();
    if (name.kind !== "word" || name.text === "in" || CONSTANTS.has(name.text)) this.unexpected("a field's name");
    return this.next();
  }

  private key(kind: Collection["kind"]): Expr | undefined {
    if (kind !== "struct") return kind === "map" ? this.expression() : undefined;
    const name = this.fieldName();
    return { kind: "literal", ...spanOf(name), value: name.text };
  }

  private arguments(): Expr[] {
    const args: Expr[] = [];
    if (this.take(")")) return args;
    do args.push(this.expression());
    while (this.take(","));
    this.expect(")");
    return args;
  }

  private collection(kind: Collection["kind"], opening: Token, closing: string): Collection {
    const elements: Element[] = [];
    if (!this.take(",")) {
      while (this.peek().text !== closing) {
        const optional = this.take("?") !== undefined;
        const key = this.key(kind);
        if (key) this.expect(":");
        elements.push({ key, value: this.expression(), optional });
        if (!this.take(",")) break;
      }
    }
    this.expect(closing);
    return { kind, ...spanOf(opening), elements };
  }
}

/** Throws a `CompileFault`. */
export function parse(source: string): Expr {
  if (countCodePoints(source) > MAX_EXPRESSION_LENGTH) {
    throw new CompileFault(`it is longer than ${MAX_EXPRESSION_LENGTH} characters`, { offset: 0, length: 0 });
  }
  return new Parser(source).whole();
}
