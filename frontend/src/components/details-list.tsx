import {
  DescriptionList,
  DescriptionListDescription,
  DescriptionListGroup,
  DescriptionListTerm,
  type DescriptionListProps,
} from '@patternfly/react-core';
import type { ReactNode } from 'react';

/** Terms with their values. A term with no value is left out. */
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
