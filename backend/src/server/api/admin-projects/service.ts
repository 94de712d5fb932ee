import { setTimeout } from 'node:timers/promises';
import type {
  AdminProject,
  Adoption,
  AdoptProject,
  CreateProject,
  EditProject,
} from '@slipway/shared/api/projects';
import { deriveName } from '@slipway/shared/names';
import { KEYS } from '../../../domain/keys/keys';
import {
  displayNameOf,
  metadataPatchOf,
  originOf,
  podSecurityOf,
  undoPatchOf,
} from '../../../domain/projects/namespace';
import { mayBeProject, SERVER_BINDING } from '../../../domain/projects/projects';
import type { Timings } from '../../../domain/timings';
import type { KubeClient } from '../../../lib/kube/client';
import { ClusterRoles, Namespaces, Quotas, RoleBindings, Roles } from '../../../lib/kube/kinds';
import type { KubeObject, Quota } from '../../../lib/kube/objects';
import type { Store } from '../../../lib/kube/store';
import { hasStatus, ignoreStatus } from '../../../lib/kube/transport';
import { update } from '../../../lib/kube/update';
import type { Authorizer } from '../../auth/authorizer';
import type { BindingIndex } from '../../auth/binding-index';
import type { User } from '../../auth/user';
import { Problem } from '../../http/problem';
import { assembleBinding, type MemberService } from '../members/service';
import { findBypassers } from './bypass';
import { ProjectPermissions } from './permissions';
import { assembleQuota, describeQuota, QUOTA_NAME, replaceAmounts } from './quota';

interface Dependencies {
  client: KubeClient;
  authorizer: Authorizer;
  bindings: BindingIndex;
  members: MemberService;
  projects: Store<KubeObject>;
  quotas: Store<Quota>;
  namespace: string;
  timings: Timings;
}

/** Creates, adopts, edits and releases projects. */
export class ProjectAdminService {
  private readonly permissions: ProjectPermissions;

  constructor(private readonly dependencies: Dependencies) {
    this.permissions = new ProjectPermissions(
      dependencies.client,
      dependencies.authorizer,
      dependencies.quotas,
    );
  }

  list(user: User): Promise<AdminProject[]> {
    return Promise.all(this.dependencies.projects.all().map((project) => this.describe(user, project)));
  }

  async create(user: User, request: CreateProject): Promise<AdminProject> {
    const { client, projects } = this.dependencies;
    const name =
      request.name ?? deriveName(request.displayName, 'project', (taken) => projects.has({ name: taken }));
    await this.permissions.requireCreate(user, name, request);
    const quota = this.checkRequest(name, request);
    const existing = await client.get(Namespaces, { name });
    if (existing && !existing.metadata.annotations?.[KEYS.unfinishedProject])
      throw Problem.inField(
        409,
        'name',
        `A namespace “${name}” exists already. Adopt it, or choose another name.`,
      );
    return this.provision(
      user,
      existing ??
        (await client.create(Namespaces, {
          metadata: { name, annotations: { [KEYS.unfinishedProject]: 'true' } },
        })),
      { podSecurity: 'restricted', ...request },
      quota,
    );
  }

  async preview(user: User, name: string): Promise<Adoption> {
    const { client, bindings, namespace: own } = this.dependencies;
    await this.permissions.requirePreview(user, name);
    this.assertNotReserved(name);
    const [namespace, roles, clusterRoles] = await Promise.all([
      this.find(name),
      client.list(Roles, name),
      client.list(ClusterRoles),
    ]);
    return {
      name,
      displayName: displayNameOf(namespace),
      origin: originOf(namespace),
      podSecurity: podSecurityOf(namespace),
      bypassers: findBypassers(
        [...bindings.inNamespace(name), ...bindings.clusterWide.all()],
        [...roles.items, ...clusterRoles.items],
        own,
      ),
    };
  }

  async adopt(user: User, name: string, request: AdoptProject): Promise<AdminProject> {
    await this.permissions.requireAdopt(user, name, request);
    const quota = this.checkRequest(name, request);
    if (this.dependencies.projects.has({ name })) throw new Problem(409, `“${name}” is a project already.`);
    return this.provision(user, await this.find(name), request, quota);
  }

  async edit(user: User, name: string, request: EditProject): Promise<AdminProject> {
    const { client, projects } = this.dependencies;
    await this.permissions.requireEdit(user, name, request);
    const quota = this.checkRequest(name, request);
    const project = this.project(name);
    const patch = { metadata: metadataPatchOf(request) };
    await client.patch(Namespaces, project.metadata, patch, { dryRun: true });
    if (quota) await this.writeQuota(quota);
    await projects.waitForCache(await client.patch(Namespaces, project.metadata, patch));
    return this.describe(user, this.project(name));
  }

