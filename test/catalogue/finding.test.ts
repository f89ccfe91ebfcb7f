import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { addressesOf, templatesOf } from "../../src/catalogue/locations.ts";
import { checkText, folderWith, usher } from "../support/usher.ts";
import { website } from "../support/web.ts";
import { checkBy, faultsIn, rootOf, widget } from "./support.ts";

const HOST = "https://127.0.0.1";
const PATH = "/example.com/widget_v1.json";
const id = { group: "example.com", version: "v1", kind: "Widget" };
const ofText = rootOf({ type: "string" });
const ofLists = rootOf({ type: "array" });
const WIDGET = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\nspec: text\n";

describe("locations", () => {
  test.each([
    ["/{{.Group}}/{{ .ResourceKind }}_{{.ResourceAPIVersion}}.json", undefined, [PATH]],
    ["/{{.Kind}}-{{.GroupPrefix}}-{{.Version}}.json", undefined, ["/widget-example-v1.json"]],
    ["/{{.NormalizedKubernetesVersion}}/a{{.KindSuffix}}.json", 33, ["/v1.33.0/a-example-v1.json"]],
    ["/", undefined, [PATH, ...["-strict", ""].map((end) => `/master-standalone${end}/widget-example-v1.json`)]],
  ])("%s", (location, minor, paths) => {
    expect(addressesOf(id, templatesOf([HOST + location]), minor).map(({ pathname }) => pathname)).toEqual(paths);
  });

  test.each([{ group: ".." }, { group: "a@b" }, { kind: "../a" }, { kind: "a?b" }, { version: "v1/../.." }])(
    "nothing is looked up for %j",
    (part) => expect(addressesOf({ ...id, ...part }, templatesOf([HOST]), undefined)).toEqual([]),
  );

  test.each([
    [`${HOST}/{{.Name}}.json`, "cannot hold `{{.Name}}`"],
    [`${HOST}{{.Group}}/a.json`, "no variable in its host"],
    ["http://127.0.0.1/a", "https URL"],
    ["no-such-folder/{{.Kind}}.json", "no such file or folder"],
  ])("%s is refused", (location, message) => expect(() => templatesOf([location])).toThrow(message));

  test("the first that has the kind counts, and each file is asked for once", async () => {
    const { url, asked } = await website({ [`/b${PATH}`]: ofLists, [`/c${PATH}`]: ofText });
    const args = ["a", "b", "c"].map((name) => `--schema-location=${url}/${name}/{{.Group}}/{{.Kind}}_v1.json`);
    for (let run = 0; run < 2; run++) {
      expect(faultsIn(await checkText(`${WIDGET}---\n${WIDGET.replace("name: ", "name: other-")}`, { args }))).toEqual([
        "spec type",
        "spec type",
      ]);
    }
    expect(asked).toEqual([`/a${PATH}`, `/b${PATH}`]);
  });

  test("a kind that no catalogue has is skipped, and `default` adds none", async () => {
    const { url } = await website({});
    const { status, summary } = await checkText(WIDGET, {
      args: [`--schema-location=${url}`, "--schema-location=default"],
    });
    expect([status, summary.skipped]).toEqual([0, 1]);
  });

  test.each([
    [(response) => response.writeHead(500).end(), "500"],
    ["<html></html>", "not a JSON Schema"],
    [{ message: "moved" }, "not a JSON Schema"],
  ])("a failed download is named, and the rest is still judged", async (route, cause) => {
    const { url } = await website({ [PATH]: route });
    const input = `${WIDGET}---\n{apiVersion: v1, kind: Namespace, metadata: {name: a}}`;
    const { status, stderr, results } = await checkText(input, { args: ["--schema-location", url] });
    expect([status, ...results.map(({ verdict }) => verdict)]).toEqual([2, "skipped", "allowed"]);
    expect(stderr).toMatch(new RegExp(`cannot download ${url}${PATH}: .*${cause}`));
  });

  test("a table or a CRD wins, also where it denies", async () => {
    const { url, asked } = await website({ [PATH]: ofText });
    const version = { name: "v2", served: true, storage: true, schema: { openAPIV3Schema: ofText } };
    const names = { kind: "Widget", plural: "widgets" };
    const crd = {
      apiVersion: "apiextensions.k8s.io/v1",
      kind: "CustomResourceDefinition",
      metadata: { name: "widgets.example.com" },
      spec: { group: "example.com", scope: "Cluster", names, versions: [version] },
    };
    const objects = [crd, widget("a"), widget("a", { apiVersion: "apps/v1" })];
    const checked = await checkText(objects, { args: ["--schema-location", url] });
    expect(faultsIn(checked)).toEqual(["apiVersion api/unserved-version", "kind api/unknown-kind"]);
    expect(asked).toEqual([]);
  });

  test("a schema of another group's kind is passed by", async () => {
    const other = { properties: { apiVersion: { enum: ["example.org/v1"] } } };
    expect((await checkBy(other, WIDGET)).summary).toMatchObject({ skipped: 1, errors: 0 });
  });
});

