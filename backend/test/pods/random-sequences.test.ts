// Random sequences of what users and admins do, against a model. After each step the first two promises must hold.
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { connect } from '../../src/cli/connect';
import { Notebooks } from '../../src/domain/workbenches/notebook';
import { Pods } from '../../src/lib/kube/kinds';
import { notebook } from '../support/resources';
import { driver, useSuite } from '../support/suite';

const suite = useSuite();
let client;
beforeAll(async () => {
  client = await connect({ kubeconfig: driver.access.kubeconfig });
  return () => client.transport.close();
});

const WEIGHTS = {
  create: 5,
  start: 5,
  stop: 2,
  restart: 3,
  edit: 2,
  switch: 2,
  remove: 1,
  move: 3,
  retire: 1,
  disable: 1,
  restore: 4,
  smuggle: 1,
};
const step = fc.record({
  action: fc.oneof(
    ...Object.entries(WEIGHTS).map(([action, weight]) => ({ arbitrary: fc.constant(action), weight })),
  ),
  name: fc.constantFrom('one', 'two'),
  image: fc.nat(1),
});

/** Each does its step, checks the answer against the model, and updates the model. `runs` is a digest, or unset. */
function actionsOn(project, benches) {
  const path = (name) => `projects/${project}/workbenches/${name}`;
  const accepted = async (call, allowed) => {
    const { status, text } = await call;
    expect(status, text).toBe(allowed ? (status === 201 ? 201 : 200) : 422);
    return allowed;
  };
  const launch = async (name, action) => {
    const bench = benches[name];
    if (await accepted(driver.act({ project, name }, action), !bench.image.disabled))
      Object.assign(bench, { runs: bench.image.digest, pod: undefined, replaces: bench.pod });
  };
  const mark = async (image, changes) => {
    await accepted(driver.api('PATCH', `admin/images/${image.name}/tags/1`, changes, 'admin'), true);
    Object.assign(image, changes);
  };
  const isOffered = (image) => !image.disabled && !image.retirement;
  return {
    async create(name, image) {
      const body = { name, displayName: name, imageSelection: image.selection, homeVolume: 'shared' };
      if (
        !benches[name] &&
        (await accepted(driver.api('POST', `projects/${project}/workbenches`, body), isOffered(image)))
      )
        benches[name] = { image, runs: image.digest };
    },
    start: (name) =>
      benches[name] &&
      (benches[name].runs ? accepted(driver.act({ project, name }, 'start'), true) : launch(name, 'start')),
    restart: (name) => benches[name] && launch(name, 'restart'),
    stop: async (name) =>
      benches[name] &&
      (await accepted(driver.act({ project, name }, 'stop'), true)) &&
      Object.assign(benches[name], { runs: undefined, pod: undefined }),
    async edit(name, _image, index) {
      // The webhook judges any change of the spec.
      if (benches[name])
        await accepted(
          driver.api('PATCH', path(name), { variables: [{ name: 'STEP', value: `${index}` }] }),
          !benches[name].image.disabled,
        );
    },
    async switch(name, image) {
      const bench = benches[name];
      if (
        bench &&
        (await accepted(
          driver.api('PATCH', path(name), { imageSelection: image.selection }),
          image === bench.image || isOffered(image),
        ))
      )
        bench.image = image;
    },
    remove: async (name) => benches[name] && (await driver.api('DELETE', path(name))) && delete benches[name],
    async move(_name, image) {
      image.digest = await image.move();
      await expect
        .poll(
          async () =>
            (await driver.api('GET', `admin/images/${image.name}`, undefined, 'admin')).body.tags[0].builds[0]
              .digest,
        )
        .toBe(image.digest);
    },
    retire: (_name, image) => mark(image, { retirement: { message: 'Move on.' } }),
    disable: (_name, image) => mark(image, { disabled: true }),
    restore: (_name, image) => mark(image, { retirement: null, disabled: false }),
    async smuggle(name, image) {
      const containers = [{ name, image: `${image.repository}@sha256:${'0'.repeat(64)}` }];
      const write = benches[name]
        ? client.patch(
            Notebooks,
            { namespace: project, name },
            { spec: { template: { spec: { containers } } } },
          )
        : client.create(Notebooks, notebook(project, name, containers));
      await expect(write).rejects.toThrow('is not offered');
    },
  };
}

test.each([1, 2, 3])(
  'sequence %i: only offered builds start, and no Pod is replaced unasked',
  async (seed) => {
    const project = await suite.newProject();
    const images = await Promise.all([suite.newImage(), suite.newImage()]);
    await expect
      .poll(
        async () =>
          (await driver.api('POST', `projects/${project}/volumes`, { displayName: 'shared', size: '1Gi' }))
            .status,
      )
      .toBe(201);
    const benches = {};
    const actions = actionsOn(project, benches);
    const steps = fc.sample(step, { seed, numRuns: 100, unbiased: true });
    let starts = 0;

    for (const [index, { action, name, image }] of steps.entries()) {
      const story = `after ${steps
        .slice(0, index + 1)
        .map((done) => Object.values(done).join(' '))
        .join(', ')}`;
      await actions[action](name, images[image], index);
      for (const each of ['one', 'two']) {
        const bench = benches[each];
        const podOf = () => client.get(Pods, { namespace: project, name: `${each}-0` });
        if (!bench?.runs) {
          await expect.poll(podOf, { message: story }).toBeUndefined();
          continue;
        }
        if (!bench.pod) {
          await driver.reach({ project, name: each }, ({ state }) => state === 'Running');
          bench.pod = (await podOf()).metadata.uid;
          expect(bench.pod, story).not.toBe(bench.replaces);
          starts++;
        }
        const { metadata, spec, status } = await podOf();
        expect(
          [
            metadata.uid,
            metadata.deletionTimestamp,
            status.containerStatuses[0].restartCount,
            spec.containers[0].image.split('@')[1],
          ],
          story,
        ).toEqual([bench.pod, undefined, 0, bench.runs]);
      }
    }
    expect(starts).toBeGreaterThan(5);
  },
);
