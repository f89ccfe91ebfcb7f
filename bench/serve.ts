import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "node:tls";
import { generate } from "selfsigned";
import { cpuOf, ENVIRONMENT, megabytesOf, printTable, quantile, ratio, USHER } from "./measure.ts";
import { printProfile, profiled } from "./profile.ts";
import type { Workbench } from "./workbench.ts";

const CONNECTIONS = 8;
const ROUNDS = 5;
const REVIEWS_A_ROUND = 20_000;
const SOAK_STEPS = 5;
const REVIEWS_A_STEP = 100_000;

interface Target {
  readonly pid: number;
  readonly port: number;
  readonly ca: string;
  readonly ended: Promise<unknown>;
}

interface Call {
  readonly bytes: Buffer;
  readonly answer: string;
}

const post = (path: string, body: string, answer: string): Call => ({
  bytes: Buffer.from(
    `POST ${path}?timeout=10s HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`,
  ),
  answer,
});

function start([program = "", ...args]: readonly string[], ca: string): Promise<Target> {
  const child = spawn(program, args, { env: ENVIRONMENT, stdio: ["ignore", "pipe", "inherit"] });
  return new Promise((resolve, reject) => {
    let logged = "";
    child.once("exit", () => reject(new Error(`${args.join(" ")} ended`)));
    child.stdout.on("data", function read(chunk) {
      logged += chunk;
      if (!logged.includes('"ready"')) return;
      child.stdout.off("data", read).resume();
      resolve({ pid: child.pid ?? 0, port: Number(/"port":(\d+)/.exec(logged)?.[1]), ca, ended: once(child, "exit") });
    });
  });
}

/** Sends `count` calls over kept-alive connections. It speaks HTTP by hand, so that the client costs little. */
async function load({ pid, port, ca }: Target, calls: readonly Call[], count: number) {
  const latencies: number[] = [];
  let sent = 0;
  const connection = () =>
    new Promise<void>((resolve, reject) => {
      let [call, since]: [Call | undefined, number] = [undefined, 0];
      const next = () => {
        [call, since] = [sent < count ? calls[sent++ % calls.length] : undefined, performance.now()];
        if (call) socket.write(call.bytes);
        else socket.end(resolve);
      };
      const socket = connect({ host: "127.0.0.1", port, ca }, next).on("error", reject);
      socket.on("data", (chunk: Buffer) => {
        latencies.push(performance.now() - since);
        if (call && chunk.includes(call.answer)) next();
        else socket.destroy(new Error(`unexpected answer: ${chunk}`));
      });
    });
  const [began, cpuBefore] = [performance.now(), cpuOf(pid)];
  await Promise.all(Array.from({ length: CONNECTIONS }, connection));
  const rate = count / ((performance.now() - began) / 1000);
  return { rate, p99: quantile(latencies, 0.99), microseconds: ((cpuOf(pid) - cpuBefore) * 1000) / count };
}

type Round = Awaited<ReturnType<typeof load>>;

async function compare(usher: Target, bare: Target, review: string): Promise<void> {
  const contenders = [
    { name: "bare `node:https`", target: bare, path: "/" },
    { name: "usher, `/validate`", target: usher, path: "/validate" },
    { name: "usher, in Kueue's place", target: usher, path: "/validate-kueue-x-k8s-io-v1beta2-clusterqueue" },
  ].map((contender) => ({ ...contender, rounds: [] as Round[] }));
  // The first round warms the compilers up.
  for (let round = -1; round < ROUNDS; round++) {
    for (const { target, path, rounds } of contenders) {
      const measured = await load(target, [post(path, review, '"allowed":true')], REVIEWS_A_ROUND);
      if (round >= 0) rounds.push(measured);
    }
  }
  const floor = contenders[0]?.rounds ?? [];
  const all = (rounds: readonly Round[], key: keyof Round) => rounds.map((round) => round[key]);
  printTable(
    ["server", "reviews a second", "p99, ms", "CPU a review, µs", "peak, MB", "rate over bare", "CPU over bare"],
    contenders.map(({ name, target, rounds }) => [
      name,
      quantile(all(rounds, "rate"), 0.5),
      quantile(all(rounds, "p99"), 0.5).toFixed(1),
      quantile(all(rounds, "microseconds"), 0.5),
      megabytesOf(target.pid, "VmHWM"),
      ...(["rate", "microseconds"] as const).map((key) =>
        rounds === floor ? "" : ratio(all(rounds, key), all(floor, key)),
      ),
    ]),
  );
}

async function soak(usher: Target, review: string): Promise<void> {
  const sound = post("/validate", review, '"allowed":true');
  const malformed = [review.slice(0, -20), '{"kind":"AdmissionReview"}'].map((body) =>
    post("/validate", body, " 400 "),
  );
  const calls = malformed.flatMap((call) => [...Array.from({ length: 9 }, () => sound), call]);
  const rows: number[][] = [];
  for (let step = 1; step <= SOAK_STEPS; step++) {
    await load(usher, calls, REVIEWS_A_STEP);
    rows.push([step * REVIEWS_A_STEP, megabytesOf(usher.pid, "VmRSS")]);
  }
  printTable(["reviews, a tenth of them malformed", "resident, MB"], rows);
}

async function profile(command: readonly string[], ca: string, review: string, file: string): Promise<void> {
  const usher = await start(profiled(command, file), ca);
  try {
    await load(usher, [post("/validate", review, '"allowed":true')], REVIEWS_A_STEP);
  } finally {
    process.kill(usher.pid, "SIGINT");
  }
  await usher.ended;
  printProfile(file, "TLS, HTTP and JSON");
}

/** `usher serve` beside a bare server, and its memory over a long run. */
export async function benchServe({ scratch }: Workbench): Promise<void> {
  const review = readFileSync("bench/review.json", "utf8");
  const extensions = [{ name: "subjectAltName" as const, altNames: [{ type: 7 as const, ip: "127.0.0.1" }] }];
  const pair = await generate([{ name: "commonName", value: "bench" }], {
    keyType: "ec",
    algorithm: "sha256",
    extensions,
  });
  const [cert, key] = [join(scratch, "tls.crt"), join(scratch, "tls.key")];
  writeFileSync(cert, pair.cert);
  writeFileSync(key, pair.private);
  const flags = ["--no-config", "--host=127.0.0.1", "--port=0", `--tls-cert-file=${cert}`, `--tls-key-file=${key}`];
  const command = [...USHER, "serve", ...flags];
  await profile(command, pair.cert, review, join(scratch, "serve.cpuprofile"));
  const usher = await start(command, pair.cert);
  const bare = await start([process.execPath, "bench/bare-server.js", cert, key], pair.cert);
  try {
    await compare(usher, bare, review);
    await soak(usher, review);
  } finally {
    for (const { pid } of [usher, bare]) process.kill(pid, "SIGKILL");
  }
}
