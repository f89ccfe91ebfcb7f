// The public library. docs/library.md describes it; what is exported here stays compatible.

export { type Cluster, checkReference, type Lookup } from "./admission/cluster.ts";
export { defineKind, type Kind } from "./admission/kind.ts";
export { definePack, type Pack } from "./admission/pack.ts";
export { type Context, defineRule, type Rule } from "./admission/rule.ts";
export type { RuleTable } from "./admission/testing.ts";
export type { Server } from "./commands/serve/listen.ts";
export type { Field } from "./field/field.ts";
export { duplicate, forbidden, invalid, notFound, notSupported, type Problem, required } from "./field/problem.ts";
export { Quantity } from "./field/quantity.ts";
export { type CheckOptions, check } from "./library/check.ts";
export { type ServerOptions, startServer } from "./library/start-server.ts";
export { testRule } from "./library/test-rule.ts";
export * as grove from "./packs/grove/kinds.generated.ts";
export * as kubernetes from "./packs/kubernetes/kinds.generated.ts";
export * as kueue from "./packs/kueue/kinds.generated.ts";
export * as volcano from "./packs/volcano/kinds.generated.ts";
export type { Result } from "./report/result.ts";
export { type Decoded, type DecodeMode, decodeSettings, type SettingFault, setting } from "./settings/decode.ts";
export type { Setting } from "./settings/reading.ts";
export { type Watched, type WatchOptions, watchFiles } from "./util/watch.ts";
