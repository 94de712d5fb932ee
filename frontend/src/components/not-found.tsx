import { EmptyState, EmptyStateBody, EmptyStateFooter, PageSection } from '@patternfly/react-core';
import { SearchIcon } from '@patternfly/react-icons';
import type { ReactNode } from 'react';
import { LinkButton } from './link-button';

interface Props {
  title?: string;
  back?: { to: string; label: string };
  children?: ReactNode;
}

export function NotFound({
  title = 'Page not found',
  back = { to: '/', label: 'Go to the start page' },
  children,
}: Props) {
  return (
    <PageSection>
      <title>{`${title} · Slipway`}</title>
      <EmptyState icon={SearchIcon} headingLevel="h1" titleText={title}>
        {children && <EmptyStateBody>{children}</EmptyStateBody>}
        <EmptyStateFooter>
          <LinkButton to={back.to}>{back.label}</LinkButton>
        </EmptyStateFooter>
      </EmptyState>
    </PageSection>
  );
}
