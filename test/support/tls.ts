import { request } from "node:https";
import { generate } from "selfsigned";

/** A self-signed pair for 127.0.0.1. */
export async function certificate(commonName = "usher-test", validity = {}) {
  const altNames = [
    { type: 7 as const, ip: "127.0.0.1" },
    { type: 2 as const, value: "localhost" },
  ];
  const made = await generate([{ name: "commonName", value: commonName }], {
    ...validity,
    keyType: "ec",
    algorithm: "sha256",
    extensions: [
      { name: "basicConstraints", cA: true },
      { name: "subjectAltName", altNames },
    ],
  });
  return { cert: made.cert, key: made.private };
}

/** One HTTPS request to loopback. A body makes it a POST. */
export function call({ port, path, body = undefined, ...options }) {
  const text = typeof body === "object" ? JSON.stringify(body) : body;
  return new Promise((resolve, reject) => {
    const settings = { host: "127.0.0.1", port, path, method: body === undefined ? "GET" : "POST", agent: false };
    request({ ...settings, ...options }, (response) => {
      const peer = response.socket.getPeerCertificate().subject?.CN;
      response.toArray().then((chunks) => {
        const answer = Buffer.concat(chunks).toString();
        const json = answer.startsWith("{") ? JSON.parse(answer) : undefined;
        resolve({ status: response.statusCode, headers: response.headers, text: answer, json, peer });
      }, reject);
    })
      .on("error", reject)
      .end(text);
  });
}
