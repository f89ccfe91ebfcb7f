// What is asked of a queue by itself, whatever the others are.
import { defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { forbidden, invalid, quote, required } from "../../../field/problem.ts";
import { didYouMean } from "../../../field/suggest.ts";
import { isExtended } from "../../kubernetes/pod/resource-names.ts";
import { Queue } from "../kinds.generated.ts";
import { webhookMutation, webhookRule } from "../webhooks.ts";
import { AMOUNT_KINDS, isChanged, isCounted, resourcesOf, USUAL_RESOURCES } from "./amounts.ts";
import { rootHierarchy } from "./hierarchy.ts";
import { storedQueue } from "./request.ts";
import { ROOT_QUEUE } from "./tree.ts";

const OBJECT_COUNTS = [
  ...["pods", "resourcequotas", "services", "replicationcontrollers", "secrets", "configmaps"],
  ...["persistentvolumeclaims", "services.nodeports", "services.loadbalancers"],
];

const allAmounts = (queue: Field<Queue>) => AMOUNT_KINDS.flatMap((kind) => resourcesOf(queue, kind).entries());

export const queueDefaults = webhookMutation({
  id: "volcano/queue-defaults",
  kind: Queue,
  summary: "A new queue is reclaimable, has a weight of 1, and has a hierarchy path that starts at `root`.",
  apply({ metadata, spec }) {
    if (!spec) return;
    spec.reclaimable ??= true;
    spec.weight ||= 1;
    if (metadata?.annotations) rootHierarchy(metadata.annotations);
  },
});

const hasSpec = webhookRule({
  id: "volcano/queue-spec",
  kind: Queue,
  effect: "refused",
  operations: ["CREATE"],
  summary: "A new queue has a `spec`, if only an empty one.",
  *check(queue, context) {
    const spec = queue.get("spec");
    if (spec.present || storedQueue(queue, context)) return;
    yield required(spec, "Volcano cannot fill in the defaults of a queue with no `spec`", { help: "add `spec: {}`" });
  },
});

const amounts = webhookRule({
  id: "volcano/queue-amount",
  upstream: { function: "validateResourceQuantityOfQueue" },
  kind: Queue,
  effect: "refused",
  summary: "A queue's amounts are not negative, and are whole for resources that cannot be divided.",
  *check(queue) {
    for (const [name, field] of allAmounts(queue)) {
      const amount = field.quantity();
      if (amount?.sign === -1) yield invalid(field, `the amount of ${quote(name)} must not be negative`);
      else if (amount && !amount.roundedToMillis().isWhole && (isExtended(name) || OBJECT_COUNTS.includes(name))) {
        yield invalid(field, `${quote(name)} comes only in whole units, but the amount is ${amount}`);
      }
    }
  },
});

const order = webhookRule({
  id: "volcano/queue-deserved",
  kind: Queue,
  effect: "refused",
  summary: "A queue deserves at least what it is guaranteed, and at most its capability.",
  *check(queue) {
    const deserved = resourcesOf(queue, "deserved");
    for (const [name, guarantee] of resourcesOf(queue, "guarantee").entries()) {
      const field = deserved.entry(name);
      const [amount, least] = [field.quantity(), guarantee.quantity()];
      if (!field.present) {
        const help = `add it to \`deserved\`, with ${least ?? "that amount"} or more`;
        yield invalid(field, `${quote(name)} is guaranteed, so the queue must deserve it too`, { help });
      } else if (amount && least && amount.compare(least) < 0) {
        yield invalid(field, `the queue deserves ${amount} of ${quote(name)}, less than its guarantee of ${least}`);
      }
    }
    for (const [name, field] of deserved.entries()) {
      const [amount, most] = [field.quantity(), resourcesOf(queue, "capability").entry(name).quantity()];
      if (!amount || !most || amount.compare(most) <= 0) continue;
      yield invalid(field, `the queue deserves ${amount} of ${quote(name)}, more than its capability of ${most}`);
    }
  },
});

const state = webhookRule({
  id: "volcano/queue-state",
  upstream: { function: "validateStateOfQueue" },
  kind: Queue,
  effect: "refused",
  summary: "A queue can be updated only while it is open or closed.",
  *check(queue) {
    const field = queue.get("status").get("state");
    if (!field.value || field.value === "Open" || field.value === "Closed") return;
    const help = "wait until it is closed, or open it again";
    yield invalid(field, `the queue cannot be changed while it is ${quote(field.value)}`, { help });
  },
});

const root = webhookRule({
  id: "volcano/root-queue-immutable",
  kind: Queue,
  effect: "refused",
  summary: "The amounts of the queue `root` cannot change.",
  *check(queue, context) {
    const old = queue.value?.metadata?.name === ROOT_QUEUE && storedQueue(queue, context);
    if (!old) return;
    const help = context.old ? undefined : "this assumes that `root` has none yet: pass it with `--existing`";
    for (const kind of AMOUNT_KINDS.filter((kind) => isChanged(queue, old, kind))) {
      yield forbidden(queue.get("spec").get(kind), `\`${kind}\` of the queue \`root\` cannot change`, { help });
    }
  },
});

const uncounted = defineRule({
  id: "volcano/queue-unknown-resource",
  kind: Queue,
  effect: "harms",
  summary: "Volcano ignores an amount of anything but a real resource.",
  *check(queue) {
    for (const [name, field] of allAmounts(queue)) {
      if (isCounted(name)) continue;
      const help =
        name.toLowerCase() === "gpu" ? "name its vendor, as in `nvidia.com/gpu`" : didYouMean(name, USUAL_RESOURCES);
      yield invalid(field, `Volcano does not count ${quote(name)}, so this amount has no effect`, { help });
    }
  },
});

export const specRules = [hasSpec, amounts, order, state, root, uncounted];
