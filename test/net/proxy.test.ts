import { expect, it } from "vitest";
import { proxyFor } from "../../src/net/proxy.ts";

it.each([
  ["https://api.example.com", "", true],
  ["http://api.example.com", "", false],
  ["https://127.0.0.1:6443", "", false],
  ["https://[::1]:6443", "", false],
  ["https://api.example.com", "*", false],
  ["https://api.example.com", "other.org, .Example.com", false],
  ["https://api.example.com", "ample.com", true],
  ["https://api.example.com", "example.com:443", false],
  ["https://api.example.com:6443", "example.com:443", true],
  ["https://192.0.2.1", "192.0.2.0/24", false],
  ["https://192.0.2.1", "198.51.100.0/24", true],
])("a proxy is chosen for %s with NO_PROXY=%s: %s", (server, no_proxy, chosen) => {
  const proxy = proxyFor(new URL(server), { HTTPS_PROXY: "proxy.example:3128", no_proxy });
  expect(proxy).toBe(chosen ? "http://proxy.example:3128" : undefined);
});
