import { Tooltip } from '@patternfly/react-core';
import type { ReactElement } from 'react';

/** Says why a control is disabled, if it is. */
export const DisabledTooltip = ({
  reason,
  children,
}: {
  reason: string | undefined;
  children: ReactElement;
}) => (reason ? <Tooltip content={reason}>{children}</Tooltip> : children);
