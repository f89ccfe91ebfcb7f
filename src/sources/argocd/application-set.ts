import { type Path, valueAt } from "../../field/path.ts";
import { readQuietly } from "../../manifest/read.ts";
import { equal, isObject, type JsonObject } from "../../util/json.ts";
import type { Job } from "../build/job.ts";
import { identityOf, placesBy, uneditable, Written } from "../build/written.ts";
import { generate } from "./generators.ts";
import { dialectOf, merged } from "./parameters.ts";

const mapOf = ({ value }: Pick<Written, "value">) => (isObject(value) ? value : {});

/** The Applications of one generator. Their findings land on the template. */
export function applicationsOf(job: Job, set: Written, generator: Written): Written[] {
  const dialect = dialectOf(set.get("spec", "goTemplate").isTrue);
  const [template, patch] = [set.get("spec", "template"), set.get("spec", "templatePatch")];
  const overrides = generator.entries.map(([, settings]) => mapOf(settings.get("template")));
  const joined = overrides.reduce(merged, mapOf(template));
  return generate(generator, { job, dialect }).map((parameters) => {
    const [patched] = readQuietly(String(dialect.fill(patch.text, parameters)));
    const filled = merged(mapOf({ value: dialect.fill(joined, parameters) }), mapOf({ value: patched }));
    const metadata = { ...mapOf({ value: filled.metadata }), namespace: identityOf(set).namespace };
    const application: JsonObject = {
      ...filled,
      apiVersion: set.get("apiVersion").text,
      kind: "Application",
      metadata,
    };
    const isAsWritten = (path: Path) => equal(valueAt(application, path), valueAt(template.value, path));
    return new Written(
      application,
      placesBy((path, within) =>
        isAsWritten(path) ? template.locate(path, within) : uneditable(template.locate(path)),
      ),
    );
  });
}
