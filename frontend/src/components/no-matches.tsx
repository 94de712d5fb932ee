import { Button, EmptyState, EmptyStateFooter } from '@patternfly/react-core';
import { SearchIcon } from '@patternfly/react-icons';

export const NoMatches = ({ onClear }: { onClear: () => void }) => (
  <EmptyState variant="sm" icon={SearchIcon} headingLevel="h2" titleText="Nothing matches">
    <EmptyStateFooter>
      <Button variant="link" onClick={onClear}>
        Clear the search
      </Button>
    </EmptyStateFooter>
  </EmptyState>
);
