// What earlier releases stored must mean the same today. test/pods/upgrade.test.ts shows it on a cluster.
import { describe, expect, test } from 'vitest';
import { isChild, isWorkload, releases } from '../../../test/support/releases/fixtures';
import { withPendingEdit } from './pending-edit';
import { readStartRecord, specHash, writeStartRecord } from './start-record';

describe.each(releases())('objects stored by %s', (_release, read) => {
  const objects = read('objects');
  const answers = Object.values(read('answers')).flat();
  const workloads = objects.filter(isWorkload).map((resource) => {
    const { name, uid } = resource.metadata;
    const child = objects.find((object) => isChild(object) && object.metadata.ownerReferences[0].uid === uid);
    const { restartNeeded } = answers.find((answer) => answer.name === name);
    return {
      name,
      resource,
      child,
      restartNeeded,
      recordText: child.metadata.annotations['slipway.dev/start'],
    };
  });

  test.each(workloads)('$name: the hash of its start matches, unless it was edited since', (workload) => {
    const matches = specHash(workload.resource) === JSON.parse(workload.recordText).intent;
    expect(matches).toBe(!workload.restartNeeded);
  });

  test.each(workloads)(
    '$name: its start record is read and written back unchanged',
    ({ child, recordText }) => {
      expect(writeStartRecord(readStartRecord(child))).toBe(recordText);
    },
  );

  test('a pending edit gives the Notebook that the release made of it at a restart', () => {
    const { stored, applied } = read('pending-edit');
    expect(stored.spec).not.toEqual(applied.spec);
    // The restart itself added these two.
    const [container] = applied.spec.template.spec.containers;
    container.env = container.env.filter(({ name }) => name !== 'SLIPWAY_STARTED_AT');
    delete applied.metadata.annotations['slipway.dev/start-request'];
    expect(withPendingEdit(stored)).toEqual(applied);
  });
});
