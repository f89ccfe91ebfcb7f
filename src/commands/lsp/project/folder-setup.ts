import { existsSync } from "node:fs";
import { join } from "node:path";
import { settle } from "../../../admission/settle.ts";
import { readConfig } from "../../../config/read.ts";
import { CONFIG_NAME } from "../../../config/schema.ts";
import { configSource, type Setup, type SetupFlags, setUp } from "../../../config/setup.ts";
import type { GatherRequest } from "../../../sources/gather.ts";
import { manifestIn, textFile } from "../../../sources/source.ts";
import { describeError } from "../../../util/errors.ts";
import { foldersHolding } from "../../../util/files.ts";
import { identify, resultOf } from "../../../workspace/results.ts";
import { type Marker, markersOf } from "../features/markers.ts";
import type { Editor } from "./editor.ts";

/** The nearest `usher.yaml`, from the folder upward. */
export function configFileOf(folder: string): string | undefined {
  return [folder, ...foldersHolding(folder)].map((one) => join(one, CONFIG_NAME)).find((file) => existsSync(file));
}

export const setupWithoutConfig = () => setUp({}, undefined);

/** Settings that cannot be read stop nothing: the defaults hold meanwhile. */
export async function setupFrom(config: string | undefined, editor: Editor): Promise<Setup> {
  const flags: SetupFlags = { config: config ?? false, configPacks: editor.settings.allowPacks };
  try {
    const setup = await setUp(flags, configSource(flags));
    if (setup.packsLeftOut.length > 0) {
      editor.warn(
        `the packs that ${config} names are not run; if you trust this folder, set \`allowPacks\` in the editor`,
      );
    }
    return setup;
  } catch (error) {
    editor.warn(`${config} is not in force: ${describeError(error)}`);
    return setupWithoutConfig();
  }
}

/** What is wrong in `usher.yaml`. Its rule ids can be checked only against the packs that were loaded for it. */
export function configMarkers(file: string, text: string, { faults }: Setup): Marker[] {
  const { document, findings } = faults?.text === text ? faults : readConfig(text);
  const manifest = manifestIn(textFile(file, text), document);
  const settled = settle([findings]);
  const markers = markersOf(manifest, settled.findings, resultOf(manifest, { identity: identify(), ...settled }));
  return markers.map((marker) => ({ ...marker, fixes: marker.fixes.filter(({ silences }) => !silences) }));
}

/** What `usher check FOLDER` would ask for. Nothing is downloaded for a build. */
export function requestFor(folder: string | undefined, setup: Setup, { log }: Editor): GatherRequest {
  const { packs, target, clusters, policy } = setup;
  return {
    paths: folder === undefined ? [] : [folder],
    packs,
    target,
    clusters,
    download: false,
    ignores: (file) => policy.ignores(file),
    readStdin: () => new Uint8Array(),
    note: log,
  };
}
