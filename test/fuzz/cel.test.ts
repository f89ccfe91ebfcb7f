import fc from "fast-check";
import { expect } from "vitest";
import { kubernetesFunctions } from "../../src/cel/environment.ts";
import { estimateCost } from "../../src/cel/estimate.ts";
import { CompileFault } from "../../src/cel/faults.ts";
import { Meter } from "../../src/cel/meter.ts";
import { compile } from "../../src/cel/program.ts";
import { DYN } from "../../src/cel/types.ts";
import { validateRules } from "../../src/schema/cel/validate.ts";
import { never } from "../../src/util/deadline.ts";
import { FAILS, HOLDS } from "../cel/expressions.ts";
import { ANSWERS, OBJECT, PROPERTIES } from "../schema/cel/values.ts";
import { fuzz } from "../support/fuzz.ts";

/** Whatever is thrown is a bug of ours. */
function exercise(source: string) {
  const program = compile(source, { variables: new Map(), functions: kubernetesFunctions(), binds: true });
  if (program instanceof CompileFault) {
    expect(program.span.offset).toBeLessThanOrEqual(source.length);
    return;
  }
  expect(estimateCost(program.checked, DYN)).toBeGreaterThanOrEqual(0);
  expect(program.run(() => null, new Meter(never))).not.toBeUndefined();
}

const sound = fc.constantFrom(...HOLDS, ...FAILS);
const damaged = fc
  .tuple(
    sound,
    fc.nat(200),
    fc.nat(5),
    fc.oneof(fc.string({ maxLength: 3 }), fc.string({ unit: "binary", maxLength: 2 })),
  )
  .map(([source, at, length, insert]) => source.slice(0, at) + insert + source.slice(at + length));

fuzz("CEL: any text compiles or is refused", fc.property(fc.oneof(fc.string(), damaged), exercise), 500);

const leaf = fc.oneof(
  fc.constantFrom(
    ..."null true 0 -1 2u 1.5 1e308 0.0/0.0 9223372036854775807 b'\\xff' [] {} [1] ['a'] {'a':1} int optional.none()".split(
      " ",
    ),
    ..."duration('1h') timestamp(0) quantity('1Ki') ip('::1') cidr('::/0') url('/a?b') semver('1.0.0') format.uri()".split(
      " ",
    ),
  ),
  fc
    .constantFrom("", "a", "😀", "%s %.1f", "%e%x", "1e999", "(", "a*", "+99999999999:0", "//[", "0x.p1")
    .map((text) => `'${text}'`),
);

/** Through `dyn`, every function gets past the checker with any arguments. */
const { expression } = fc.letrec((tie) => {
  const operand = tie("expression").map((text) => `dyn(${text})`);
  const overload = fc.constantFrom(...[...kubernetesFunctions().values()].flat());
  const call = fc
    .tuple(overload, operand, operand, operand, operand)
    .map(([{ name, isMethod, parameters }, ...all]) => {
      const [first, ...rest] = all.slice(0, parameters.length);
      if (isMethod) return `${first}.${name}(${rest})`;
      if (name.startsWith("[")) return `${first}${name.slice(0, -1)}${rest}]`;
      if (name === "in" || !/^\w/.test(name)) return rest.length > 0 ? `${first} ${name} ${rest}` : name + first;
      return `${name}(${all.slice(0, parameters.length)})`;
    });
  const forms =
    "A.all(x, B)|A.map(x, [x, B])|A.transformMapEntry(k, v, B)|A.sortBy(x, x)|A.optMap(x, B)|[A, ?B]|{A: B}|A.?a.b|A ? A : B";
  const form = fc
    .tuple(fc.constantFrom(...forms.split("|")), operand, operand)
    .map(([text, a, b]) => text.replace(/\b[AB]\b/g, (hole) => (hole === "A" ? a : b)));
  return { expression: fc.oneof({ maxDepth: 2 }, leaf, call, call, form) };
});

fuzz("CEL: any call gives a value or an error", fc.property(expression, exercise), 1000);

const rules = [...ANSWERS.true, ...ANSWERS.error, "self == oldSelf"].map((rule) => ({ rule }));
const schema = { type: "object", properties: PROPERTIES, "x-kubernetes-validations": rules };
const altered = fc
  .tuple(fc.constantFrom(...Object.keys(OBJECT)), fc.jsonValue())
  .map(([key, value]) => ({ ...OBJECT, [key]: value }));

fuzz(
  "CEL: rules run on any value, whatever its schema says",
  fc.property(altered, altered, (value, old) => {
    for (const { rule } of validateRules(schema, value, { old, deadline: never }))
      expect(rule).toMatch(/^cel\/(?:rule|error)$/);
  }),
);
