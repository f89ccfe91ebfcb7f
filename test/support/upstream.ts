import { join } from "node:path";

/** The operators' own CRDs, which are not part of this repository. */
export const UPSTREAM = process.env.USHER_UPSTREAM ?? join(import.meta.dirname, "../../../shared/upstream");
