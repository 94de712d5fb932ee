import { Alert, Page, PageSection, SkipToContent } from '@patternfly/react-core';
import { useQuery } from '@tanstack/react-query';
import type { Me } from '@slipway/shared/api/account';
import { Outlet } from 'react-router';
import { QueryBoundary } from '../components/query-boundary';
import { meQuery } from '../features/account/queries';
import { SideBar } from './side-bar';
import { TopBar } from './top-bar';
import { useLiveUpdates } from './use-live-updates';

const CONNECTION_WARNINGS = {
  stale: 'Slipway cannot reach the Kubernetes API, so this page may be out of date. Retrying…',
  disconnected: 'The connection to Slipway is lost, so this page may be out of date. Reconnecting…',
};

function SignedIn({ me }: { me: Me }) {
  const connection = useLiveUpdates(me.username);
  return (
    <Page
      isManagedSidebar
      isContentFilled
      masthead={<TopBar username={me.username} />}
      sidebar={<SideBar admin={me.admin} />}
      mainContainerId="content"
      mainTabIndex={0}
      skipToContent={<SkipToContent href="#content">Skip to content</SkipToContent>}
    >
      {connection !== 'live' && (
        <PageSection isFilled={false}>
          <Alert
            isInline
            isLiveRegion
            component="p"
            variant="warning"
            title={CONNECTION_WARNINGS[connection]}
          />
        </PageSection>
      )}
      <Outlet />
    </Page>
  );
}

export function Shell() {
  return (
    <QueryBoundary query={useQuery(meQuery)} label="Slipway">
      {(me) => <SignedIn me={me} />}
    </QueryBoundary>
  );
}
