import { openTable } from "../../schema/table.ts";

export const kubernetesTable = openTable("kubernetes");

/** The release that the rules are recorded from, and that holds unless the user names another. */
export const DEFAULT_RELEASE = 34;

/** The releases that the table has. The newest is read from API types, and may lack a kind or a field. */
export const OLDEST_RELEASE = 30;
export const NEWEST_RELEASE = 37;
