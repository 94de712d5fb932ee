import { allContainers, type PodSpec } from '../../lib/kube/objects';

/**
 * Lists the ways in which a pod spec gains access outside its project. Values are tested for truthiness, because the
 * CRD checks few of their types.
 */
export function securityViolations(spec: PodSpec): string[] {
  const found: (string | false | undefined)[] = [
    ...(['hostNetwork', 'hostPID', 'hostIPC'] as const).map(
      (field) => spec[field] && `${field} gives access to the node`,
    ),
    ...[spec.serviceAccountName, spec.serviceAccount].map(
      (name) => !!name && name !== 'default' && `the service account “${name}” is not the default one`,
    ),
    spec.securityContext?.windowsOptions?.hostProcess && 'hostProcess gives access to the node',
    !!spec.ephemeralContainers?.length && 'ephemeral containers are not allowed',
    ...(spec.volumes ?? []).flatMap(({ name, hostPath, image }) => [
      hostPath && `volume ${name} mounts ${hostPath.path} from the node`,
      image && `volume ${name} mounts the image ${image.reference ?? ''}, which bypasses the catalog`,
    ]),
    ...allContainers(spec).flatMap(({ name, securityContext: context = {}, ports = [] }) => [
      (context.privileged || context.windowsOptions?.hostProcess) && `container ${name} is privileged`,
      context.allowPrivilegeEscalation && `container ${name} allows privilege escalation`,
      context.procMount === 'Unmasked' && `container ${name} unmasks /proc`,
      ...[context.capabilities?.add ?? []]
        .flat()
        .map(
          (capability) =>
            capability !== 'NET_BIND_SERVICE' && `container ${name} adds the capability ${capability}`,
        ),
      ...ports.map(({ hostPort }) => !!hostPort && `container ${name} opens port ${hostPort} of the node`),
    ]),
  ];
  return found.filter((phrase) => typeof phrase === 'string');
}
