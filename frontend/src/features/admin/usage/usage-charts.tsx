import { Flex, FormSelect, FormSelectOption, Stack } from '@patternfly/react-core';
import type { Usage } from '@slipway/shared/api/overview';
import { formatBytes, formatCores } from '@slipway/shared/quantity';
import { useState } from 'react';
import { BarChart } from '../../../components/bar-chart';
import { DetailsList } from '../../../components/details-list';
import { GROUPINGS, totalsBy, type UsageRow } from './usage-totals';

const METRICS = [
  { title: 'Workloads', getValue: () => 1, format: String },
  { title: 'CPU reserved', getValue: ({ cpu }: Usage) => cpu, format: formatCores },
  { title: 'Memory reserved', getValue: ({ memory }: Usage) => memory, format: formatBytes },
  { title: 'GPUs', getValue: ({ gpus }: Usage) => gpus, format: String },
] as const;

export function UsageCharts({ rows }: { rows: UsageRow[] }) {
  const [chosen, setChosen] = useState('');
  const metric = METRICS.find(({ title }) => title === chosen) ?? METRICS[0];
  const totals = METRICS.map(
    ({ title, getValue, format }) =>
      [title, format(rows.reduce((sum, row) => sum + getValue(row), 0))] as const,
  );
  return (
    <Stack hasGutter>
      <Flex justifyContent={{ default: 'justifyContentSpaceBetween' }} gap={{ default: 'gapMd' }}>
        <DetailsList
          className="slip-totals"
          displaySize="lg"
          aria-label="Totals"
          details={Object.fromEntries(totals)}
        />
        <div className="slip-metric-select">
          <FormSelect
            aria-label="Chart metric"
            value={metric.title}
            onChange={(_event, value) => setChosen(value)}
          >
            {METRICS.map(({ title }) => (
              <FormSelectOption key={title} value={title} label={title} />
            ))}
          </FormSelect>
        </div>
      </Flex>
      <div className="slip-charts">
        {Object.entries(GROUPINGS).map(([name, groupOf]) => (
          <BarChart
            key={name}
            title={`By ${name}`}
            bars={totalsBy(rows, groupOf, metric.getValue)}
            format={metric.format}
          />
        ))}
      </div>
    </Stack>
  );
}
