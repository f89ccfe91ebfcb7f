/** For one run of kustomize, helm or git. */
export const MAX_TOOL_SECONDS = 120;
export const MAX_TOOL_OUTPUT_MIB = 128;
/** Kustomizations that include each other, or charts that depend on each other. */
export const MAX_INCLUDE_DEPTH = 100;
/** Kustomize builds a base anew for each way that leads to it, so diamonds multiply. */
export const MAX_INCLUSIONS = 10_000;
/** Of one cluster, and of one ApplicationSet. */
export const MAX_ROOTS = 10_000;
/** Roots that produce roots. */
export const MAX_ROOT_DEPTH = 20;
