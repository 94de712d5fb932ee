import {
  DescriptionList,
  DescriptionListDescription,
  DescriptionListGroup,
  DescriptionListTerm,
  type DescriptionListProps,
} from '@patternfly/react-core';
import type { ReactNode } from 'react';

/** A description list. Entries with an empty value are left out. */
export function DetailsList({
  details,
  ...props
}: { details: Record<string, ReactNode> } & DescriptionListProps) {
  return (
    <DescriptionList isCompact {...props}>
      {Object.entries(details)
        .filter(([, value]) => Boolean(value))
        .map(([term, value]) => (
          <DescriptionListGroup key={term}>
            <DescriptionListTerm>{term}</DescriptionListTerm>
            <DescriptionListDescription className="slip-wrap">{value}</DescriptionListDescription>
          </DescriptionListGroup>
        ))}
    </DescriptionList>
  );
}
