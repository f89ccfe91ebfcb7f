import { shownPath } from "../net/address.ts";
import { Downloader } from "../net/downloader.ts";
import { describeError, UsageError } from "../util/errors.ts";
import type { Input } from "./input.ts";

function withCrds(text: string): string {
  if (/^\s*</.test(text)) throw new Error("it is a web page; give the address of the raw file");
  if (!text.includes("CustomResourceDefinition")) throw new Error("it holds no CRD");
  return text;
}

/** The file that `--crds` names by its address. */
export async function downloadCrds(address: string, note: (text: string) => void): Promise<Input> {
  const file = shownPath(address);
  if (!URL.canParse(address)) throw new UsageError(`${file} is not a URL`);
  try {
    const text = await new Downloader(note).get(new URL(address), withCrds);
    if (text === undefined) throw new Error("the server has no such file");
    return { file, named: true, text: () => text };
  } catch (error) {
    throw new UsageError(`cannot download ${file}: ${describeError(error)}`);
  }
}
