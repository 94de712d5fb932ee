// Retired tags and blocked builds: the admin's notice, its deadline and its replacement.
import type { BlockedDigest, Notice } from '@slipway/shared/api/notices';
import { digestOf, shortDigest } from '@slipway/shared/image-reference';
import { formatSelection, parseSelection } from '@slipway/shared/selection';
import { normalizeTime } from '@slipway/shared/time';
import type { Catalog } from './catalog';
import type { TagRef } from './image-stream';

export interface Deprecation {
  reason: 'Blocked' | 'Retired';
  notice: Notice;
  /** One or two sentences for the owner, the admin's message included. */
  text: string;
}

export const hasPassed = ({ deadline }: Notice, now: number) =>
  deadline !== undefined && Date.parse(deadline) <= now;

/** The API server lets through some deadlines that are not times. Such a block has no deadline. */
export function readBlock(block: BlockedDigest): BlockedDigest & { malformedDeadline?: string } {
  const deadline = normalizeTime(block.deadline);
  return { ...block, deadline, malformedDeadline: deadline ? undefined : block.deadline };
}

export function blockOf(catalog: Catalog, digest: string | null | undefined): Deprecation | undefined {
  const block = catalog.rules.blockedDigests.find((entry) => entry.digest === digest);
  if (!block) return undefined;
  const { digest: blocked, message, replacement, deadline } = readBlock(block);
  const notice = { message, replacement, deadline };
  return {
    reason: 'Blocked',
    notice,
    text: `An admin has blocked the build ${shortDigest(blocked)}. ${notice.message}`.trim(),
  };
}

export function retirementOf(catalog: Catalog, from: TagRef): Deprecation | undefined {
  const notice = catalog.tag(from)?.retirement;
  return (
    notice && {
      reason: 'Retired',
      notice,
      text: `An admin has retired ${formatSelection(from)}. ${notice.message}`.trim(),
    }
  );
}

/** An image given by digest counts as retired only if every tag with that build is retired. */
function retirementOfBuild(catalog: Catalog, digest: string | undefined): Deprecation | undefined {
  const retirements = catalog.tagsWith(digest).map((from) => retirementOf(catalog, from));
  return retirements.every(Boolean) ? retirements[0] : undefined;
}

/** The blocks and retirements that apply to these images, the nearest deadline first. */
export function deprecationsOf(catalog: Catalog, images: { image?: string; from?: TagRef }[]): Deprecation[] {
  const due = ({ notice }: Deprecation) => Date.parse(notice.deadline ?? '') || Number.MAX_SAFE_INTEGER;
  return images
    .flatMap(({ image = '', from }) => [
      blockOf(catalog, digestOf(image)),
      from ? retirementOf(catalog, from) : retirementOfBuild(catalog, digestOf(image)),
    ])
    .filter((deprecation) => deprecation !== undefined)
    .sort((a, b) => due(a) - due(b));
}

/** The replacement, then its replacement if that is retired too, and so on. A cycle ends the list. */
export function replacementChain(catalog: Catalog, first: string | undefined): TagRef[] {
  const chain = new Map<string, TagRef>();
  for (let next = parseSelection(first ?? ''); next && !chain.has(formatSelection(next));) {
    const from = { namespace: catalog.namespace, ...next };
    chain.set(formatSelection(next), from);
    next = parseSelection(catalog.tag(from)?.retirement?.replacement ?? '');
  }
  return [...chain.values()];
}
