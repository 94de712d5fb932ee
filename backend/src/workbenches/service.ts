import type { CreateWorkbench, EditWorkbench, Workbench } from '@slipway/shared/api/workbenches';
import { homeClaimName } from '@slipway/shared/name-rules';
import type { Catalog } from '../catalog/catalog';
import { choose } from '../catalog/choose';
import { Problem } from '../http/problem';
import type { KubeClient } from '../kube/client';
import { Claims } from '../kube/kinds';
import type { Claim } from '../kube/objects';
import type { Store } from '../kube/store';
import type { Platform } from '../platform/detect-platform';
import type { LifeCycle, Target } from '../workloads/life-cycle';
import { assembleHomeClaim, assembleNotebook, selectImage } from './assemble';
import { Notebooks, type Notebook } from './notebook';

interface Dependencies {
  client: KubeClient;
  catalog: Catalog;
  claims: Store<Claim>;
  platform: Platform;
}

export class WorkbenchService {
  constructor(
    readonly lifeCycle: LifeCycle<Notebook, Workbench>,
    private readonly dependencies: Dependencies,
  ) {}

  create(project: string, owner: string, request: CreateWorkbench): Promise<Workbench> {
    const { catalog, claims, platform } = this.dependencies;
    const offer = choose(catalog, { project, purpose: 'workbench', use: 'new' }, request);
    const size = this.size(request.size);
    const write = (name: string) =>
      this.write(
        assembleNotebook({ ...request, project, name, owner, offer, size, platform }),
        assembleHomeClaim(project, name, catalog.settings.homeVolumeSize),
      );
    // The volume of a deleted namesake is never reused by accident.
    const hasOldVolume = (name: string) =>
      claims.get({ namespace: project, name: homeClaimName(name) }) !== undefined;
    return this.lifeCycle.create(project, request, write, hasOldVolume);
  }

  edit(target: Target, request: EditWorkbench): Promise<Workbench> {
    return this.lifeCycle.edit(target, request, (draft, offer) => {
      if (offer) selectImage(draft, offer);
      return Promise.resolve(false);
    });
  }

  private size(name: string | undefined) {
    const { sizes } = this.dependencies.catalog.settings;
    const size = sizes.find(
      (candidate) => name === undefined || candidate.name.toLowerCase() === name.toLowerCase(),
    );
    if (!size)
      throw Problem.inField(
        422,
        'size',
        `Choose one of: ${sizes.map((candidate) => candidate.name).join(', ')}.`,
      );
    return size;
  }

  /** The Notebook goes first: it claims the name, and taking it back can never destroy a file. */
  private async write(notebook: Notebook, claim: Claim): Promise<Notebook> {
    const { client, claims } = this.dependencies;
    await Promise.all([
      client.create(Notebooks, notebook, { dryRun: true }),
      client.create(Claims, claim, { dryRun: true }),
    ]);
    const created = await client.create(Notebooks, notebook);
    try {
      await claims.seen(await client.create(Claims, claim));
    } catch (error) {
      await client.delete(Notebooks, created);
      throw error;
    }
    return created;
  }
}
