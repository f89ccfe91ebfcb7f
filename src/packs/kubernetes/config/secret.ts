// No message here may quote a value, or a part of one.
import { defineMutation, defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { invalid, type Problem, quote, required } from "../../../field/problem.ts";
import { isObject, put } from "../../../util/json.ts";
import { immutable } from "../immutable.ts";
import { Secret } from "../kinds.generated.ts";
import { bytesIn, checkKey, checkSize, reencode } from "./data.ts";

const ACCOUNT_ANNOTATION = "kubernetes.io/service-account.name";
const TLS_KEYS = ["tls.crt", "tls.key"];

const decoded = (secret: Field<Secret>, key: string) =>
  Buffer.from(secret.get("data").entry(key).value ?? "", "base64").toString();

/** Where the author wrote the key. */
function sourceOf(secret: Field<Secret>, key: string): Field<string> {
  const plain = secret.get("stringData").entry(key);
  return plain.present ? plain : secret.get("data").entry(key);
}

/** The API server knows a key only as one of `data`. */
const asData = (secret: Field<Secret>, key: string, problem: Problem): Problem => ({
  ...problem,
  namedAs: secret.get("data").entry(key).path,
});

export const secretDefaults = defineMutation({
  id: "kubernetes/secret-defaults",
  kind: Secret,
  stage: "default",
  summary: "A Secret's type is `Opaque`, and its base64 is written in one way, with no line breaks.",
  apply(secret) {
    secret.type ||= "Opaque";
    reencode(secret.data);
  },
});

export const secretStringData = defineMutation({
  id: "kubernetes/secret-string-data",
  kind: Secret,
  stage: "prepare",
  summary: "A Secret's `stringData` is encoded into `data`, where it wins.",
  apply(secret) {
    for (const [key, text] of Object.entries(secret.stringData ?? {})) {
      secret.data ??= {};
      put(secret.data, key, Buffer.from(text).toString("base64"));
    }
  },
});

/** It stays until now, so that a finding can point at the line that the author wrote. */
export const secretStringDataDropped = defineMutation({
  id: "kubernetes/secret-string-data-dropped",
  kind: Secret,
  stage: "store",
  summary: "A Secret's `stringData` is not stored.",
  apply(secret) {
    delete secret.stringData;
  },
});

export const secretData = defineRule({
  id: "kubernetes/secret-data",
  upstream: { function: "ValidateSecret" },
  kind: Secret,
  effect: "refused",
  summary: "A Secret's keys are file names, and its values total 1 MiB at most.",
  *check(secret) {
    const data = secret.get("data");
    for (const key of Object.keys(data.value ?? {})) {
      for (const problem of checkKey(sourceOf(secret, key), key)) yield asData(secret, key, problem);
    }
    yield* checkSize(data, bytesIn(data, "base64"));
  },
});

function isJsonObject(text: string): boolean {
  try {
    const value: unknown = JSON.parse(text);
    return value === null || isObject(value);
  } catch {
    return false;
  }
}

function* checkContents(secret: Field<Secret>): Iterable<Problem> {
  const type = secret.value?.type;
  const data = secret.get("data");
  const lacks = (key: string) => !data.entry(key).present;
  const needs = (key: string, what = `the key \`${key}\``) =>
    required(data.entry(key), `a Secret of type ${quote(type)} needs ${what}`);
  switch (type) {
    case "kubernetes.io/tls":
      yield* TLS_KEYS.filter(lacks).map((key) => needs(key));
      break;
    case "kubernetes.io/basic-auth":
      if (lacks("username") && lacks("password")) {
        yield* ["username", "password"].map((key) =>
          needs(key, `the key \`${key}\`, if it lacks the other of the pair`),
        );
      }
      break;
    case "kubernetes.io/ssh-auth":
      if (!data.entry("ssh-privatekey").value) yield needs("ssh-privatekey", "a value for `ssh-privatekey`");
      break;
    case "kubernetes.io/dockercfg":
    case "kubernetes.io/dockerconfigjson": {
      const key = type.replace("kubernetes.io/", ".");
      if (lacks(key)) yield needs(key);
      else if (!isJsonObject(decoded(secret, key)))
        yield asData(secret, key, invalid(sourceOf(secret, key), `\`${key}\` must hold a JSON object`));
      break;
    }
    case "kubernetes.io/service-account-token": {
      const account = secret.get("metadata").get("annotations").entry(ACCOUNT_ANNOTATION);
      if (!account.value) yield required(account, `a token needs the annotation \`${ACCOUNT_ANNOTATION}\``);
    }
  }
}

export const secretType = defineRule({
  id: "kubernetes/secret-type",
  upstream: { function: "ValidateSecret" },
  kind: Secret,
  effect: "refused",
  summary: "A Secret holds what its type calls for, and never changes its type.",
  *check(secret, { old }) {
    yield* checkContents(secret);
    if (old) yield* immutable(secret.get("type"), old.get("type"), "delete the Secret and create it again");
  },
});

export const secretTlsEncoding = defineRule({
  id: "kubernetes/secret-tls-encoding",
  kind: Secret,
  effect: "harms",
  summary: "The certificate and the key of a TLS Secret are in PEM form, unless they are left empty to be filled in.",
  *check(secret) {
    if (secret.value?.type !== "kubernetes.io/tls") return;
    for (const key of TLS_KEYS) {
      const text = decoded(secret, key);
      if (text === "" || text.includes("-----BEGIN ")) continue;
      yield invalid(sourceOf(secret, key), `\`${key}\` holds no PEM block`, {
        help: "`data` takes the file encoded in base64 once, and `stringData` takes it as it is",
      });
    }
  },
});
