import type { JsonObject } from "../util/json.ts";
import type { ClusterView } from "./cluster-view.ts";
import type { KindHooks, Registered, Steps } from "./registry.ts";
import type { State } from "./state.ts";

/** What a child whose template is valid may still meet: some rule, or also an edit that calls for validation anew. */
export type Exposure = "nothing" | "rules" | "edits";

/** Tells which hooks are due in a cluster, and lets each look up what it may. */
export class Dispatch {
  private readonly state: State;
  private readonly cluster: ClusterView;

  constructor(state: State, cluster: ClusterView) {
    this.state = state;
    this.cluster = cluster;
  }

  /** Whether the cluster holds what the hook is about. */
  isDue({ whenKnown, appliesIn, reads }: Registered<unknown>): boolean {
    if (whenKnown && !this.state.holdsAnyOf(whenKnown)) return false;
    if (!appliesIn) return true;
    // A hook that is running may be the one that asks.
    const running = this.cluster.reads;
    this.cluster.reads = reads;
    const applies = this.cluster.derive(appliesIn);
    this.cluster.reads = running;
    return applies;
  }

  /** Stage by stage, those that are due. It is worked out once, until the cluster changes. */
  dueAmong(stages: Steps["rules"]): Steps["rules"] {
    return this.state.derive(stages, () =>
      stages.map((rules) => rules.filter((rule) => this.isDue(rule))).filter((rules) => rules.length > 0),
    );
  }

  /** To be called before a hook runs. */
  enter({ reads, alsoReads }: Registered<unknown>): void {
    this.cluster.reads = reads;
    if (alsoReads) this.cluster.reads = [...reads, ...this.cluster.derive(alsoReads)];
  }

  /** It reads the object, and does not edit it. */
  exposureOf(object: JsonObject, { beyondValidation }: KindHooks): Exposure {
    const { hooks, fields } = beyondValidation;
    const due = this.state.derive(beyondValidation, () => hooks.filter((hook) => this.isDue(hook)));
    if (due.length === 0) return "nothing";
    const present = fields.presentIn(object, undefined);
    const met = due.filter(({ slot }) => slot === undefined || present[slot]);
    if (met.length === 0) return "nothing";
    return met.some(({ hook }) => "stage" in hook) ? "edits" : "rules";
  }
}
