// Records the flags, exports, rule ids, routes and JSON fields that later releases must keep.
import { writeFileSync } from "node:fs";
import { publicSurface } from "./surface.ts";

writeFileSync("test/compatibility/released.json", `${JSON.stringify(await publicSurface(), null, 2)}\n`);
