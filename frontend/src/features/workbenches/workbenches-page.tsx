import { LaptopCodeIcon } from '@patternfly/react-icons';
import type { Workbench } from '@slipway/shared/api/workbenches';
import { parseQuantity } from '@slipway/shared/quantity';
import type { Column } from '../../components/data-table';
import { createdColumn, imageColumn, nameColumn, stateColumn } from '../workloads/columns';
import { WORKBENCH } from '../workloads/kinds';
import { WorkloadListPage } from '../workloads/list-page';
import { formatResources } from './format-resources';
import { WorkbenchActions } from './workbench-actions';

export const sizeColumn: Column<Workbench> = {
  title: 'Size',
  width: 15,
  sortBy: ({ resources }) => String(parseQuantity(resources.limits.memory) ?? 0),
  cell: ({ resources, accelerator }) => (
    <>
      {formatResources(resources.limits) || 'No limit'}
      <div className="slip-subtle">{accelerator && `${accelerator.count} × ${accelerator.name}`}</div>
    </>
  ),
};

const columns = [nameColumn(WORKBENCH), imageColumn, sizeColumn, stateColumn, createdColumn];

export const WorkbenchesPage = () => (
  <WorkloadListPage
    kind={WORKBENCH}
    description="Your own JupyterLab, with files that stay when it stops."
    empty={{
      icon: LaptopCodeIcon,
      text: 'Choose an image from the catalog and give it a name. It starts at once, and opens in a tab of its own.',
    }}
    columns={columns}
    actions={(workbench) => <WorkbenchActions workbench={workbench} compact />}
  />
);
