// The set-up of docs/editor.md, in a real Neovim without a screen.
import { readFileSync, symlinkSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { clusterQueue, localQueue } from "../lsp/manifests.ts";
import { folderWith } from "../support/usher.ts";
import { execute } from "./cluster.ts";

const SET_UP = /```lua\n(.*?)```/s.exec(readFileSync("docs/editor.md", "utf8"))[1];

const SESSION = `
local seen = {}
local function await(what, holds) assert(vim.wait(50000, holds, 20), what) end
local function count() return #vim.diagnostic.get(0) end
local function ask(method)
  local _, answer = next(vim.lsp.buf_request_sync(0, method, vim.lsp.util.make_position_params(0, "utf-16"), 50000))
  return answer.result
end

vim.cmd.edit("team.yaml")
await("a finding", function() return count() > 0 end)
local found = vim.diagnostic.get(0)[1]
seen.finding = { line = found.lnum + 1, source = found.source, message = found.message }

vim.api.nvim_win_set_cursor(0, { 6, 18 })
vim.lsp.buf.code_action({ filter = function(action) return action.title:find("^Replace") end, apply = true })
await("the quick fix", function() return count() == 0 end)
seen.line = vim.api.nvim_get_current_line()
seen.hover = ask("textDocument/hover").contents.value
seen.definition = vim.fs.basename(ask("textDocument/definition")[1].uri)

vim.api.nvim_buf_set_lines(0, 6, 6, false, { "  stopP" })
vim.api.nvim_win_set_cursor(0, { 7, 6 })
seen.completions = vim.tbl_map(function(item) return item.label end, ask("textDocument/completion"))
io.stdout:write(vim.json.encode(seen))
`;

test("Neovim shows a finding, mends it, and gets a hover, a definition and completions", async () => {
  const tools = folderWith({ "init.lua": SET_UP, "session.lua": SESSION });
  symlinkSync(resolve("bin/usher.js"), join(tools, "usher"));
  const repository = folderWith({
    ".git/HEAD": "",
    "queue.yaml": clusterQueue("research"),
    "team.yaml": localQueue("reserch"),
  });
  const environment = ["STATE", "CACHE", "DATA", "CONFIG"].map((what) => `XDG_${what}_HOME=${tools}`);
  const { stdout, stderr, status } = await execute("env", [
    ...["-C", repository, `PATH=${tools}${delimiter}${process.env.PATH}`, ...environment],
    ...["nvim", "--headless", "-u", join(tools, "init.lua"), "-l", join(tools, "session.lua")],
  ]);
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout)).toEqual({
    finding: { line: 6, source: "usher", message: expect.stringContaining("did you mean `research`?") },
    line: "  clusterQueue: research",
    hover: expect.stringContaining("clusterQueue: string"),
    definition: "queue.yaml",
    completions: expect.arrayContaining(["stopPolicy"]),
  });
});
