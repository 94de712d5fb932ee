// Converts between a project's quota in the API and a ResourceQuota.
import type { Quota } from '../../../lib/kube/objects';
import { isDevice } from '../../../lib/kube/resources';
import { parseAmountField } from '../../http/amount';
import { Problem } from '../../http/problem';

export const QUOTA_NAME = 'slipway';
const PREFIX = 'requests.';

function quantityOf(resource: string, text: string): string {
  const field = `quota.${resource}`;
  if (!isDevice(resource)) return parseAmountField(field, text, resource === 'cpu' ? 'cpu' : 'bytes');
  if (!/^\s*\d{1,6}\s*$/.test(text)) throw Problem.inField(400, field, 'Enter a whole number.');
  return String(Number(text));
}

export function assembleQuota(namespace: string, amounts: Record<string, string>): Quota {
  const hard = Object.entries(amounts).flatMap(([resource, text]) =>
    text.trim() ? [[PREFIX + resource, quantityOf(resource, text)] as const] : [],
  );
  return { metadata: { namespace, name: QUOTA_NAME }, spec: { hard: Object.fromEntries(hard) } };
}

const isManagedLimit = ([key]: [string, string]) => /^requests\.(cpu|memory|storage|.+\/.+)$/.test(key);

export const describeQuota = (quota: Quota | undefined): Record<string, string> =>
  Object.fromEntries(
    Object.entries(quota?.spec?.hard ?? {})
      .filter(isManagedLimit)
      .map(([key, amount]) => [key.slice(PREFIX.length), amount]),
  );

/** Keeps limits that the API does not manage, such as those added with kubectl. */
export function replaceAmounts(draft: Quota, wanted: Quota): void {
  const kept = Object.entries(draft.spec?.hard ?? {}).filter((entry) => !isManagedLimit(entry));
  draft.spec = { ...draft.spec, hard: { ...Object.fromEntries(kept), ...wanted.spec?.hard } };
}
