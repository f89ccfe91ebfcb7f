import { join } from "node:path";
import { type Path, valueAt } from "../../field/path.ts";
import { readQuietly } from "../../manifest/read.ts";
import { equal, isObject, type Json, type JsonObject, own, scalarText } from "../../util/json.ts";
import type { Job } from "../build/job.ts";
import { descendantsOf, identityOf, placesBy, uneditable, Written } from "../build/written.ts";
import { generate } from "./generators.ts";
import { dialectOf, merged } from "./parameters.ts";
import { misspeltFolders, misspeltParameters } from "./slips.ts";

const mapOf = (value: Json | undefined) => (isObject(value) ? value : {});

/** Where the last parameter that a template uses was written, if that is an element of a list or a file. */
function parameterIn(template: string, parameters: JsonObject, sources: readonly Written[]): Written | undefined {
  const names = Array.from(template.matchAll(/\{\{-? *\.?([\w.]+)/g), ([, name = ""]) => name);
  const written = sources.flatMap(descendantsOf);
  const found = names.flatMap((name) => {
    const value = own(parameters, name) ?? valueAt(parameters, name.split("."));
    return (
      written.find(
        (one) => `.${one.path.join(".")}`.endsWith(`.${name}`) && scalarText(one.value) === scalarText(value),
      ) ?? []
    );
  });
  return found.at(-1);
}

/**
 * The Applications of one generator. Their findings land on the template, or on the parameter that it took.
 * What looks misspelt is added to the job's warnings.
 */
export function applicationsOf(job: Job, set: Written, generator: Written): Written[] {
  const { repository } = job.builder;
  const dialect = dialectOf(set.get("spec", "goTemplate").isTrue);
  const [template, patch] = [set.get("spec", "template"), set.get("spec", "templatePatch")];
  const overrides = generator.entries.map(([, settings]) => mapOf(settings.get("template").value));
  const joined = overrides.reduce(merged, mapOf(template.value));
  const sources = [generator];
  const generated = generate(generator, { job, dialect, sources }).map((parameters) => {
    const [patched] = readQuietly(String(dialect.fill(patch.text, parameters)));
    const filled = merged(mapOf(dialect.fill(joined, parameters)), mapOf(patched));
    const metadata = { ...mapOf(filled.metadata), namespace: identityOf(set).namespace };
    return {
      parameters,
      application: { ...filled, apiVersion: set.get("apiVersion").text, kind: "Application", metadata },
    };
  });
  const given = generated.map(({ parameters }) => parameters);
  job.warnings.push(
    ...(given.length > 0 ? misspeltParameters(template, given, dialect) : misspeltFolders(generator, repository)),
  );
  // If no parameters lead to a path that exists, it is the template that is wrong.
  const isThere = (path: Json | undefined) => repository.typeOf(join(repository.top, scalarText(path))) !== undefined;
  const isEverThere = (at: Path) => generated.some(({ application }) => isThere(valueAt(application, at)));

  return generated.map(({ parameters, application }) => {
    const places = placesBy((path, within) => {
      const field = template.get(...path);
      if (equal(valueAt(application, path), field.value)) return field.locate([], within);
      const isParameter = /^\{\{[^{}]*\}\}$/.test(field.text) || (path.at(-1) === "path" && isEverThere(path));
      return uneditable(((isParameter && parameterIn(field.text, parameters, sources)) || field).locate());
    });
    return new Written(application, places);
  });
}
