import type { Quantity } from "../../../field/quantity.ts";
import { plural } from "../../../report/terminal.ts";
import { html, type Markup } from "./markup.ts";
import { chooseRows, type Row, rowsOf, type SeverityOf, type Tree } from "./quota-tree.ts";

const MAX_ROWS = 300;
const MAX_COLUMNS = 8;
const MAX_INDENT_DEPTH = 10;

const [MIN_WIDTH, NAMES_WIDTH, COLUMN_WIDTH, BAR_WIDTH] = [1040, 320, 180, 72];
const [ROW_HEIGHT, INDENT, CHARACTER_WIDTH] = [28, 20, 7.6];

interface Column {
  readonly resource: string;
  readonly x: number;
  /** The amount that a full bar stands for. */
  readonly largest: number;
}

const xOf = ({ depth }: Row) => 14 + Math.min(depth, MAX_INDENT_DEPTH) * INDENT;
const yOf = (index: number) => (index + 2) * ROW_HEIGHT;
const widthOf = (columns: readonly Column[]) => Math.max(MIN_WIDTH, NAMES_WIDTH + columns.length * COLUMN_WIDTH);
const isDevice = (resource: string) => Number(resource.includes("/"));
const cut = (text: string, length: number) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);
const sizeOf = (amount: Quantity | undefined) => Math.min(Math.max(amount?.toNumber() ?? 0, 0), Number.MAX_VALUE);

/** Devices first, since they are what is scarce; then what most nodes have a quota of. */
function columnsOf(rows: readonly Row[]): { columns: Column[]; others: number } {
  const counts = new Map<string, number>();
  for (const { quota } of rows)
    for (const resource of quota.keys()) counts.set(resource, (counts.get(resource) ?? 0) + 1);
  const ranked = [...counts]
    .sort(([a, m], [b, n]) => isDevice(b) - isDevice(a) || n - m || (a < b ? -1 : 1))
    .slice(0, MAX_COLUMNS);
  const columns = ranked.map(([resource], index) => ({
    resource,
    x: NAMES_WIDTH + index * COLUMN_WIDTH,
    largest: Math.max(...rows.flatMap(({ quota, used }) => [sizeOf(quota.get(resource)), sizeOf(used.get(resource))])),
  }));
  return { columns, others: counts.size - columns.length };
}

function bar(row: Row, { resource, x, largest }: Column, y: number): Markup | undefined {
  const [quota, used] = [row.quota.get(resource), row.used.get(resource)];
  if (!quota && !used) return undefined;
  const rectangle = (style: string, size: number) =>
    size > 0 &&
    html`<rect class="${style}" x="${x}" y="${y - 6}" width="${Math.max(2, (size / largest) * BAR_WIDTH).toFixed(1)}" height="12" rx="2"/>`;
  const [owned, taken] = [sizeOf(quota), sizeOf(used)];
  const label = [used, quota].filter(Boolean).join(" of ") + (quota ? "" : " used");
  return html`${rectangle("quota", owned)}${quota && taken > owned && rectangle("borrowed", taken)}
${rectangle("used", quota ? Math.min(owned, taken) : taken)}
<text class="amount" x="${x + BAR_WIDTH + 8}" y="${y}">${cut(label, 17)}<title>${resource}: ${label}</title></text>`;
}

function node(row: Row, y: number, columns: readonly Column[], { parentKind }: Tree): Markup {
  const x = xOf(row);
  const remarks = [row.severity, row.isInCycle && "in a cycle", row.isImplied && "implicit"].filter(Boolean).join(", ");
  const room = Math.floor((NAMES_WIDTH - x - 24) / CHARACTER_WIDTH) - Math.ceil(remarks.length * 0.85);
  const style = ["node", row.severity ?? (row.isInCycle && "warning"), row.isImplied && "implied"]
    .filter(Boolean)
    .join(" ");
  return html`<g class="${style}" data-name="${row.name}">
<rect class="band" x="0" y="${y - ROW_HEIGHT / 2 + 1}" width="${widthOf(columns)}" height="${ROW_HEIGHT - 2}" rx="4"/>
<rect class="dot" x="${x - 5}" y="${y - 5}" width="10" height="10" rx="${row.kind === parentKind ? 2 : 5}"/>
<text x="${x + 12}" y="${y}">${cut(row.name, Math.max(room, 8))}<tspan class="remark" dx="8">${remarks}</tspan><title>${row.kind} ${row.name}</title></text>
${columns.map((column) => bar(row, column, y))}</g>`;
}

function heading({ resource, x }: Column): Markup {
  const [name = "", flavor = ""] = resource.split(" ");
  return html`<text class="heading" x="${x}" y="10">${cut(name, 22)}<title>${resource}</title></text>
<text class="flavor" x="${x}" y="27">${cut(flavor, 26)}</text>`;
}

function branches(rows: readonly Row[]): string {
  const indexes = new Map(rows.map((row, index) => [row, index]));
  const branchTo = (row: Row, index: number) => {
    const from = row.above && indexes.get(row.above);
    return row.above && from !== undefined ? `M${xOf(row.above)} ${yOf(from) + 6}V${yOf(index)}H${xOf(row) - 6}` : "";
  };
  return rows.map(branchTo).join("");
}

/** One row for each node: its place in the tree, its faults, and a bar for each of the commonest resources. */
export function picture(tree: Tree, severityOf: SeverityOf): Markup {
  const all = rowsOf(tree, severityOf);
  const rows = chooseRows(all, MAX_ROWS);
  const { columns, others } = columnsOf(rows);
  const notes = [
    tree.legend,
    all.length > rows.length && ` ${rows.length} of ${all.length} nodes are drawn, the faulty ones first.`,
    others > 0 && ` Not drawn: ${plural(others, "rarer quota")}.`,
  ];
  return html`<section class="tree"><h2>${tree.title}</h2><p class="muted">${notes}</p><div class="card">
<svg width="${widthOf(columns)}" height="${yOf(rows.length) - ROW_HEIGHT / 2}" role="img" aria-label="${tree.title}">
${columns.map(heading)}
${rows.map((row, index) => node(row, yOf(index), columns, tree))}
<path class="branches" d="${branches(rows)}"/></svg></div>
<p class="key muted"><i class="used"></i>in use <i class="quota"></i>free <i class="borrowed"></i>beyond the quota</p></section>`;
}
