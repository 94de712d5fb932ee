import { WorkloadDetailsPage } from '../workloads/details-page';
import { WORKBENCH } from '../workloads/kinds';
import { WithWorkload } from '../workloads/with-workload';
import { formatResources } from './format-resources';
import { WorkbenchActions } from './workbench-actions';

export const WorkbenchPage = () => (
  <WithWorkload kind={WORKBENCH}>
    {(workbench) => (
      <WorkloadDetailsPage
        kind={WORKBENCH}
        workload={workbench}
        actions={<WorkbenchActions workbench={workbench} />}
        details={{
          Limit: formatResources(workbench.resources.limits),
          Reserved: formatResources(workbench.resources.requests),
          GPU: workbench.accelerator && `${workbench.accelerator.count} × ${workbench.accelerator.name}`,
          'Home volume': workbench.homeVolume,
          'More volumes': workbench.mounts.map(({ volume, path }) => `${volume} at ${path}`).join(', '),
          Variables: workbench.variables.map(({ name }) => name).join(', '),
        }}
      />
    )}
  </WithWorkload>
);
