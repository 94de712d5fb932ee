import { PACKAGES_LABEL } from '../../../src/local/local-image';
import { STARTER_CATALOG } from '../../../src/local/starter-catalog';
import { push } from '../images';

export const WORKBENCH_STREAM = 'released-lab';
export const TENSORBOARD_STREAM = 'released-board';

const [tensorboard] = STARTER_CATALOG.find(({ name }) => name === 'tensorboard').tags;

/** Pushes a new build of a captured stream's one tag, and returns its digest: real TensorBoard, or the echo server. */
export const pushBuild = (driver, stream) =>
  push(
    driver,
    `test/${stream}`,
    '1',
    stream === TENSORBOARD_STREAM
      ? { Cmd: null, Labels: { [PACKAGES_LABEL]: tensorboard.packages.join(' ') } }
      : {},
  );
