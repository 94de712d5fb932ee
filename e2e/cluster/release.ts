// Builds and installs a package, as docs/install.md tells an admin to.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { $ } from 'execa';
import { REGISTRY } from './node';

export const VERSION = JSON.parse(
  readFileSync(new URL('../../package.json', import.meta.url), 'utf8'),
).version;
export const NEXT_VERSION = VERSION.replace(/\d+$/, (patch) => Number(patch) + 1);

export const releaseFolder = (dataDir, version) => join(dataDir, `release-${version}`);
export const imageOf = (version) => `${REGISTRY}/slipway:${version}`;

const siteKustomization = (version) => ({
  resources: ['../package/manifests/overlays/application'],
  images: [{ name: 'slipway', newName: `${REGISTRY}/slipway`, newTag: version }],
  patches: [
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { name: 'slipway-server', namespace: 'slipway' },
      spec: {
        template: {
          spec: {
            containers: [
              {
                name: 'slipway',
                env: [
                  { name: 'SLIPWAY_PUBLIC_URL', value: 'http://localhost' },
                  { name: 'SLIPWAY_WORKLOAD_URL', value: 'http://*.work.localhost' },
                ],
              },
            ],
          },
        },
      },
    },
    {
      target: { kind: 'Ingress' },
      operations: [
        { op: 'remove', path: '/spec/tls' },
        { op: 'replace', path: '/spec/rules/0/host', value: 'localhost' },
        { op: 'replace', path: '/spec/rules/1/host', value: '*.work.localhost' },
      ],
    },
  ].map(({ target, operations, ...object }) => ({ target, patch: JSON.stringify(operations ?? object) })),
});

/** A version other than the checkout's is built from the same package, with the version number replaced. */
export async function buildRelease(dataDir, packed, version) {
  const cwd = releaseFolder(dataDir, version);
  mkdirSync(join(cwd, 'site'), { recursive: true });
  const run = $({ cwd });
  await run`tar xf ${packed}`;
  if (version === VERSION) await run`cp ${packed} .`;
  else {
    await run`find package/package.json package/Containerfile package/manifests -type f -exec sed -i ${`s/\\b${VERSION}\\b/${version}/`} {} +`;
    await run`tar czf slipway-${version}.tgz package`;
  }
  const buildah = ['--storage-driver=vfs', `--root=${dataDir}/buildah`];
  await run`buildah ${buildah} bud --isolation=chroot --tls-verify=false --build-arg=BASE=${REGISTRY}/base/node:1 -f package/Containerfile -t ${imageOf(version)} .`;
  await run`buildah ${buildah} push --tls-verify=false ${imageOf(version)}`;
  writeFileSync(join(cwd, 'site/kustomization.yaml'), JSON.stringify(siteKustomization(version)));
}

export async function applyRelease(driver, version) {
  const folder = releaseFolder(driver.dataDir, version);
  await driver.kubectl(['apply', '-k', join(folder, 'package/manifests/crds')]);
  await driver.kubectl(['apply', '-k', join(folder, 'site')]);
}

export const waitUntilReady = (driver) =>
  driver.kubectl(['wait', '--for=condition=Ready', 'application/slipway', '-n', 'slipway', '--timeout=240s']);
