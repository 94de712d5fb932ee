import { Card, CardBody, CardHeader, CardTitle } from '@patternfly/react-core';
import { useId, type ReactNode } from 'react';

interface Props {
  /** Cards of one group are radio buttons of one set. */
  group: string;
  title: string;
  selected: boolean;
  onSelect: () => void;
  children: ReactNode;
}

export function ChoiceCard({ group, title, selected, onSelect, children }: Props) {
  const id = useId();
  return (
    <Card id={id} isCompact isFullHeight isSelectable isSelected={selected}>
      <CardHeader
        selectableActions={{
          selectableActionId: `${id}-input`,
          selectableActionAriaLabelledby: `${id}-title`,
          name: group,
          variant: 'single',
          hasNoOffset: true,
          onChange: onSelect,
        }}
      >
        <CardTitle id={`${id}-title`} className="slip-wrap">
          {title}
        </CardTitle>
      </CardHeader>
      <CardBody>{children}</CardBody>
    </Card>
  );
}
