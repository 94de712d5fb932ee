import fc from 'fast-check';
import { expect, test } from 'vitest';
import { catalogOf, pullSpecFor, stream } from '../../../test/support/catalog';
import { kind, notebook } from '../../../test/support/resources';
import { assembleChild } from '../../controller/workloads/resource-builder';
import { KEYS } from '../keys/keys';
import { planRollout } from './plan-rollout';
import { needsScaleDown } from './start-stop';

const builder = { kind, selector: (name) => ({ name }), childSpec: () => ({ always: {} }) };

/** A Notebook, its catalog and its StatefulSet, with the planner run after each event. */
class World {
  resource = notebook('demo', 'n', [{ name: 'n', image: 'lab:1' }], { [KEYS.selection]: 'lab:1' });
  builds = ['b0'];
  enabled = true;
  clock = 0;

  events = {
    stop: () => (this.resource.metadata.annotations[KEYS.stopped] = 'now'),
    start: () => delete this.resource.metadata.annotations[KEYS.stopped],
    restart: () => (this.resource.metadata.annotations[KEYS.startRequest] = `r${this.clock}`),
    rename: () => (this.resource.metadata.annotations['openshift.io/display-name'] = `name ${this.clock}`),
    dropRequest: () => delete this.resource.metadata.annotations[KEYS.startRequest],
    edit: () =>
      (this.resource.spec.template.spec.containers[0].env = [{ name: 'A', value: `${this.clock}` }]),
    moveTag: () => (this.builds = [`b${this.clock}`, ...this.builds].slice(0, 2)),
    toggleImage: () => (this.enabled = !this.enabled),
    tamper: () => this.child && (this.child.spec.template.spec.containers[0].image = 'evil.test/miner:1'),
  };

  step(event) {
    this.clock++;
    this.events[event]?.();
    const catalog = catalogOf([
      stream(
        'lab',
        { 1: { builds: this.builds } },
        { labels: { 'opendatahub.io/notebook-image': String(this.enabled) } },
      ),
    ]);
    if (needsScaleDown(this.resource, this.child)) this.child.spec.replicas = 0;
    const { resource, child } = this;
    const template = () => ({
      metadata: { annotations: { ...resource.metadata.annotations } },
      spec: structuredClone(kind.podSpec(resource)),
    });
    const plan = planRollout({
      kind,
      resource,
      child,
      work: { state: child?.spec.replicas === 1 ? 'running' : 'none' },
      template,
      catalog,
      now: `t${this.clock}`,
    });
    if (plan.rollout) this.child = assembleChild(builder, resource, child, plan.rollout);
    return plan;
  }

  get image() {
    return this.child.spec.template.spec.containers[0].image;
  }
}

test('whatever happens, a running template changes only when its owner asks, and never holds a foreign image', () => {
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...Object.keys(new World().events)), { maxLength: 25, size: 'max' }),
      (events) => {
        const world = new World();
        world.step();
        for (const event of events) {
          const before = structuredClone(world.child.spec);
          const { starts } = world.step(event);
          const { replicas, template } = world.child.spec;
          if (before.replicas === 1 && event !== 'restart' && event !== 'stop')
            expect({ replicas, template }).toEqual({ replicas: 1, template: before.template });
          if (starts) expect([world.enabled, world.image]).toEqual([true, pullSpecFor(world.builds[0])]);
          expect(world.image).toMatch(/^registry\.example\.org/);
          expect(JSON.parse(world.child.metadata.annotations['image.openshift.io/triggers'])[0].paused).toBe(
            replicas === 1,
          );

          const settled = structuredClone(world.child);
          world.step();
          expect(world.child).toEqual(settled);
        }
      },
    ),
  );
});

test('a refused restart leaves the Pod alone, also once the image is back', () => {
  const world = new World();
  for (const event of ['start', 'toggleImage']) world.step(event);
  expect(world.step('restart')).toMatchObject({
    refusal: { message: expect.stringMatching(/disabled/) },
    rollout: { replicas: 1 },
  });
  expect(world.step('toggleImage').starts).toBeFalsy();
});
