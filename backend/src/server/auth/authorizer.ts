import { createHash } from 'node:crypto';
import { Problem } from '../http/problem';
import type { KubeClient } from '../../lib/kube/client';
import { defineKind, groupOf, type Kind } from '../../lib/kube/kinds';
import { Answers } from './review-cache';
import type { User } from './user';

const AccessReviews = defineKind<{ allowed: boolean }>(
  'authorization.k8s.io/v1',
  'SubjectAccessReview',
  'subjectaccessreviews',
);

export type Verb = 'get' | 'list' | 'watch' | 'create' | 'update' | 'patch' | 'delete' | 'bind';

/** The namespace of a right that holds in all of them, or on something that has none. */
export const EVERYWHERE = '';

export interface Permission {
  verb: Verb;
  kind: Kind<unknown>;
  namespace: string;
  name?: string;
  subresource?: string;
}

/** Kubernetes RBAC decides. */
export class Authorizer {
  private readonly answers = new Answers<boolean>();
  private readonly userKeys = new WeakMap<User, string>();
  private readonly editions = new Map<string, number>();

  constructor(private readonly client: KubeClient) {}

  can(user: User, { verb, kind, namespace, name, subresource }: Permission): Promise<boolean> {
    const edition = (this.editions.get(namespace) ?? 0) + (this.editions.get(EVERYWHERE) ?? 0);
    const question = JSON.stringify([
      verb,
      kind.apiVersion,
      kind.plural,
      subresource,
      namespace,
      name,
      edition,
    ]);
    return this.answers.get(
      this.keyOf(user) + question,
      async () => {
        const { username, groups, uid, extra } = user;
        const resourceAttributes = {
          verb,
          group: groupOf(kind),
          resource: kind.plural,
          subresource,
          namespace,
          name,
        };
        return (
          await this.client.review(AccessReviews, { user: username, groups, uid, extra, resourceAttributes })
        ).allowed;
      },
      namespace === EVERYWHERE,
    );
  }

  async require(user: User, permission: Permission): Promise<void> {
    if (!(await this.can(user, permission))) throw new Problem(403, refusalOf(user, permission));
  }

  /** Sets aside what was answered for a namespace, because its roles have changed. */
  forget(namespace: string): void {
    this.editions.set(namespace, (this.editions.get(namespace) ?? 0) + 1);
  }

  private keyOf(user: User): string {
    let key = this.userKeys.get(user);
    if (!key)
      this.userKeys.set(user, (key = createHash('sha256').update(JSON.stringify(user)).digest('base64')));
    return key;
  }
}

const refusalOf = ({ username }: User, { verb, kind, namespace, subresource }: Permission) =>
  `${username} may not ${verb} ${kind.plural}${subresource ? `/${subresource}` : ''}${namespace && ` in “${namespace}”`}. Ask an admin for access.`;
