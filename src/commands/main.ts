import { basename } from "node:path";
import { EXIT } from "../report/summary.ts";
import { describeError } from "../util/errors.ts";
import { processIo } from "./io.ts";
import { run } from "./program.ts";

const io = processIo();
// kubectl runs a plugin by the name of its link.
const name = basename(process.argv[1] ?? "") === "kubectl-usher" ? "kubectl usher" : "usher";
run(process.argv.slice(2), io, name)
  .then((status) => {
    io.flush();
    process.exitCode = status;
  })
  .catch((error) => {
    io.note(describeError(error));
    process.exitCode = EXIT.trouble;
  });
