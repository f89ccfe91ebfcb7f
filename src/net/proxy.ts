import { contains, parseAddress, parseNetwork } from "../field/ip.ts";

const LOOPBACK = ["localhost", "127.0.0.0/8", "::1"];

/** An entry of NO_PROXY is `*`, an address, a network, or a domain with its subdomains; it may name a port. */
function exempts(entry: string, host: string, port: string): boolean {
  const [address, network] = [parseAddress(host, "refused"), parseNetwork(entry, "refused")];
  if (network) return address !== undefined && contains(network, address);
  const name = entry.endsWith(`:${port}`) ? entry.slice(0, -port.length - 1) : entry;
  const domain = name.replace(/^\*?\.|[[\]]/g, "");
  return entry === "*" || host === domain || host.endsWith(`.${domain}`);
}

/** The proxy that the environment names for a server, as kubectl reads it. A proxy without a scheme speaks plain HTTP. */
export function proxyFor(server: URL, env: NodeJS.ProcessEnv, { sparesLoopback = true } = {}): string | undefined {
  const setting = (name: string) => env[name] || env[name.toLowerCase()] || "";
  const secure = server.protocol === "https:";
  const proxy = setting(secure ? "HTTPS_PROXY" : "HTTP_PROXY");
  const [host, port] = [server.hostname.replace(/[[\]]/g, ""), server.port || (secure ? "443" : "80")];
  const entries = setting("NO_PROXY")
    .toLowerCase()
    .split(/[\s,]+/)
    .concat(sparesLoopback ? LOOPBACK : []);
  if (proxy === "" || entries.some((entry) => entry !== "" && exempts(entry, host, port))) return undefined;
  return proxy.includes("://") ? proxy : `http://${proxy}`;
}
