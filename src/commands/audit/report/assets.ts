// The page's only style and script. Its content security policy names them by their hashes.

export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --ink: #1c2128; --muted: #59636e; --line: #d8dde3;
  --error: #b3261e; --error-tint: #fdeceb; --warning: #8a5a00; --warning-tint: #fff6df;
  --good: #1a7337; --good-tint: #e6f5ea; --used: #2f6fd0; --quota: #c9d8ef; --borrowed: #8a4fd0;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0f1318; --card: #181e25; --ink: #e6eaee; --muted: #9aa5b1; --line: #333c47;
    --error: #ff8a80; --error-tint: #3a1d1d; --warning: #f0be54; --warning-tint: #322a16;
    --good: #6fd08c; --good-tint: #16301f; --used: #5c9bf5; --quota: #2f4360; --borrowed: #b98cf2;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 1120px; margin: 0 auto; padding: 28px 24px 56px; overflow-wrap: anywhere; }
h1 { margin: 2px 0; font-size: 30px; line-height: 1.2; color: var(--tone); }
h3 { margin: 20px 0 8px; font-size: 15px; }
h2 { margin: 32px 0 8px; font-size: 19px; }
p { margin: 6px 0; }
code, td { font: 13px/1.5 ui-monospace, monospace; }
p code, summary code { padding: 1px 4px; border-radius: 4px; background: #8882; }
.muted { color: var(--muted); font-size: 13px; }
.error, .bad { --tone: var(--error); --tint: var(--error-tint); }
.warning, .doubtful { --tone: var(--warning); --tint: var(--warning-tint); }
.good { --tone: var(--good); --tint: var(--good-tint); }
.card, details { border: 1px solid var(--line); border-radius: 8px; background: var(--card); }

header { padding: 20px 24px; border-left: 6px solid var(--tone); border-radius: 8px; background: var(--tint); }
dl { display: grid; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); gap: 12px; margin: 12px 0 0; }
dl .card { padding: 10px 16px; }
dd { margin: 0; font-size: 24px; font-weight: 600; color: var(--tone, inherit); }

form { display: flex; flex-wrap: wrap; gap: 8px; align-items: center; margin-bottom: 12px; }
input, select { max-width: 100%; padding: 7px 10px; border: 1px solid var(--line); border-radius: 6px; background: var(--card); color: inherit; font: inherit; }
input { flex: 1 1 260px; }
details { margin-bottom: 8px; border-left: 4px solid var(--tone); }
summary { display: grid; grid-template-columns: 76px 1fr auto; gap: 2px 12px; padding: 10px 14px; cursor: pointer; }
summary .muted { grid-column: 2 / 4; }
.badge { align-self: start; border-radius: 10px; background: var(--tint); color: var(--tone); font-size: 12px; font-weight: 600; line-height: 22px; text-align: center; }
.count { font-weight: 600; white-space: nowrap; }
.count::after { content: " \\25B8"; color: var(--muted); }
[open] .count::after { content: " \\25BE"; }
details > div { padding: 0 14px 12px 102px; }
table { width: 100%; border-collapse: collapse; }
td { padding: 4px 16px 4px 0; border-top: 1px solid var(--line); vertical-align: top; }
td:first-child { width: 32%; }
@media (max-width: 640px) { details > div { padding-left: 14px; } summary { grid-template-columns: 76px 1fr; } .count { grid-column: 2; } summary .muted { grid-column: 2; } }

.tree .card { padding: 10px 14px; overflow-x: auto; }
svg { display: block; font-size: 13px; fill: var(--ink); }
text { dominant-baseline: central; }
.heading { font-weight: 600; fill: var(--muted); }
.branches { fill: none; stroke: var(--muted); stroke-opacity: 0.5; }
.band { fill: var(--tint, transparent); }
.dot { fill: var(--tone, var(--muted)); }
.implied .dot { fill: none; stroke: var(--muted); }
.remark { font-size: 11px; font-weight: 600; fill: var(--tone, var(--muted)); }
.flavor, .amount { font-size: 11px; fill: var(--muted); }
.used { fill: var(--used); background: var(--used); }
.quota { fill: var(--quota); background: var(--quota); }
.borrowed { fill: var(--borrowed); background: var(--borrowed); }
.key i { display: inline-block; width: 18px; height: 10px; margin: 0 6px 0 14px; border-radius: 2px; }
`;

export const SCRIPT = `
const form = document.querySelector("form");
const groups = [...document.querySelectorAll("details")];
function filter() {
  const { search, severity, rule, shown } = form.elements;
  const words = search.value.toLowerCase().split(/\\s+/).filter(Boolean);
  for (const group of groups) {
    const about = group.querySelector("summary").textContent.toLowerCase();
    const rows = [...group.querySelectorAll("tr")];
    for (const row of rows) {
      const text = about + " " + row.textContent.toLowerCase();
      row.hidden = !words.every((word) => text.includes(word));
    }
    const isChosen = [severity, rule].every(({ name, value }) => value === "" || value === group.dataset[name]);
    group.hidden = !isChosen || rows.every((row) => row.hidden);
    if (words.length > 0) group.open = true;
  }
  for (const part of document.querySelectorAll(".part")) part.hidden = !part.querySelector("details:not([hidden])");
  shown.value = groups.filter((group) => !group.hidden).length + " of " + groups.length + " shown";
}
form?.addEventListener("input", filter);
form?.addEventListener("submit", (event) => event.preventDefault());
if (form) filter();
`;
