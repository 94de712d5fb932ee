import { Card, CardBody, CardHeader, CardTitle } from '@patternfly/react-core';
import { useId, type ReactNode } from 'react';

interface Props {
  /** The name of the radio group that the card belongs to. */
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
