// Runs a kubeconfig's credential plugin. The library's way leaves its input open, hides what it says, and waits for ever.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { Socket } from "node:net";
import { addAbortSignal } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { listAt, textAt, valueAt } from "../field/path.ts";
import { readAtMost } from "../net/response.ts";
import { describeError } from "../util/errors.ts";
import type { Json } from "../util/json.ts";
import type { Access } from "./kubeconfig.ts";
import { parseObject } from "./parse.ts";

export interface ExecCredential {
  readonly token: string;
  /** PEM. */
  readonly certificate: string;
  readonly key: string;
  /** In milliseconds since 1970. */
  readonly expires: number;
}

const MAX_OUTPUT_BYTES = 1 << 20;

function environmentOf(exec: Json, cluster: Access["cluster"]): NodeJS.ProcessEnv {
  const about = {
    server: cluster.server,
    "certificate-authority-data": cluster.caFile ? readFileSync(cluster.caFile, "base64") : cluster.caData,
  };
  const spec = { interactive: false, ...(valueAt(exec, ["provideClusterInfo"]) === true && { cluster: about }) };
  return {
    ...process.env,
    ...Object.fromEntries(listAt(exec, "env").map((entry) => [textAt(entry, "name"), textAt(entry, "value")])),
    KUBERNETES_EXEC_INFO: JSON.stringify({ apiVersion: textAt(exec, "apiVersion"), kind: "ExecCredential", spec }),
  };
}

async function outputOf(exec: Json, env: NodeJS.ProcessEnv, milliseconds: number): Promise<string> {
  const plugin = spawn(textAt(exec, "command"), listAt(exec, "args").map(String), {
    env,
    stdio: ["ignore", "pipe", "pipe"],
  });
  // It may say where to log in. A browser that it opens inherits the pipe, and must not keep us.
  const remarks = (plugin.stderr as Socket).on("data", (chunk) => process.stderr.write(chunk));
  const signal = AbortSignal.timeout(milliseconds);
  try {
    const printed = readAtMost(addAbortSignal(signal, plugin.stdout), MAX_OUTPUT_BYTES);
    const [[status], output] = await Promise.all([once(plugin, "exit", { signal }), printed]);
    if (status !== 0) throw new Error(status === null ? "it was killed" : `it ended with the status ${status}`);
    return output?.toString() ?? "";
  } catch (error) {
    plugin.kill("SIGKILL");
    if (signal.aborted) throw new Error(`it gave none in ${milliseconds / 1000} s; log in with kubectl first`);
    const hint = plugin.pid === undefined ? textAt(exec, "installHint").replace(/\s+/g, " ").trim() : "";
    throw new Error(hint ? `${describeError(error)}. ${hint}` : describeError(error));
  } finally {
    // What it wrote last may still be in the pipe.
    await setImmediate();
    remarks.unref();
  }
}

/** No message quotes what the plugin printed, which may hold the token. */
export async function runExecPlugin({ cluster, user }: Access, milliseconds: number): Promise<ExecCredential> {
  const printed = parseObject(await outputOf(user.exec, environmentOf(user.exec, cluster), milliseconds));
  const status = (field: string) => textAt(printed, "status", field);
  const [token, certificate] = [status("token"), status("clientCertificateData")];
  if (token === "" && certificate === "") throw new Error("it printed no ExecCredential");
  const expires = Date.parse(status("expirationTimestamp")) || Number.POSITIVE_INFINITY;
  return { token, certificate, key: status("clientKeyData"), expires };
}
