import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { Downloader } from "../../src/net/downloader.ts";
import { LIMITS } from "../../src/net/limits.ts";
import { Web } from "../../src/net/web.ts";
import { crdWith } from "../support/schemas.ts";
import { checkText, folderWith, usher } from "../support/usher.ts";
import { proxy, website } from "../support/web.ts";

const answer =
  (status, headers = {}) =>
  (response) =>
    response.writeHead(status, headers).end();

async function get(address, limits = {}) {
  const body = await new Web({ ...LIMITS, backOffMilliseconds: 1, ...limits }).get(new URL(address));
  return body && Buffer.from(body).toString();
}

describe("the client", () => {
  test("follows a redirect, and tells an absent file from a failure", async () => {
    const { url } = await website({ "/a": answer(302, { location: "/b" }), "/b": "here" });
    expect(await get(`${url}/a`)).toBe("here");
    expect(await get(`${url}/c`)).toBeUndefined();
  });

  test.each([
    ["a refusal", answer(403), {}, "403 Forbidden", 1],
    ["a loop of redirects", answer(301, { location: "/a" }), {}, "more than 5 times", 6],
    ["a redirect to http", answer(302, { location: "http://127.0.0.1/a" }), {}, "not https", 1],
    ["a server that stays busy", answer(429, { "retry-after": "0" }), {}, "429", 4],
    ["a long wait", answer(429, { "retry-after": "3600" }), {}, "429", 1],
    ["a wait until a far date", answer(503, { "retry-after": "Fri, 01 Jan 2100 00:00:00 GMT" }), {}, "503", 1],
    ["a large file", "x".repeat(2000), { bytes: 1024 }, "larger than the limit", 1],
  ])("gives up on %s", async (_, route, limits, message, requests) => {
    const { url, asked } = await website({ "/a": route });
    await expect(get(`${url}/a`, limits)).rejects.toThrow(message);
    expect(asked).toHaveLength(requests);
  });

  test.each([
    ["an answer", () => {}],
    ["the end of a body", (response) => response.write("a")],
  ])("does not wait for ever for %s", async (_, route) => {
    const { url } = await website({ "/a": route });
    await expect(get(`${url}/a`, { deadlineMilliseconds: 300 })).rejects.toThrow("longer than 0.3 s");
  });

  test("counts a file as it is once unpacked", async () => {
    const packed = (text) => (response) => response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(text));
    const { url } = await website({ "/a": packed("here"), "/b": packed("x".repeat(2000)) });
    expect(await get(`${url}/a`)).toBe("here");
    await expect(get(`${url}/b`, { bytes: 1024 })).rejects.toThrow("larger than the limit");
  });

  test.each([
    ["a 429", answer(429, { "retry-after": "0" })],
    ["a cut connection", (response) => response.write("he", () => response.destroy())],
  ])("tries again after %s", async (_, first) => {
    const answers = [first, (response) => response.end("here")];
    const { url } = await website({ "/a": (response) => answers.shift()(response) });
    expect(await get(`${url}/a`)).toBe("here");
  });

  test("asks a host that gave no answer for no other file", async () => {
    const { url, asked } = await website({ "/a": (response) => response.destroy(), "/b": "here" });
    const client = new Web({ ...LIMITS, backOffMilliseconds: 1 });
    for (const path of ["/a", "/b"]) await expect(client.get(new URL(url + path))).rejects.toThrow();
    expect(asked).toEqual(["/a", "/a", "/a", "/a"]);
  });

  test("refuses a certificate that it does not trust", async () => {
    const { url } = await website({ "/a": "here" });
    vi.stubEnv("SSL_CERT_FILE", "");
    await expect(get(`${url}/a`)).rejects.toThrow("certificate");
  });

  test("sends a login to its own host only", async () => {
    const echo = (response, request) => response.end(request.headers.authorization ?? "none");
    const other = await website({ "/a": echo });
    const { url } = await website({ "/a": echo, "/away": answer(302, { location: `${other.url}/a` }) });
    const withLogin = url.replace("//", "//me:p%40ss@");
    expect(await get(`${withLogin}/a`)).toBe(`Basic ${btoa("me:p@ss")}`);
    expect(await get(`${withLogin}/away`)).toBe("none");
  });

  test.each([
    ["http://", "", 1],
    ["", "", 1],
    ["http://", "example.com, 127.0.0.1", 0],
    ["http://", "127.0.0.0/8", 0],
  ])("honours HTTPS_PROXY=%shost with NO_PROXY=%s", async (scheme, exceptions, count) => {
    const { url } = await website({ "/a": "here" });
    const { host, tunnels } = await proxy();
    vi.stubEnv("HTTPS_PROXY", scheme + host);
    vi.stubEnv("NO_PROXY", exceptions);
    expect(await get(`${url}/a`)).toBe("here");
    expect(tunnels).toHaveLength(count);
  });
});

