// What the scheduler builds from the entries of `plugins` and `configurations`.

import { quote, type Span } from "../../field/problem.ts";
import { type Help, nearest } from "../../field/suggest.ts";
import type { Reading } from "../../settings/reading.ts";
import { lazy } from "../../util/lazy.ts";
import { ACTIONS, INIT_PARAMS, initParams } from "./arguments/actions.ts";
import { type Component, componentIn, type Setup } from "./arguments/component.ts";
import { argumentsOf, judgeArguments } from "./arguments/judge.ts";
import { PLUGINS } from "./arguments/plugins.ts";
import type { Entry, Text } from "./loader/load.ts";
import { adviceForName } from "./misnomers.ts";
import { type Observation, replacing } from "./observation.ts";
import { NEWEST_RELEASE, type Scheduler } from "./scheduler.ts";

export interface Instance {
  readonly name: string;
  /** Absent for an action that has no entry. */
  readonly entry?: Entry | undefined;
  /** Absent for a plugin that is not built in. */
  readonly args?: Reading | undefined;
}

export interface Plugin extends Instance {
  readonly entry: Entry;
  /** The place of its name. */
  readonly at: Span;
}

/** The reading of a plugin's or an action's argument. */
export const argumentOf = (instance: Instance | undefined, key: string): Reading | undefined =>
  instance?.args?.parts.find((part) => part.key === key && part.fault?.kind !== "unknown");

const owners = lazy(() => {
  const setup: Setup = { release: NEWEST_RELEASE, actions: new Set(), switches: new Map(), at: undefined };
  const keysOf = (plugin: Component) => [...(plugin.arguments(setup).fields?.keys() ?? [])];
  return new Map(Object.entries(PLUGINS).flatMap(([name, plugin]) => keysOf(plugin).map((key) => [key, name])));
});

/** `numaaware` and `Binpack` can mean only one plugin. */
const letters = (name: string) => name.toLowerCase().replace(/[-_ ]/g, "");

export class Builder {
  readonly observations: Observation[] = [];
  private readonly scheduler: Scheduler;
  private readonly listed: ReadonlySet<string>;

  constructor(scheduler: Scheduler, listed: readonly string[]) {
    this.scheduler = scheduler;
    this.listed = new Set(listed);
  }

  plugin(entry: Entry): Plugin[] {
    if (!entry.name) {
      this.nameless(entry, "unknown-plugin");
      return [];
    }
    const { value: name, at } = entry.name;
    const component = componentIn(PLUGINS, name, this.scheduler.release);
    if (component) return [{ ...this.build(name, component, entry), entry, at }];
    this.unknownPlugin(entry.name);
    return [{ name, entry, at }];
  }

  /** Each listed action once, and `init-params` if it is read. `isListSound` is false if `actions` is refused. */
  actions(entries: readonly Entry[], readsInitParams: boolean, isListSound: boolean): Instance[] {
    const first = new Map<string, Entry>();
    for (const entry of entries) {
      if (!entry.name) this.nameless(entry, "unused-configuration");
      else if (first.has(entry.name.value)) this.unused(entry.name, "only the first entry of a name is read");
      else first.set(entry.name.value, entry);
    }
    for (const [name, entry] of first) {
      if (!entry.name || this.listed.has(name)) continue;
      if (name === INIT_PARAMS) {
        if (!readsInitParams) this.unused(entry.name, "only `deviceshare` in MindCluster mode reads it");
        continue;
      }
      const action = componentIn(ACTIONS, name, this.scheduler.release);
      if (!action) this.unused(entry.name, "there is no such action", adviceForName(name, Object.keys(ACTIONS)));
      else if (isListSound) this.unlisted(entry.name, action, entry);
    }
    const instances = [...this.listed].flatMap((name) => {
      const component = componentIn(ACTIONS, name, this.scheduler.release);
      return component ? [this.build(name, component, first.get(name))] : [];
    });
    return readsInitParams ? [...instances, this.build(INIT_PARAMS, initParams, first.get(INIT_PARAMS))] : instances;
  }

  private judge(name: string, component: Component, entry: Entry | undefined) {
    const at = entry?.argumentsAt ?? entry?.name?.at;
    const setup = { ...this.scheduler, actions: this.listed, switches: entry?.switches ?? new Map(), at };
    return judgeArguments(name, component, argumentsOf(entry), setup, (key) => owners().get(key));
  }

  private build(name: string, component: Component, entry: Entry | undefined): Instance {
    const [args, found] = this.judge(name, component, entry);
    for (const observation of found) this.observations.push(observation);
    return { name, entry, args };
  }

  /** Listing the action is the obvious remedy, so a value that would then be fatal is named too. */
  private unlisted(name: Text, action: Component, entry: Entry): void {
    this.unused(name, "`actions` does not list it");
    const [, found] = this.judge(name.value, action, entry);
    for (const fatal of found.filter(({ subject }) => subject === "fatal-argument")) {
      const message = `${fatal.message}, once \`actions\` lists ${quote(name.value)}`;
      this.observations.push({ ...fatal, message, tolerated: true });
    }
  }

  private nameless({ at, broken }: Entry, subject: "unknown-plugin" | "unused-configuration"): void {
    if (broken) return;
    const message = "the scheduler skips an entry that has no `name`";
    const help = "if it belongs to the entry above, remove its `-`";
    this.observations.push({ subject, reason: "FieldValueRequired", at, message, help });
  }

  private unknownPlugin({ value, at, span }: Text): void {
    const { release, customPlugins } = this.scheduler;
    const known = Object.keys(PLUGINS).filter((name) => componentIn(PLUGINS, name, release));
    if (customPlugins && nearest(value, known) === undefined) return;
    const certain = known.find((name) => letters(name) === letters(value));
    this.observations.push({
      subject: "unknown-plugin",
      reason: "FieldValueNotSupported",
      at,
      message: `there is no built-in plugin ${quote(value)}: the scheduler skips it, unless \`--plugins-dir\` holds it`,
      help: adviceForName(value, known),
      fix: customPlugins ? undefined : replacing(span, certain),
    });
  }

  private unused({ value, at }: Text, because: string, help?: Help): void {
    const message = `the scheduler ignores this entry for ${quote(value)}, since ${because}`;
    this.observations.push({ subject: "unused-configuration", at, message, help });
  }
}
