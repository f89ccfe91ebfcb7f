// The annotation that asks for slices within slices: a JSON list of `{topology, size}`, widest first.
import { Field } from "../../../field/field.ts";
import { parseIntegerJson } from "../../../field/go-json.ts";
import { checkName, qualifiedNameFault } from "../../../field/names.ts";
import { invalid, type Problem } from "../../../field/problem.ts";
import { fitsIn } from "../../../field/strconv.ts";
import { isObject } from "../../../util/json.ts";
import { positive, unique } from "../../kubernetes/checks.ts";

interface Layer {
  readonly topology: string;
  readonly size: number;
}

const MAX_LAYERS = 3;
const EXAMPLE = { help: 'write it as `[{"topology": "example.com/rack", "size": 8}]`' };

/** As Go decodes it: keys in any letter case, unknown ones ignored, and a zero for what is absent or null. */
function toLayer(item: unknown): Layer | undefined {
  if (item !== null && !isObject(item)) return undefined;
  const fields = new Map(Object.entries(item ?? {}).map(([key, value]) => [key.toLowerCase(), value]));
  const [topology, size] = [fields.get("topology") ?? "", fields.get("size") ?? 0];
  if (typeof topology !== "string" || typeof size !== "number") return undefined;
  return Number.isInteger(size) && fitsIn(32, size) ? { topology, size } : undefined;
}

function parseLayers(text: string): Layer[] | undefined {
  const items = parseIntegerJson(text);
  const layers = Array.isArray(items) ? items.map(toLayer) : undefined;
  return layers?.every((layer) => layer !== undefined) ? layers : undefined;
}

export function* checkLayers(annotation: Field<string>, podCount: number): Iterable<Problem> {
  const parsed = parseLayers(annotation.value ?? "");
  if (!parsed)
    return yield invalid(annotation, "the slice layers must be a JSON list of topologies and sizes", EXAMPLE);
  if (parsed.length === 0 || parsed.length > MAX_LAYERS) {
    return yield invalid(annotation, `there must be 1 to ${MAX_LAYERS} slice layers, but there are ${parsed.length}`);
  }
  const layers = new Field(parsed, annotation.parent, annotation.step).items();
  for (const [index, layer] of layers.entries()) {
    yield* checkName(layer.get("topology"), qualifiedNameFault);
    yield* positive(layer.get("size"));
    const [size = 0, outer] = [layer.value?.size, parsed[index - 1]?.size];
    if (outer === undefined && size > podCount) {
      yield invalid(annotation, `the first layer has slices of ${size} pods, but the pod set has only ${podCount}`);
    } else if (outer !== undefined && size > 0 && outer % size !== 0) {
      yield invalid(layer.get("size"), `slices of ${size} pods do not divide the layer before, which has ${outer}`);
    }
  }
  yield* unique(
    layers.map((layer) => layer.get("topology")),
    "topology",
  );
}