describe("the cache", () => {
  const download = (address, notes = [], parse = String) =>
    new Downloader((note) => notes.push(note)).get(new URL(address), parse);

  function expire(cache) {
    const folder = join(cache, "downloads");
    for (const file of readdirSync(folder)) utimesSync(join(folder, file), 0, 0);
  }

  test("remembers a file, and that one is absent", async () => {
    const { url, asked } = await website({ "/a": "here" });
    for (let run = 0; run < 2; run++) {
      expect([await download(`${url}/a`), await download(`${url}/b`)]).toEqual(["here", undefined]);
    }
    expect(asked).toEqual(["/a", "/b"]);
  });

  test("refreshes an expired entry, and offline uses it and says so", async () => {
    const routes = { "/a": "old" };
    const { url, cache, stop } = await website(routes);
    await download(`${url}/a`);
    routes["/a"] = "new";
    expire(cache);
    expect(await download(`${url}/a`)).toBe("new");
    expire(cache);
    await stop();
    const notes = [];
    expect(await download(`${url}/a`, notes)).toBe("new");
    expect(notes).toEqual([expect.stringContaining(`cannot refresh ${url}/a, so its answer of 1970-01-01 is used`)]);
  });

  test("does not keep what cannot be parsed", async () => {
    const routes = { "/a": "<html>" };
    const { url } = await website(routes);
    await expect(download(`${url}/a`, [], JSON.parse)).rejects.toThrow();
    routes["/a"] = "1";
    expect(await download(`${url}/a`, [], JSON.parse)).toBe(1);
  });

  test("is done without, where it cannot be written", async () => {
    const { url } = await website({ "/a": "here" });
    vi.stubEnv("USHER_CACHE_DIR", join(folderWith({ file: "" }), "file"));
    const notes = [];
    expect(await download(`${url}/a`, notes)).toBe("here");
    expect(notes).toEqual([expect.stringContaining("cannot keep downloads")]);
  });

  test("lies in the XDG cache folder", async () => {
    const { url, cache } = await website({ "/a": "here" });
    vi.stubEnv("USHER_CACHE_DIR", "");
    vi.stubEnv("XDG_CACHE_HOME", cache);
    await download(`${url}/a`);
    expect(readdirSync(join(cache, "usher", "downloads"))).toHaveLength(1);
  });
});

describe("--crds with a URL", () => {
  const crd = crdWith({ type: "object" });
  const widget = { apiVersion: "example.com/v1", kind: "Widget", metadata: { name: "a" }, size: 1 };

  test("shows neither the login nor the query of an address that has no CRD, or is malformed", async () => {
    const { url } = await website({ "/a?token=hunter2": "# no CustomResourceDefinition\n" });
    const idle = await checkText([widget], {
      args: ["--crds", `${url.replace("//", "//me:hunter2@")}/a?token=hunter2`],
    });
    expect(idle.stderr).toBe(`usher: found no CRD in ${url}/a\n`);
    const malformed = await usher(["check", "-", "--crds", "https://me:hunter2@127.0.0.1:port/a?token=hunter2"]);
    expect(malformed).toMatchObject({ status: 2, stderr: "usher: https://127.0.0.1:port/a is not a URL\n" });
  });

  test("judges by the CRDs there", async () => {
    const { url } = await website({ "/crds.yaml": crd });
    const { findings } = await checkText([widget], { args: ["--crds", `${url}/crds.yaml`] });
    expect(findings).toMatchObject([{ field: "size", rule: "schema/unknown-field" }]);
  });

  test.each([
    ["https", undefined, "no such file"],
    ["https", "<!DOCTYPE html> CustomResourceDefinition", "web page"],
    ["https", "a: b", "holds no CRD"],
    ["http", crd, "only https"],
  ])("stops the run, and prints no token: %s %j", async (scheme, route, message) => {
    const { url } = await website({ "/crds?token=hidden": route });
    const address = `${url.replace("https://", `${scheme}://me:hidden@`)}/crds?token=hidden`;
    const { status, stderr } = await usher(["check", "-", "--crds", address], { stdin: JSON.stringify(widget) });
    expect(status).toBe(2);
    expect(stderr).toMatch(new RegExp(`cannot download .*/crds: .*${message}`));
    expect(stderr).not.toContain("hidden");
  });
});
