import { Argument, type Command } from "commander";
import type { Io } from "./io.ts";

/** Each script asks usher itself, so it never goes out of date. With no answer, the shell completes a path. */
const SCRIPTS = {
  bash: `_usher() { COMPREPLY=($(usher __complete -- "\${COMP_WORDS[@]:1:COMP_CWORD}")); }
complete -o default -F _usher usher
`,
  zsh: `_usher() {
  local -a found
  found=(\${(f)"$(usher __complete -- "\${(@)words[2,CURRENT]}")"})
  if (( \${#found} )); then compadd -a found; else _files; fi
}
compdef _usher usher
`,
  fish: `complete -c usher -a '(usher __complete -- (commandline -opc)[2..] (commandline -ct | string collect -a))'
`,
};

/** What may stand for the last word. */
function candidates(program: Command, words: readonly string[]): string[] {
  const typed = words.at(-1) ?? "";
  let command = program;
  for (const word of words.slice(0, -1)) command = command.commands.find((sub) => sub.name() === word) ?? command;
  const help = command.createHelp();
  const options = help.visibleOptions(command);
  const awaited = options.find(({ long, short, required }) => required && [long, short].includes(words.at(-2) ?? ""));
  let all: readonly string[];
  if (awaited) all = awaited.argChoices ?? [];
  else if (typed.startsWith("-")) all = options.flatMap(({ long }) => long ?? []);
  else all = command.registeredArguments[0]?.argChoices ?? help.visibleCommands(command).map((sub) => sub.name());
  return all.filter((word) => word.startsWith(typed));
}

export function addCompletionCommands(program: Command, io: Io): void {
  program
    .command("completion")
    .description("print a script that completes usher's commands and flags")
    .addArgument(new Argument("<shell>").choices(Object.keys(SCRIPTS)))
    .addHelpText("after", "\nExamples:\n  source <(usher completion bash)\n  usher completion fish | source")
    .action((shell: keyof typeof SCRIPTS) => io.write(SCRIPTS[shell]));
  program.command("__complete [words...]", { hidden: true }).action((words: string[]) =>
    io.write(
      candidates(program, words)
        .map((word) => `${word}\n`)
        .join(""),
    ),
  );
}
