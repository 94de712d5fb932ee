import { Button, EmptyState, EmptyStateBody, EmptyStateFooter } from '@patternfly/react-core';

export const ErrorPage = () => (
  <EmptyState status="danger" headingLevel="h1" titleText="This page could not be shown">
    <EmptyStateBody>
      Slipway may have been updated since you opened this page. Your running work is not affected.
    </EmptyStateBody>
    <EmptyStateFooter>
      <Button onClick={() => location.reload()}>Reload</Button>
    </EmptyStateFooter>
  </EmptyState>
);
