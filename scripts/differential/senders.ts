// The ways in which a manifest reaches the server, each with what usher makes of the same.

import type { Outcome } from "../../src/admission/decision.ts";
import type { Engine } from "../../src/admission/engine.ts";
import { clone, isObject, type JsonObject } from "../../src/util/json.ts";
import { metadataOf } from "./seeds.ts";
import type { Answer, Server } from "./server.ts";

/** Where an object is sent, and the one that is stored there already. */
export interface Destination {
  readonly collection: string;
  readonly namespace: string;
  readonly stored?: JsonObject | undefined;
}

export interface Sender {
  /** What the mutants of an update are made from. */
  baseOf(seed: JsonObject, stored: JsonObject): JsonObject;
  send(server: Server, object: JsonObject, to: Destination, isDryRun: boolean): Promise<Answer>;
  judge(engine: Engine, object: JsonObject, stored: JsonObject | undefined): Outcome;
  /** The share of a seed's mutants that are updates. */
  readonly updates: number;
}

const queryOf = (isDryRun: boolean) => `?fieldValidation=Strict${isDryRun ? "&dryRun=All" : ""}`;

export const itemOf = (collection: string, object: JsonObject) =>
  `${collection}/${encodeURIComponent(String(metadataOf(object).name))}`;

/** `kubectl create` and `kubectl replace`. */
const whole: Sender = {
  updates: 0.3,
  baseOf(_seed, stored) {
    const object = clone(stored);
    if (isObject(object.metadata)) delete object.metadata.managedFields;
    return object;
  },
  send: (server, object, { collection, stored }, isDryRun) =>
    stored
      ? server.call("PUT", itemOf(collection, stored) + queryOf(isDryRun), object)
      : server.call("POST", collection + queryOf(isDryRun), object),
  judge: (engine, object, old) => engine.admit({ operation: old ? "UPDATE" : "CREATE", object, old }),
};

const serverSide: Sender = {
  updates: 0.7,
  baseOf: (seed) => seed,
  send(server, object, { collection }, isDryRun) {
    const url = `${itemOf(collection, object)}${queryOf(isDryRun)}&fieldManager=differential&force=true`;
    return server.call("PATCH", url, object, "application/apply-patch+yaml");
  },
  judge: (engine, object, stored) => engine.apply(object, { serverSide: true }, stored),
};

/** kubectl itself works out the patch, so each mutant costs a process. A create would show nothing new. */
const clientSide: Sender = {
  updates: 1,
  baseOf: (seed) => seed,
  send: (server, object, { namespace }, isDryRun) =>
    server.kubectl(["apply", `--namespace=${namespace}`, `--dry-run=${isDryRun ? "server" : "none"}`], object),
  judge: (engine, object, stored) => engine.apply(object, {}, stored),
};

export const SENDERS = { whole, "server-side": serverSide, "client-side": clientSide };

export const isWay = (name: string): name is keyof typeof SENDERS => Object.hasOwn(SENDERS, name);
