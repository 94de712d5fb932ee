import type { KubeClient } from '../lib/kube/client';
import { defineKind, type Kind } from '../lib/kube/kinds';
import { ignoreStatus } from '../lib/kube/transport';

/** Who runs each kind of workload. A CRD's presence does not tell, so flags say. */
export interface Mode {
  notebookController: 'slipway' | 'kubeflow' | 'open-data-hub';
  viewerController: 'slipway' | 'kubeflow';
  /** The origin of the platform's own gateway, where that is the only way into a workbench. */
  platformUrl?: string;
}

export interface Platform extends Mode {
  /** OpenShift's own ImageStream API imports tags itself. */
  importsImages: boolean;
  /** OpenShift gives each namespace a range of user IDs, and refuses Pods that ask for others. */
  assignsUserIds: boolean;
}

const ImageStreamImports = defineKind('image.openshift.io/v1', 'ImageStreamImport', 'imagestreamimports');
const Constraints = defineKind(
  'security.openshift.io/v1',
  'SecurityContextConstraints',
  'securitycontextconstraints',
);

/** An API that exists but is down throws, so that it is never taken for absent. */
export async function isApiServed(
  client: KubeClient,
  { apiVersion, plural }: Kind<unknown>,
): Promise<boolean> {
  const list = await client.transport
    .json<{ resources: { name: string }[] }>({ method: 'GET', path: `/apis/${apiVersion}` })
    .catch(ignoreStatus(404));
  return list?.resources.some(({ name }) => name === plural) ?? false;
}

export async function detectPlatform(
  client: KubeClient,
  { notebookController, viewerController, platformUrl }: Mode,
): Promise<Platform> {
  if (notebookController === 'open-data-hub' && !platformUrl)
    throw new Error(
      'Open Data Hub’s workbenches open only through its gateway, so name that with --platform-url.',
    );
  const [importsImages, assignsUserIds] = await Promise.all([
    isApiServed(client, ImageStreamImports),
    isApiServed(client, Constraints),
  ]);
  return { importsImages, assignsUserIds, notebookController, viewerController, platformUrl };
}
