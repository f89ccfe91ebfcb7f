export interface Workbench {
  /** A file of the folder that holds other projects' schemas. Without it, this says that `work` is left out. */
  fromShared(path: string, work: string): string | undefined;
  /** An empty folder, removed afterwards. */
  readonly scratch: string;
  /** A cluster on loopback that has the corpus' CRDs, for the comparison with a server dry run. */
  readonly kubeconfig: string | undefined;
}
