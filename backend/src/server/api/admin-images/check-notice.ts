import type { Notice } from '@slipway/shared/api/notices';
import { formatSelection } from '@slipway/shared/selection';
import type { Catalog } from '../../../domain/catalog/catalog';
import { replacementChain } from '../../../domain/catalog/deprecations';
import type { TagRef } from '../../../domain/catalog/image-stream';
import { Problem } from '../../http/problem';
import { chooseImage } from '../images/choose-image';

/** A deadline up to 2 minutes ago means "stop now". An earlier one is probably a typo. */
const PAST_DEADLINE_TOLERANCE_MS = 120_000;

/**
 * Returns the normalized notice, or throws a 422. `subjects` are the tags that the notice is about, and `prefix` is put
 * before the field names in errors.
 */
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
