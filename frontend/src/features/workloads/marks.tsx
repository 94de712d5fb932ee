import { Flex, Label, Tooltip, type LabelProps } from '@patternfly/react-core';
import type { Workload } from '@slipway/shared/api/workloads';

export interface Mark {
  title: string;
  explanation: string;
  color: LabelProps['color'];
}

export function marksOf({ updateAvailable, restartNeeded }: Workload): Mark[] {
  const marks: (Mark | false)[] = [
    restartNeeded && {
      title: 'Restart needed',
      explanation: 'Saved changes take effect at the next restart.',
      color: 'orange',
    },
    updateAvailable && {
      title: 'Update available',
      explanation: 'Its tag has a new build. The next start or restart takes it.',
      color: 'blue',
    },
  ];
  return marks.filter((mark) => mark !== false);
}

export const Marks = ({ workload }: { workload: Workload }) => (
  <Flex gap={{ default: 'gapXs' }}>
    {marksOf(workload).map(({ title, explanation, color }) => (
      <Tooltip key={title} content={explanation}>
        <Label isCompact color={color}>
          {title}
        </Label>
      </Tooltip>
    ))}
  </Flex>
);
