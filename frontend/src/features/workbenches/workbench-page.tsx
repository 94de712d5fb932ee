import type { Workbench } from '@slipway/shared/api/workbenches';
import { WorkloadDetailsPage } from '../workloads/details-page';
import { WORKBENCH } from '../workloads/kinds';
import { WithWorkload } from '../workloads/with-workload';
import { amountsText } from './sizes';
import { WorkbenchActions } from './workbench-actions';

export const WorkbenchPage = () => (
  <WithWorkload<Workbench> kind={WORKBENCH}>
    {(workbench) => (
      <WorkloadDetailsPage
        kind={WORKBENCH}
        workload={workbench}
        actions={<WorkbenchActions workbench={workbench} />}
        facts={{
          Limit: amountsText(workbench.resources.limits),
          Reserved: amountsText(workbench.resources.requests),
          'Home volume': workbench.homeVolume,
        }}
      />
    )}
  </WithWorkload>
);
