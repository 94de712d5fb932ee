import type { KubeClient } from '../kube/client';
import { ignoreStatus } from '../kube/transport';

export interface Platform {
  /** OpenShift's own ImageStream API imports tags itself. */
  importsImages: boolean;
  /** OpenShift gives each namespace a range of user IDs, and refuses Pods that ask for others. */
  assignsUserIds: boolean;
}

/** An API that exists but is down throws, so that it is never taken for absent. */
export async function detectPlatform(client: KubeClient): Promise<Platform> {
  const serves = async (groupVersion: string, resource: string) => {
    const list = await client.transport
      .json<{ resources: { name: string }[] }>({ method: 'GET', path: `/apis/${groupVersion}` })
      .catch(ignoreStatus(404));
    return list?.resources.some(({ name }) => name === resource) ?? false;
  };
  const [importsImages, assignsUserIds] = await Promise.all([
    serves('image.openshift.io/v1', 'imagestreamimports'),
    serves('security.openshift.io/v1', 'securitycontextconstraints'),
  ]);
  return { importsImages, assignsUserIds };
}
