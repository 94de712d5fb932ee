/** A caller as Kubernetes knows them. The name is used exactly as given, never normalised. */
export interface User {
  username: string;
  groups: string[];
  uid?: string;
  extra?: Record<string, string[]>;
}
