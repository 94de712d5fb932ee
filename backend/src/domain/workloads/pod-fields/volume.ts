// Every field of a volume. The allowed sources are those of the `restricted` Pod Security Standard, apart from `csi`.
import { amount, fieldRef, resourceFieldRef } from './container';
import { boolean, integer, list, map, object, refused, text } from './rules';

export const labelSelector = object({
  matchLabels: map(text),
  matchExpressions: list(object({ key: text, operator: text, values: list(text) })),
});

export const templateMetadata = object({ labels: map(text), annotations: map(text) });

const items = list(object({ key: text, path: text, mode: integer }));
const podInfoItems = list(object({ path: text, mode: integer, fieldRef, resourceFieldRef }));
const projection = object({ name: text, items, optional: boolean });

const claimSpec = object({
  accessModes: list(text),
  resources: object({ requests: map(amount), limits: map(amount) }),
  storageClassName: text,
  volumeAttributesClassName: text,
  volumeMode: text,
  // An editor can create a claim with any of these, too.
  volumeName: text,
  selector: labelSelector,
  dataSource: object({ apiGroup: text, kind: text, name: text }),
  dataSourceRef: object({ apiGroup: text, kind: text, name: text, namespace: text }),
});

const DIRECT_STORAGE = [
  'awsElasticBlockStore',
  'azureDisk',
  'azureFile',
  'cephfs',
  'cinder',
  'csi',
  'fc',
  'flexVolume',
  'flocker',
  'gcePersistentDisk',
  'gitRepo',
  'glusterfs',
  'iscsi',
  'nfs',
  'photonPersistentDisk',
  'portworxVolume',
  'quobyte',
  'rbd',
  'scaleIO',
  'storageos',
  'vsphereVolume',
];

export const volume = object({
  name: text,
  persistentVolumeClaim: object({ claimName: text, readOnly: boolean }),
  emptyDir: object({ medium: text, sizeLimit: amount }),
  configMap: object({ name: text, items, optional: boolean, defaultMode: integer }),
  secret: object({ secretName: text, items, optional: boolean, defaultMode: integer }),
  downwardAPI: object({ items: podInfoItems, defaultMode: integer }),
  projected: object({
    defaultMode: integer,
    sources: list(
      object({
        configMap: projection,
        secret: projection,
        downwardAPI: object({ items: podInfoItems }),
        serviceAccountToken: object({ audience: text, expirationSeconds: integer, path: text }),
        clusterTrustBundle: object({
          name: text,
          signerName: text,
          labelSelector,
          optional: boolean,
          path: text,
        }),
        podCertificate: refused('asks for a certificate'),
      }),
    ),
  }),
  ephemeral: object({
    volumeClaimTemplate: object({ metadata: templateMetadata, spec: claimSpec }),
  }),
  hostPath: refused('mounts a folder of the node'),
  image: refused('mounts an image, and so bypasses the catalog'),
  ...Object.fromEntries(DIRECT_STORAGE.map((source) => [source, refused('mounts storage without a claim')])),
});
