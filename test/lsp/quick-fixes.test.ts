import { expect, test } from "vitest";
import { CURSOR, startEditor } from "../support/editor.ts";
import { BOAT_CRD, boat, clusterQueue, configMap, localQueue, plugin, pod, scheduler } from "./manifests.ts";

const FILES = { "crd.yaml": BOAT_CRD, "cq.yaml": clusterQueue("research") };

/** Each action on the line of the cursor, with the text that it makes. */
async function actionsOn(marked, { name = "a.yaml", only = undefined } = {}) {
  const editor = await startEditor(FILES);
  const { textDocument, position } = await editor.type(name, marked);
  const params = { textDocument, range: { start: position, end: position }, context: { diagnostics: [], only } };
  const actions = await editor.client.sendRequest("textDocument/codeAction", params);
  const made = actions.map(({ edit, ...action }) => ({
    ...action,
    text: editor.applied(name, edit.changes[textDocument.uri]),
  }));
  return { editor, made };
}

test.each([
  ["a certain correction", (word) => configMap(`data: {a: ${word}}`), "1.10", '"1.10"', true],
  [
    "one in Volcano's scheduler",
    (word) => plugin(`{name: binpack, arguments: {binpack.weight: ${word}}}`),
    '"2"',
    "2",
    true,
  ],
  ["a field", (word) => pod(`${word}: Never`), "imagePullPolcy", "imagePullPolicy"],
  ["a choice", (word) => pod(`imagePullPolicy: '${word}'`), "Nevr", "Never"],
  ["a choice that needs quotes", (word) => boat(`lights: ${word}`), "Of", '"Off"'],
  ["a kind", (word) => pod().replace("Pod", word), "Pood", "Pod"],
  ["a quantity", (word) => pod(`resources: {limits: {memory: ${word}}}`), "512mi", "512Mi"],
  ["a key of the user's", (word) => pod(`resources: {limits: {${word}: 1}}`), "memroy", "memory"],
  ["a queue in another file", localQueue, "reserch", "research"],
  ["a plugin", (word) => plugin(`name: ${word}`), "gangg", "gang"],
  ["an action", (word) => scheduler(`actions: enqueue, ${word}`), "alocate", "allocate"],
  [
    "a name in a CEL rule",
    (word) => BOAT_CRD.replace("required: [masts]", `x-kubernetes-validations: [{rule: self.${word} > 0}]`),
    "mats",
    "masts",
  ],
])("%s is mended", async (_, textWith, written, meant, isCertain = undefined) => {
  const { made } = await actionsOn(textWith(CURSOR + written));
  const [first] = made.filter(({ title }) => title.startsWith("Replace"));
  expect([first?.text, first?.kind, first?.isPreferred]).toEqual([textWith(meant), "quickfix", isCertain]);
});

test.each([
  ["a field", pod(`imagePullPolicy: ${CURSOR}Nevr`)],
  ["a file with CRLF", pod(`imagePullPolicy: ${CURSOR}Nevr`).replaceAll("\n", "\r\n")],
  ["a line that is silenced for another rule", pod(`# usher-ignore: a/b\n    imagePullPolicy: ${CURSOR}Nevr`)],
  ["Volcano's scheduler", plugin(`name: ${CURSOR}gangg`)],
])("a finding is silenced in %s", async (_, marked) => {
  const { editor, made } = await actionsOn(marked);
  const before = await editor.rules("a.yaml");
  const { text, diagnostics } = made.find(({ title }) => title.startsWith("Silence"));
  await editor.type("a.yaml", text);
  expect(await editor.rules("a.yaml")).toEqual(before.filter((rule) => rule !== diagnostics[0].code));
  expect(text.match(/usher-ignore/g)).toHaveLength(1);
});

test.each([
  [
    "JSON gets no comment",
    "a.json",
    `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "B!"}${CURSOR}}`,
    /Silence/,
  ],
  [
    "what an alias shares is not replaced",
    "a.yaml",
    pod(`imagePullPolicy: &a ${CURSOR}Nevr\n    args: [*a]`),
    /Replace/,
  ],
])("%s", async (_, name, marked, title) => {
  const { editor, made } = await actionsOn(marked, { name });
  expect(await editor.rules(name)).not.toEqual([]);
  expect(made.filter((action) => title.test(action.title))).toEqual([]);
});

test("fixing all does what --fix does", async () => {
  const { made } = await actionsOn(pod('Ports: [{containerport: "80"}]'), { only: ["source.fixAll"] });
  expect(made.map(({ text }) => text)).toEqual([pod("ports: [{containerPort: 80}]")]);
});