describe("comments", () => {
  const comment = (address) => `# yaml-language-server: $schema=${address}\n`;
  const schemas = { "lists.json": JSON.stringify(ofLists), "gadget_v1.json": JSON.stringify(ofLists) };

  async function verdicts(text, args = ["--schema-comments"], files = {}) {
    const folder = folderWith({ ...schemas, ...files, "app/a.yaml": text });
    const config = "usher.yaml" in files ? ["--config", join(folder, "usher.yaml")] : [];
    const { stdout, status } = await usher(["check", join(folder, "app"), "-o", "json", ...config, ...args]);
    const { results } = JSON.parse(stdout);
    return { status, results, verdicts: results.map(({ verdict }) => verdict).join() };
  }
  const lists = comment("../lists.json");

  test.each([
    ["after the separator", `---\n${lists}${WIDGET}`, "denied"],
    ["before the separator", `${lists}\n---\n${WIDGET}`, "denied"],
    ["with CRLF and a mark", `\ufeff${lists}${WIDGET}`.replaceAll("\n", " \r\n"), "denied"],
    ["for its own document only", `${WIDGET}---\n${lists}${WIDGET}---\n${WIDGET}`, "skipped,denied,skipped"],
    ["with a fragment", `${comment("../lists.json#/properties/spec")}${WIDGET}`, "denied"],
    ["unless it says none", `${comment("none")}${WIDGET}`, "skipped"],
  ])("one counts %s", async (_, text, expected) => expect((await verdicts(text)).verdicts).toBe(expected));

  test("they are off by default, and usher.yaml has both settings", async () => {
    const files = {
      "usher.yaml": "version: 1\nschemaComments: true\nschemaLocations: [default, catalogue]\n",
      [`catalogue${PATH}`]: JSON.stringify(ofText),
    };
    expect((await verdicts(lists + WIDGET, [])).verdicts).toBe("skipped");
    expect((await verdicts(`${lists}${WIDGET}---\n${WIDGET}`, [], files)).verdicts).toBe("denied,allowed");
    expect((await verdicts(lists + WIDGET, ["--no-schema-comments"], files)).verdicts).toBe("allowed");
  });

  test("one that was copied from another kind is a warning at its line", async () => {
    const { results } = await verdicts(`---\n${comment("../gadget_v1.json")}${WIDGET}`);
    expect(results).toMatchObject([{ verdict: "skipped", findings: [{ rule: "schema/wrong-comment", line: 2 }] }]);
  });

  test("an address that is gone fails the run, and a built-in kind's is not asked for", async () => {
    const { url, asked } = await website({ "/lists.json": ofLists });
    const namespace = "{apiVersion: v1, kind: Namespace, metadata: {name: a}}\n";
    const documents = [
      ["lists", WIDGET],
      ["gone", WIDGET],
      ["namespace", namespace],
    ];
    const text = documents.map(([name, body]) => comment(`${url}/${name}.json`) + body).join("---\n");
    expect(await verdicts(text)).toMatchObject({ status: 2, verdicts: "denied,skipped,allowed" });
    expect(asked.sort()).toEqual(["/gone.json", "/lists.json"]);
  });
});
