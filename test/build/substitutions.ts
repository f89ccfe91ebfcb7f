// The end-to-end tests give these to `flux envsubst` too.
export const VARIABLES: Record<string, string> = { A: "shop.example.com", UP: "ABC", EMPTY: "", PATHS: "a/b/c.tar.gz" };

export const SUBSTITUTIONS = [
  ["@{A}", "shop.example.com"],
  ["$A @{NONE}.", "$A ."],
  ["$@{A} $$ $(A)", "@{A} $ $(A)"],
  ["@{NONE:=2} @{NONE=2} @{EMPTY:-2} @{UP:-2}", "2 2 2 ABC"],
  ["@{UP:+x} @{NONE:+x} @{NONE:?x}", "ABC x x"],
  ["@{NONE:-a-@{UP}-b} @{NONE:-}.", "a-ABC-b ."],
  ["@{#A}", "16"],
  ["@{A^} @{A^^} @{UP,} @{UP,,}", "Shop.example.com SHOP.EXAMPLE.COM aBC abc"],
  ["@{A:5} @{A:0:4} @{A:13:9} @{A:x}", "example.com shop com shop.example.com"],
  ["@{A#*.} @{A##*.} @{A%.*} @{A%%.*}", "example.com com shop.example shop"],
  ["@{PATHS##*/} @{A#s??p} @{A#[r-t]}", "c.tar.gz .example.com hop.example.com"],
  ["@{A/./-} @{A//./-} @{A//./}", "shop-example.com shop-example-com shopexamplecom"],
  ["@{A/#shop/www} @{A/%com/org} @{A/#com/org}", "www.example.com shop.example.org shop.example.com"],
  ["@{PATHS//\\//-} @{A/shop/@{UP}}", "a-b-c.tar.gz ABC.example.com"],
].map((row) => row.map((text) => text.replaceAll("@", "$")));
