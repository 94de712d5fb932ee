import { Flex, FormSelect, FormSelectOption, Stack } from '@patternfly/react-core';
import type { Usage } from '@slipway/shared/api/overview';
import { formatBytes, formatCores } from '@slipway/shared/quantity';
import { useState } from 'react';
import { BarChart } from '../../../components/bar-chart';
import { Facts } from '../../../components/facts';
import { GROUPINGS, totalsBy, type UsageRow } from './usage-totals';

const MEASURES = [
  { title: 'Workloads', of: () => 1, format: String },
  { title: 'CPU reserved', of: ({ cpu }: Usage) => cpu, format: formatCores },
  { title: 'Memory reserved', of: ({ memory }: Usage) => memory, format: formatBytes },
  { title: 'GPUs', of: ({ gpus }: Usage) => gpus, format: String },
] as const;

export function UsageCharts({ rows }: { rows: UsageRow[] }) {
  const [chosen, setChosen] = useState('');
  const measure = MEASURES.find(({ title }) => title === chosen) ?? MEASURES[0];
  const totals = MEASURES.map(
    ({ title, of, format }) => [title, format(rows.reduce((sum, row) => sum + of(row), 0))] as const,
  );
  return (
    <Stack hasGutter>
      <Flex justifyContent={{ default: 'justifyContentSpaceBetween' }} gap={{ default: 'gapMd' }}>
        <Facts
          className="slip-totals"
          displaySize="lg"
          aria-label="Totals"
          facts={Object.fromEntries(totals)}
        />
        <div className="slip-measure">
          <FormSelect
            aria-label="What the charts measure"
            value={measure.title}
            onChange={(_event, value) => setChosen(value)}
          >
            {MEASURES.map(({ title }) => (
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
            bars={totalsBy(rows, groupOf, measure.of)}
            format={measure.format}
          />
        ))}
      </div>
    </Stack>
  );
}
