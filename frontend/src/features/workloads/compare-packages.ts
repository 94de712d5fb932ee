import type { Package } from '@slipway/shared/api/images';

export interface PackageChange {
  name: string;
  before?: string;
  after?: string;
  change: 'Removed' | 'Downgraded' | 'Upgraded' | 'Added' | 'Same';
}

const ORDER = ['Removed', 'Downgraded', 'Upgraded', 'Added', 'Same'];
const { compare } = new Intl.Collator('en', { numeric: true });

/** Normalizes names as pip does, so that `Scikit_Learn` and `scikit-learn` are one package. */
const byName = (packages: Package[]) =>
  new Map(
    packages.map(({ name, version }) => [
      name.toLowerCase().replace(/[-_.]+/g, '-'),
      { name, version: version.replace(/^v(?=\d)/, '') },
    ]),
  );

/** The changes that are most likely to break code come first: removals, then downgrades. */
export function comparePackages(current: Package[], next: Package[]): PackageChange[] {
  const [before, after] = [byName(current), byName(next)];
  return [...new Map([...before, ...after])]
    .map(([key, { name }]): PackageChange => {
      const [from, to] = [before.get(key)?.version, after.get(key)?.version];
      const change =
        to === undefined
          ? 'Removed'
          : from === undefined
            ? 'Added'
            : from === to
              ? 'Same'
              : compare(from, to) < 0
                ? 'Upgraded'
                : 'Downgraded';
      return { name, before: from, after: to, change };
    })
    .sort((a, b) => ORDER.indexOf(a.change) - ORDER.indexOf(b.change) || compare(a.name, b.name));
}
