import type { Notice } from '@slipway/shared/api/notices';
import { formatSelection } from '@slipway/shared/selection';
import type { Catalog } from '../../../domain/catalog/catalog';
import { replacementChain } from '../../../domain/catalog/deprecations';
import type { TagRef } from '../../../domain/catalog/image-stream';
import { Problem } from '../../http/problem';
import { chooseImage } from '../images/choose-image';

/** A deadline of "now" is an emergency stop, but one long past is a slip of the hand. */
const PAST_DEADLINE_TOLERANCE_MS = 120_000;

/** The notice in clean form, or a 422. `subjects` are the tags that it is about, and `prefix` leads its field names. */
export function checkNotice(catalog: Catalog, notice: Notice, subjects: TagRef[], prefix = ''): Notice {
  const { message, deadline } = notice;
  if (deadline && Date.parse(deadline) < Date.now() - PAST_DEADLINE_TOLERANCE_MS)
    throw Problem.inField(422, `${prefix}deadline`, 'This time has passed.');
  if (!notice.replacement) return { message, deadline };

  const refuse = (text: string) => Problem.inField(422, `${prefix}replacement`, text);
  const chain = replacementChain(catalog, notice.replacement);
  const names = chain.map(formatSelection);
  const loop = subjects.map(formatSelection).find((subject) => names.includes(subject));
  if (loop)
    throw refuse(
      `The replacements would form a cycle: ${[loop, ...names.slice(0, names.indexOf(loop) + 1)].join(' → ')}.`,
    );

  const image = (ref: TagRef | undefined) => ref && catalog.image(ref.namespace, ref.stream);
  const purpose =
    (image(subjects[0]) ?? image(chain[0]))?.purpose === 'tensorboard' ? 'tensorboard' : 'workbench';
  try {
    const { from } = chooseImage(
      catalog,
      { project: image(chain[0])?.projects[0] ?? '', purpose, use: 'new' },
      { imageSelection: notice.replacement },
    );
    return { message, deadline, replacement: formatSelection(from) };
  } catch (error) {
    throw error instanceof Problem ? refuse(error.errors?.[0]?.message ?? error.message) : error;
  }
}
