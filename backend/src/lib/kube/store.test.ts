import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { Store } from './store';

const object = (name, version, more) => ({
  metadata: { namespace: 'demo', name, uid: `uid-${name}`, resourceVersion: String(version), ...more },
});
const describeObject = ({ metadata }) => `${metadata.name}@${metadata.resourceVersion}`;
const labelled = (name, version, team) => object(name, version, { labels: { team } });

function storeOf(...objects) {
  const store = new Store();
  store.replaceAll(objects);
  return store;
}

test.each([
  ['a new object', (store) => store.put(object('c', 3)), ['put c@3'], ['a@1', 'b@2', 'c@3']],
  ['a new version', (store) => store.put(object('a', 3)), ['put a@3 over a@1'], ['a@3', 'b@2']],
  ['the same version again', (store) => store.put(object('a', 1)), [], ['a@1', 'b@2']],
  [
    'the same name in another namespace',
    (store) => store.put(object('a', 3, { namespace: 'other' })),
    ['put a@3'],
    ['a@1', 'a@3', 'b@2'],
  ],
  [
    'a new object under an old name',
    (store) => store.put(object('a', 3, { uid: 'new' })),
    ['delete a@1', 'put a@3'],
    ['a@3', 'b@2'],
  ],
  ['a delete', (store) => store.remove({ namespace: 'demo', name: 'a' }), ['delete a@1'], ['b@2']],
  [
    'a delete of an unknown object',
    (store) => store.remove({ namespace: 'demo', name: 'c' }),
    [],
    ['a@1', 'b@2'],
  ],
  [
    'a new list',
    (store) => store.replaceAll([object('b', 2), object('c', 3)]),
    ['delete a@1', 'put c@3'],
    ['b@2', 'c@3'],
  ],
])('%s: what listeners hear, and what is stored', (_case, change, heard, stored) => {
  const store = storeOf(object('a', 1), object('b', 2));
  const changes = [];
  store.onChange((changed, { previous, deleted }) => {
    const over = previous && !deleted ? ` over ${describeObject(previous)}` : '';
    changes.push(`${deleted ? 'delete' : 'put'} ${describeObject(changed)}${over}`);
  });
  change(store);
  expect(changes).toEqual(heard);
  expect(store.all().map(describeObject).sort()).toEqual(stored);
  expect(store.size).toBe(stored.length);
});

test('a listener that has unsubscribed hears nothing', () => {
  const [store, listener] = [new Store(), vi.fn()];
  store.onChange(listener)();
  store.put(object('a', 1));
  expect(listener).not.toHaveBeenCalled();
});

test.each([
  ['has what was stored before it was added', () => undefined, ['a@1'], []],
  ['gains a new object', (store) => store.put(labelled('b', 2, 'red')), ['a@1', 'b@2'], []],
  ['has the newest version', (store) => store.put(labelled('a', 2, 'red')), ['a@2'], []],
  ['moves an object whose value changes', (store) => store.put(labelled('a', 2, 'blue')), [], ['a@2']],
  ['drops an object that loses its value', (store) => store.put(object('a', 2)), [], []],
  ['drops a deleted object', (store) => store.replaceAll([]), [], []],
])('an index %s', (_case, change, red, blue) => {
  const store = storeOf(labelled('a', 1, 'red'));
  const inTeam = store.index(({ metadata }) => metadata.labels?.team);
  change(store);
  expect([inTeam('red').map(describeObject), inTeam('blue').map(describeObject)]).toEqual([red, blue]);
});

describe('waiting for a write to reach the store', () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());

  const forVersion = (version) => (store) => store.waitForCache(object('a', version));
  const forDeletion = (store) => store.waitForDeletion(object('a', 8));

  test.each([
    ['ends if the version is there already', forVersion(8), [object('a', 8)], true],
    ['ends at the written version', forVersion(10), [object('a', 10)], true],
    ['ends at a later version', forVersion(10), [object('a', 11)], true],
    ['goes on at an earlier version', forVersion(10), [object('a', 9)], false],
    ['goes on at a change of another object', forVersion(10), [object('a', 8), object('b', 10)], false],
    ['ends when a deleted object is gone', forDeletion, [], true],
    [
      'ends when a deleted object awaits its finalizers',
      forDeletion,
      [object('a', 9, { deletionTimestamp: '2026-03-01T09:00:00Z' })],
      true,
    ],
    [
      'ends when a new object has the deleted one’s name',
      forDeletion,
      [object('a', 9, { uid: 'new' })],
      true,
    ],
    ['goes on while a deleted object is still shown', forDeletion, [object('a', 9)], false],
  ])('%s', async (_case, wait, listed, ends) => {
    const store = storeOf(object('a', 8));
    let ended = false;
    wait(store).then(() => (ended = true));
    store.replaceAll(listed);
    await vi.advanceTimersByTimeAsync(0);
    expect(ended).toBe(ends);
    // A watch that is down must not hold up the writer for good.
    await vi.runAllTimersAsync();
    expect(ended).toBe(true);
  });
});

test('a listener that throws keeps neither the other listeners nor the rest of a list from running', () => {
  const [onError, listener] = [vi.fn(), vi.fn()];
  const store = new Store(onError);
  store.onChange(() => {
    throw new Error('broken');
  });
  store.onChange(listener);
  store.replaceAll([object('a', 1), object('b', 2)]);
  expect([store.size, listener.mock.calls.length, onError.mock.calls.length]).toEqual([2, 2, 2]);
});
