import { Problem } from '../http/problem';
import type { Prefixes } from './sign-in-options';

/** A caller as Kubernetes knows them. The name is used exactly as given, never normalised. */
export interface User {
  username: string;
  groups: string[];
  uid?: string;
  extra?: Record<string, string[]>;
}

const isReserved = (name: string) => name.startsWith('system:');

/** A user named by an identity provider or a proxy. Neither may claim a `system:` user or group. */
export function externalUser(name: string, groups: string[], prefixes: Prefixes): User {
  const username = prefixes.username + name;
  if (isReserved(username)) throw new Problem(403, 'Names that start with “system:” belong to Kubernetes.');
  const own = groups.filter(Boolean).map((group) => prefixes.groups + group);
  return { username, groups: [...own.filter((group) => !isReserved(group)), 'system:authenticated'] };
}
