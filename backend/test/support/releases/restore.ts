// Puts a release's captured objects on a cluster, as an upgrade would find them.
import { isWorkload, PLACEHOLDERS, PROJECT } from './fixtures';
import { pushBuild } from './images';

/**
 * Call it while the controller is paused, or the controller would make its own StatefulSets first. The objects are
 * changed only in what this cluster assigns: the registry's address, digests and UIDs. None of these is part of the
 * hash of a start. Returns the function that makes the same changes in other captured data.
 */
export async function restore(driver, objects) {
  const replacements = new Map([[PLACEHOLDERS.registry, driver.access.registry]]);
  const translate = (value) =>
    JSON.parse([...replacements].reduce((text, pair) => text.replaceAll(...pair), JSON.stringify(value)));
  const create = (some) =>
    driver.apply(
      translate(some.map((object) => ({ ...object, metadata: { ...object.metadata, uid: undefined } }))),
    );

  const streams = objects.filter(({ kind }) => kind === 'ImageStream');
  for (const { metadata, status } of streams)
    for (const { image } of status.tags[0].items.toReversed())
      replacements.set(image, await pushBuild(driver, metadata.name));
  await create(streams.map((stream) => ({ ...stream, status: undefined })));
  for (const { metadata, status } of translate(streams))
    await driver.kube.patch('imagestream', 'slipway', metadata.name, { status }, 'status');

  const [settings] = translate(objects.filter(({ kind }) => kind === 'Settings'));
  await driver.patch('settings', 'slipway', 'default', [
    { op: 'replace', path: '/spec', value: settings.spec },
  ]);

  // The webhook is paused with the controller, so the namespace gets its project label last.
  await driver.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: PROJECT } });
  const inProject = objects.filter(({ metadata }) => metadata.namespace === PROJECT);
  const workloads = inProject.filter(isWorkload);
  await create(workloads);
  for (const { kind, metadata } of workloads) {
    const { uid } = (await driver.get(kind.toLowerCase(), PROJECT, metadata.name)).metadata;
    // The name of a workbench's token Secret ends in the first eight characters of its UID.
    replacements.set(metadata.uid, uid).set(`token-${metadata.uid.slice(0, 8)}`, `token-${uid.slice(0, 8)}`);
  }
  await create(inProject.filter((object) => !isWorkload(object)));
  await driver.patch('namespace', undefined, PROJECT, {
    metadata: { labels: { 'slipway.dev/project': 'true' } },
  });
  return translate;
}
