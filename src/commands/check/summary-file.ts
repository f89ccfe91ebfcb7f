import { appendFileSync } from "node:fs";
import { FORMATS, type LoadFormat } from "../../report/formats.ts";
import { describeError, UsageError } from "../../util/errors.ts";

function append(file: string, text: string): void {
  try {
    appendFileSync(file, text);
  } catch (error) {
    throw new UsageError(`cannot write ${file}: ${describeError(error)}`);
  }
}

/** `--summary-file`: one run gives a CI job both its annotations and its summary. */
export function withSummaryFile(load: LoadFormat, file: string | undefined): LoadFormat {
  if (file === undefined) return load;
  return async () => {
    const [open, openMarkdown] = [await load(), await FORMATS.markdown()];
    append(file, "");
    return (options) => {
      const both = [open(options), openMarkdown({ ...options, write: (text) => append(file, text) })];
      return {
        add(result) {
          for (const reporter of both) reporter.add(result);
        },
        finish(summary) {
          for (const reporter of both) reporter.finish(summary);
        },
      };
    };
  };
}
