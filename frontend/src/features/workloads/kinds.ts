import type { Collection } from '@slipway/shared/api/stream';
import type { Workload } from '@slipway/shared/api/workloads';

/** How the shared pages speak of one kind of workload. */
export interface WorkloadKind {
  collection: Collection;
  noun: string;
  plural: string;
  title: string;
  /** What a stop or restart costs. */
  interruption?: string;
}

export const WORKBENCH: WorkloadKind = {
  collection: 'workbenches',
  noun: 'workbench',
  plural: 'workbenches',
  title: 'Workbenches',
  interruption:
    'Running cells end and variables in memory are lost. Saved files in its home folder are kept.',
};

export const TENSORBOARD: WorkloadKind = {
  collection: 'tensorboards',
  noun: 'TensorBoard',
  plural: 'TensorBoards',
  title: 'TensorBoards',
};

export const listPath = (kind: WorkloadKind, project: string) => `/projects/${project}/${kind.collection}`;
export const pagePath = (kind: WorkloadKind, { project, name }: Pick<Workload, 'project' | 'name'>) =>
  `${listPath(kind, project)}/${name}`;

export const createPath = (kind: WorkloadKind, project: string) => `${listPath(kind, project)}/_new`;

export const isDown = ({ state }: Pick<Workload, 'state'>) => state === 'Stopped' || state === 'Stopping';
