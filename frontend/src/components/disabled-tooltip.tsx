import { Tooltip } from '@patternfly/react-core';
import type { ReactElement } from 'react';

/** Shows why the control is disabled. Without a reason, it renders only the control. */
export const DisabledTooltip = ({
  reason,
  children,
}: {
  reason: string | undefined;
  children: ReactElement;
}) => (reason ? <Tooltip content={reason}>{children}</Tooltip> : children);
