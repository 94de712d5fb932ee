import { createHash } from 'node:crypto';
import type { Timings } from '../../domain/timings';
import type { KubeClient } from '../../lib/kube/client';
import { defineKind, groupOf, type Kind, type Verb } from '../../lib/kube/kinds';
import { Problem } from '../http/problem';
import { ReviewCache } from './review-cache';
import type { User } from './user';

const AccessReviews = defineKind<{ allowed: boolean }>(
  'authorization.k8s.io/v1',
  'SubjectAccessReview',
  'subjectaccessreviews',
);

/** The `namespace` of a permission that is cluster-wide, or on a cluster-scoped resource. */
export const ALL_NAMESPACES = '';

export interface Permission {
  verb: Verb;
  kind: Kind<unknown>;
  namespace: string;
  name?: string;
  subresource?: string;
}

/** Checks permissions with SubjectAccessReviews, and caches the results. */
export class Authorizer {
  private readonly reviews: ReviewCache<boolean>;
  private readonly userKeys = new WeakMap<User, string>();
  private readonly generations = new Map<string, number>();

  constructor(
    private readonly client: KubeClient,
    timings: Timings,
  ) {
    this.reviews = new ReviewCache(timings);
  }

  can(user: User, { verb, kind, namespace, name, subresource }: Permission): Promise<boolean> {
    const generation = (this.generations.get(namespace) ?? 0) + (this.generations.get(ALL_NAMESPACES) ?? 0);
    const reviewKey = JSON.stringify([
      verb,
      kind.apiVersion,
      kind.plural,
      subresource,
      namespace,
      name,
      generation,
    ]);
    return this.reviews.get(
      this.keyOf(user) + reviewKey,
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
      namespace === ALL_NAMESPACES,
    );
  }

  async require(user: User, permission: Permission): Promise<void> {
    if (!(await this.can(user, permission))) throw new Problem(403, denialMessage(user, permission));
  }

  /** Discards the cached reviews for a namespace. Call it when a binding there changes. */
  invalidate(namespace: string): void {
    this.generations.set(namespace, (this.generations.get(namespace) ?? 0) + 1);
  }

  private keyOf(user: User): string {
    let key = this.userKeys.get(user);
    if (!key)
      this.userKeys.set(user, (key = createHash('sha256').update(JSON.stringify(user)).digest('base64')));
    return key;
  }
}

const denialMessage = ({ username }: User, { verb, kind, namespace, subresource }: Permission) =>
  `${username} may not ${verb} ${kind.plural}${subresource ? `/${subresource}` : ''}${namespace && ` in “${namespace}”`}. Ask an admin for access.`;
