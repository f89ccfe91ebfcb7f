// The TLS options of a manager's configuration, as Kubernetes' libraries read them.
import type { Field } from "../../field/field.ts";
import { notSupported, type Problem, quote } from "../../field/problem.ts";
import { didYouMean } from "../../field/suggest.ts";
import { lazy } from "../../util/lazy.ts";
import { notAllowed, oneOf } from "../kubernetes/checks.ts";

/** Those of Go, secure or not. */
const cipherSuites = lazy(() => {
  const aes = ["128_CBC_SHA", "256_CBC_SHA", "128_CBC_SHA256", "128_GCM_SHA256", "256_GCM_SHA384"];
  const common = [...aes.map((mode) => `AES_${mode}`), "RC4_128_SHA"];
  const ephemeral = [...common, "CHACHA20_POLY1305", "CHACHA20_POLY1305_SHA256"];
  return [
    ...["AES_128_GCM_SHA256", "AES_256_GCM_SHA384", "CHACHA20_POLY1305_SHA256"],
    ...[...common, "3DES_EDE_CBC_SHA"].map((cipher) => `RSA_WITH_${cipher}`),
    ...[...ephemeral, "3DES_EDE_CBC_SHA"].map((cipher) => `ECDHE_RSA_WITH_${cipher}`),
    ...ephemeral.map((cipher) => `ECDHE_ECDSA_WITH_${cipher}`),
  ].map((suite) => `TLS_${suite}`);
});

export function* checkTls(
  tls: Field<{ readonly minVersion?: string; readonly cipherSuites?: readonly string[] }>,
): Iterable<Problem> {
  const suites = tls.get("cipherSuites");
  yield* oneOf(tls.get("minVersion"), ["VersionTLS12", "VersionTLS13"]);
  for (const suite of suites.items()) {
    const { value = "" } = suite;
    if (cipherSuites().includes(value)) continue;
    yield notSupported(suite, `there is no cipher suite ${quote(value)}`, { help: didYouMean(value, cipherSuites()) });
  }
  if (tls.value?.minVersion === "VersionTLS13") yield* notAllowed(suites, "with TLS 1.3");
}
