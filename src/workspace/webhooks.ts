// An operator's repository holds its CRDs and its examples, and between the two stands a webhook that we cannot run.
import type { Pack } from "../admission/pack.ts";
import type { Caveat } from "../field/caveat.ts";
import type { KindDefinition } from "../schema/definition.ts";
import { textsAt, valuesAt } from "../sources/fields.ts";
import type { Judgeable, Observer } from "./indexing.ts";

const KIND = "MutatingWebhookConfiguration";
const MAY_DEFAULT = `a ${KIND} among the inputs covers this kind, so its webhook may fill the field in`;

/** The mutating webhooks among the inputs. */
export class Webhooks implements Observer {
  /** As `group/plural`. */
  private readonly mutated = new Set<string>();

  wanted(text: string): boolean {
    return text.includes(KIND);
  }

  see({ object }: Judgeable): void {
    for (const rule of object.kind === KIND ? valuesAt(object, "webhooks.rules") : []) {
      for (const group of textsAt(rule, "apiGroups")) {
        for (const plural of textsAt(rule, "resources")) this.mutated.add(`${group}/${plural}`);
      }
    }
  }

  /** A webhook that no pack stands for may supply a missing field. */
  caveatsFor(definition: KindDefinition | undefined, packs: readonly Pack[]): Caveat[] {
    if (!definition?.supplied) return [];
    const isCovered = [definition.plural, "*"].some((plural) => this.mutated.has(`${definition.group}/${plural}`));
    if (!isCovered || packs.some((pack) => pack.resolve?.(definition, {})?.definition)) return [];
    return [{ because: MAY_DEFAULT, applies: ({ reason }) => reason === "FieldValueRequired" }];
  }
}
