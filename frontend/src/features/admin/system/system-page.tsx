import { Button, Label, PageSection, Stack, type LabelProps } from '@patternfly/react-core';
import { SyncAltIcon } from '@patternfly/react-icons';
import { useQuery } from '@tanstack/react-query';
import type { Check, System } from '@slipway/shared/api/system';
import { DetailsList } from '../../../components/details-list';
import { QueryBoundary } from '../../../components/query-boundary';
import { PageHeader } from '../../../components/page-header';
import { SimpleTable } from '../../../components/simple-table';
import { systemQuery } from './queries';

const CONTROLLERS: Record<System['notebookController'], string> = {
  slipway: 'Slipway',
  kubeflow: 'Kubeflow',
  'open-data-hub': 'Open Data Hub',
};
const STATUS_LABELS: Record<Check['status'], [LabelProps['status'], string]> = {
  ok: ['success', 'OK'],
  warning: ['warning', 'Warning'],
  error: ['danger', 'Error'],
};

const rowOf = ({ title, status, message }: Check) => ({
  key: title,
  cells: [
    title,
    <Label key="status" status={STATUS_LABELS[status][0]}>
      {STATUS_LABELS[status][1]}
    </Label>,
    <span key="message" className="slip-wrap">
      {message}
    </span>,
  ],
});

export function SystemPage() {
  const query = useQuery(systemQuery);
  const refreshButton = (
    <Button
      variant="secondary"
      icon={<SyncAltIcon />}
      isAriaDisabled={query.isFetching}
      onClick={() => void query.refetch()}
    >
      Check again
    </Button>
  );
  return (
    <>
      <PageHeader
        title="System"
        description="Checks that the cluster has what Slipway needs. The command “slipway doctor” runs the same checks."
        actions={refreshButton}
      />
      <PageSection>
        <QueryBoundary query={query} label="the checks">
          {({ version, openShift, notebookController, viewerController, checks }) => (
            <Stack hasGutter>
              <DetailsList
                className="slip-totals"
                details={{
                  Version: version,
                  Cluster: openShift ? 'OpenShift' : 'Kubernetes',
                  'Workbench controller': CONTROLLERS[notebookController],
                  'TensorBoard controller': CONTROLLERS[viewerController],
                }}
              />
              <SimpleTable
                label="Checks"
                headings={['Check', 'Result', 'Details']}
                rows={checks.map(rowOf)}
              />
            </Stack>
          )}
        </QueryBoundary>
      </PageSection>
    </>
  );
}
