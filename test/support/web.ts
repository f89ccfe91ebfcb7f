import { createServer as createPlainServer } from "node:http";
import { createServer } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { lazy } from "../../src/util/lazy.ts";
import { certificate } from "./tls.ts";
import { folderWith } from "./usher.ts";

const pair = lazy(certificate);

async function listen(server) {
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(async () => void (await stop()));
  return { host: `127.0.0.1:${server.address().port}`, stop };
}

/** A trusted https server on loopback, with an empty cache and no proxy. A route is text, JSON or a handler. */
export async function website(routes: Record<string, unknown>) {
  const { cert, key } = await pair();
  const folder = folderWith({ "ca.pem": cert });
  const cache = join(folder, "cache");
  for (const name of ["https_proxy", "HTTPS_PROXY", "no_proxy", "NO_PROXY"]) vi.stubEnv(name, "");
  vi.stubEnv("SSL_CERT_FILE", join(folder, "ca.pem"));
  vi.stubEnv("USHER_CACHE_DIR", cache);
  onTestFinished(() => void vi.unstubAllEnvs());
  const asked: string[] = [];
  const server = createServer({ cert, key }, (request, response) => {
    asked.push(request.url);
    const route = routes[request.url];
    if (typeof route === "function") route(response, request);
    else if (route === undefined) response.writeHead(404).end();
    else response.end(typeof route === "string" ? route : JSON.stringify(route));
  });
  const { host, stop } = await listen(server);
  return { url: `https://${host}`, asked, cache, stop };
}

/** A proxy that tunnels to loopback, and lists what it was asked for. */
export async function proxy() {
  const tunnels: string[] = [];
  const server = createPlainServer().on("connect", (request, socket) => {
    tunnels.push(request.url);
    const onward = connect(Number(request.url.split(":")[1]), "127.0.0.1", () => {
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      socket.pipe(onward).pipe(socket);
    });
    for (const end of [socket, onward]) end.on("error", () => {});
    onTestFinished(() => void [socket.destroy(), onward.destroy()]);
  });
  return { ...(await listen(server)), tunnels };
}
