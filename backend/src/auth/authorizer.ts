import { LRUCache } from 'lru-cache';
import { Problem } from '../http/problem';
import type { KubeClient } from '../kube/client';
import { defineKind, groupOf, type Kind } from '../kube/kinds';
import type { User } from './user';

const AccessReviews = defineKind<{ allowed: boolean }>(
  'authorization.k8s.io/v1',
  'SubjectAccessReview',
  'subjectaccessreviews',
);

export type Verb = 'get' | 'list' | 'watch' | 'create' | 'update' | 'patch' | 'delete';

export interface Permission {
  verb: Verb;
  kind: Kind<unknown>;
  namespace: string;
  name?: string;
  subresource?: string;
}

const ALLOWED_MS = 8000;
/** Shorter, so that a newly granted role works almost at once. */
const DENIED_MS = 2000;

/** Kubernetes RBAC decides. Answers are remembered briefly, and equal questions in flight are asked once. */
export class Authorizer {
  private readonly answers: LRUCache<string, boolean, object>;

  constructor(client: KubeClient) {
    this.answers = new LRUCache({
      max: 100_000,
      ttl: ALLOWED_MS,
      ignoreFetchAbort: true,
      fetchMethod: async (_key, _previous, { context, options }) => {
        const { allowed } = await client.review(AccessReviews, context);
        if (!allowed) options.ttl = DENIED_MS;
        return allowed;
      },
    });
  }

  can(
    { username, groups, uid, extra }: User,
    { verb, kind, namespace, name, subresource }: Permission,
  ): Promise<boolean> {
    const resourceAttributes = {
      verb,
      group: groupOf(kind),
      resource: kind.plural,
      subresource,
      namespace,
      name,
    };
    const spec = { user: username, groups, uid, extra, resourceAttributes };
    return this.answers.forceFetch(JSON.stringify(spec), { context: spec });
  }

  async require(user: User, permission: Permission): Promise<void> {
    if (await this.can(user, permission)) return;
    const { verb, kind, namespace, subresource } = permission;
    throw new Problem(
      403,
      `${user.username} may not ${verb} ${kind.plural}${subresource ? `/${subresource}` : ''} in “${namespace}”. Ask an admin for access.`,
    );
  }
}
