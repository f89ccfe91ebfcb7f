import { formatCycle } from "../../field/cycle.ts";
import { findCycles } from "../../util/graph.ts";

/** Objects that each name one parent, such as queues or cohorts. */
export class Parents {
  readonly parents = new Map<string, string>();
  /** Of the objects that are in a cycle. */
  readonly places = new Map<string, { readonly cycle: readonly string[]; readonly index: number }>();

  constructor(links: Iterable<readonly [name: string | undefined, parent: string | undefined]>) {
    for (const [name = "", parent] of links) if (parent) this.parents.set(name, parent);
    for (const cycle of findCycles(this.parents.keys(), (name) => [this.parents.get(name) ?? ""])) {
      for (const [index, name] of cycle.entries()) this.places.set(name, { cycle, index });
    }
  }

  /** The cycle that this link is part of, as a message prints it. */
  cycleThrough(name: string, parent: string): string | undefined {
    const place = this.parents.get(name) === parent ? this.places.get(name) : this.walk(name, parent);
    // One member prints even the longest cycle whole. If all did, the report would grow with its square.
    return place && formatCycle(place.cycle, place.index, place.index === 0 ? place.cycle.length : undefined);
  }

  /** For a link that is not among the known ones, as when a webhook is asked before it is stored. */
  private walk(name: string, parent: string) {
    const chain = new Set([name]);
    for (let at: string | undefined = parent; at !== undefined; at = this.parents.get(at)) {
      if (chain.has(at)) return at === name ? { cycle: [...chain], index: 0 } : undefined;
      chain.add(at);
    }
    return undefined;
  }
}
