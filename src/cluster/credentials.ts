import { readFileSync } from "node:fs";
import type { RequestOptions } from "node:https";
import { KubeConfig } from "@kubernetes/client-node/dist/config.js";
import type { User } from "@kubernetes/client-node/dist/config_types.js";
import { describeError } from "../util/errors.ts";
import { type ExecCredential, runExecPlugin } from "./exec-plugin.ts";
import type { Access } from "./kubeconfig.ts";
import { ClusterError } from "./read-error.ts";

/** How often client-go reads a token file again. */
const FRESH_MILLISECONDS = 60_000;

/** As in kubectl, a plugin is not run for a user who has other credentials. */
const needsPlugin = ({ exec, token, tokenFile, username, certData, certFile }: Access["user"]) =>
  Boolean(exec) && !(token || tokenFile || username || certData || certFile);

/** The options of a request: its agent, with certificates and proxy, and its headers. */
export class Credentials {
  private readonly access: Access;
  private readonly pluginMilliseconds: number;
  private issued: ExecCredential | undefined;
  private current: { readonly options: Promise<RequestOptions>; readonly until: number } | undefined;

  constructor(access: Access, pluginMilliseconds: number) {
    this.access = access;
    this.pluginMilliseconds = pluginMilliseconds;
  }

  options(): Promise<RequestOptions> {
    if (!this.current || this.current.until < Date.now()) {
      this.current = { options: this.obtain(), until: Date.now() + FRESH_MILLISECONDS };
    }
    return this.current.options;
  }

  /** After a 401, or a failure to obtain them: the next request runs the plugin, or reads the file, again. */
  forget(): void {
    this.issued = undefined;
    this.current = undefined;
  }

  private async user(): Promise<User> {
    const user = { ...this.access.user, exec: undefined };
    if (user.tokenFile) return { ...user, token: readFileSync(user.tokenFile, "utf8").trim() };
    if (!needsPlugin(this.access.user)) return user;
    if (!this.issued || this.issued.expires < Date.now() + FRESH_MILLISECONDS) {
      this.issued = await runExecPlugin(this.access, this.pluginMilliseconds);
    }
    const { token, certificate, key } = this.issued;
    return { ...user, token, certData: btoa(certificate), keyData: btoa(key) };
  }

  private async obtain(): Promise<RequestOptions> {
    const { cluster, user } = this.access;
    const config = new KubeConfig();
    const options: RequestOptions = {};
    try {
      // Like kubectl, we send no credentials without TLS, as to `kubectl proxy`.
      if (cluster.server.startsWith("https:")) config.loadFromClusterAndUser(cluster, await this.user());
      else config.loadFromClusterAndUser({ ...cluster, skipTLSVerify: true }, { name: user.name });
      await config.applyToHTTPSOptions(options);
    } catch (error) {
      const source = error instanceof Error && "path" in error ? error.path : user.exec?.command;
      this.forget();
      throw new ClusterError(
        "forbidden",
        `cannot get the credentials${source ? ` from ${source}` : ""}: ${describeError(error) || "it failed"}`,
      );
    }
    Object.assign(options.agent ?? {}, { keepAlive: true });
    return options;
  }
}
