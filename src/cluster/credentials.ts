import { readFileSync } from "node:fs";
import type { RequestOptions } from "node:https";
import { KubeConfig } from "@kubernetes/client-node/dist/config.js";
import type { User } from "@kubernetes/client-node/dist/config_types.js";
import { describeError } from "../util/errors.ts";
import type { Access } from "./kubeconfig.ts";
import { ClusterError } from "./read-error.ts";

/** How often client-go reads a token file again. */
const FRESH_MILLISECONDS = 60_000;

/** What a plugin is told in its environment, which the library leaves out. */
function withExecInfo({ cluster, user: { exec } }: Access): User["exec"] {
  const about = {
    server: cluster.server,
    "certificate-authority-data": cluster.caFile ? readFileSync(cluster.caFile, "base64") : cluster.caData,
  };
  const spec = { interactive: false, ...(exec.provideClusterInfo && { cluster: about }) };
  const value = JSON.stringify({ apiVersion: exec.apiVersion, kind: "ExecCredential", spec });
  return { ...exec, args: exec.args ?? [], env: [...(exec.env ?? []), { name: "KUBERNETES_EXEC_INFO", value }] };
}

/** The options of a request: its agent, with certificates and proxy, and its headers. */
export class Credentials {
  private readonly access: Access;
  /** It keeps a plugin's token until that expires. */
  private config = new KubeConfig();
  private current: { readonly options: Promise<RequestOptions>; readonly until: number } | undefined;

  constructor(access: Access) {
    this.access = access;
  }

  options(): Promise<RequestOptions> {
    if (!this.current || this.current.until < Date.now()) {
      this.current = { options: this.obtain(), until: Date.now() + FRESH_MILLISECONDS };
    }
    return this.current.options;
  }

  /** After a 401, or a failure to obtain them: the next request runs the plugin, or reads the file, again. */
  forget(): void {
    this.config = new KubeConfig();
    this.current = undefined;
  }

  private user(): User {
    const { user } = this.access;
    if (user.tokenFile) return { ...user, token: readFileSync(user.tokenFile, "utf8").trim() };
    return user.exec ? { ...user, exec: withExecInfo(this.access) } : user;
  }

  private async obtain(): Promise<RequestOptions> {
    const { cluster, user } = this.access;
    const options: RequestOptions = {};
    try {
      // Like kubectl, we send no credentials without TLS, as to `kubectl proxy`.
      if (cluster.server.startsWith("https:")) this.config.loadFromClusterAndUser(cluster, this.user());
      else this.config.loadFromClusterAndUser({ ...cluster, skipTLSVerify: true }, { name: user.name });
      await this.config.applyToHTTPSOptions(options);
    } catch (error) {
      const source = error instanceof Error && "path" in error ? error.path : user.exec?.command;
      // The message of a syntax error would quote the plugin's output, which may hold the token.
      const why = error instanceof SyntaxError ? "it printed no ExecCredential" : describeError(error) || "it failed";
      throw new ClusterError("forbidden", `cannot get the credentials${source ? ` from ${source}` : ""}: ${why}`);
    }
    Object.assign(options.agent ?? {}, { keepAlive: true });
    return options;
  }
}