  /** Removes only the project label. The namespace, its workloads and its volumes stay as they are. */
  async release(user: User, name: string): Promise<void> {
    const { client, projects } = this.dependencies;
    await this.permissions.requireRelease(user, name);
    const project = this.project(name);
    await client.patch(Namespaces, project.metadata, { metadata: { labels: { [KEYS.projectLabel]: null } } });
    await projects.waitForDeletion(project);
  }

  /** Call this before the first write. Returns the quota that the request asks for. */
  private checkRequest(name: string, { quota }: EditProject): Quota | undefined {
    const wanted = quota && assembleQuota(name, quota);
    this.assertNotReserved(name);
    return wanted;
  }

  private assertNotReserved(name: string): void {
    if (!mayBeProject(name, this.dependencies.namespace))
      throw Problem.inField(
        422,
        'name',
        `“${name}” belongs to the cluster or to Slipway, and can never be a project.`,
      );
  }

  private async provision(
    user: User,
    namespace: KubeObject,
    request: AdoptProject,
    quota: Quota | undefined,
  ): Promise<AdminProject> {
    const { client, projects, bindings } = this.dependencies;
    const { name } = namespace.metadata;
    const patch = metadataPatchOf(request);
    patch.labels[KEYS.projectLabel] = 'true';
    patch.annotations[KEYS.unfinishedProject] = null;
    const undo: (() => Promise<unknown>)[] = [];
    try {
      await projects.waitForCache(await client.patch(Namespaces, { name }, { metadata: patch }));
      undo.push(() => client.patch(Namespaces, { name }, { metadata: undoPatchOf(namespace, patch) }));
      await this.waitForServerBinding(name);
      for (const grant of request.members) {
        const binding = await client
          .create(RoleBindings, assembleBinding(name, grant))
          .catch(ignoreStatus(409));
        if (binding) undo.push(() => client.delete(RoleBindings, binding));
        if (binding) await bindings.store.waitForCache(binding);
      }
      if (quota) await this.writeQuota(quota);
    } catch (error) {
      for (const step of undo.reverse()) await step();
      throw error;
    }
    return this.describe(user, this.project(name));
  }

  /** The server can write in a project only once the controller has created its RoleBinding there. */
  private async waitForServerBinding(namespace: string): Promise<void> {
    const { client } = this.dependencies;
    for (
      const deadline = Date.now() + this.dependencies.timings.projectBindingWaitMs;
      Date.now() < deadline;
      await setTimeout(100)
    ) {
      try {
        if (await client.get(RoleBindings, { namespace, name: SERVER_BINDING })) return;
      } catch (error) {
        if (!hasStatus(error, 403)) throw error;
      }
    }
    throw new Problem(
      503,
      `Slipway’s controller did not set up “${namespace}” in time, so it is not a project. Check that the controller is running, and try again.`,
    );
  }

  private async writeQuota(wanted: Quota): Promise<void> {
    const { client, quotas } = this.dependencies;
    const existing = quotas.get(wanted.metadata);
    if (existing) await update(client, Quotas, quotas, existing, (draft) => replaceAmounts(draft, wanted));
    else if (Object.keys(describeQuota(wanted)).length > 0)
      await quotas.waitForCache(await client.create(Quotas, wanted));
  }

  private async find(name: string): Promise<KubeObject> {
    const namespace = await this.dependencies.client.get(Namespaces, { name });
    if (!namespace || namespace.metadata.deletionTimestamp)
      throw Problem.inField(404, 'name', `There is no namespace “${name}”.`);
    return namespace;
  }

  private project(name: string): KubeObject {
    const project = this.dependencies.projects.get({ name });
    if (!project) throw new Problem(404, `There is no project named “${name}”.`);
    return project;
  }

  private async describe(user: User, project: KubeObject): Promise<AdminProject> {
    const { members, quotas, bindings } = this.dependencies;
    const { name, creationTimestamp: createdAt = '' } = project.metadata;
    return {
      name,
      createdAt,
      canEdit: await bindings.allows(user, { verb: 'patch', kind: Namespaces, namespace: name }),
      displayName: displayNameOf(project),
      podSecurity: podSecurityOf(project),
      quota: describeQuota(quotas.get({ namespace: name, name: QUOTA_NAME })),
      admins: members.list(name).flatMap((member) => (member.role === 'admin' ? member.name : [])),
    };
  }
}
