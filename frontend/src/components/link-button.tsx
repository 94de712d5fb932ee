import { Button, type ButtonProps } from '@patternfly/react-core';
import { useHref, useLinkClickHandler } from 'react-router';

/** A router link that is styled as a button. */
export function LinkButton({ to, ...props }: ButtonProps & { to: string }) {
  const onClick = useLinkClickHandler<HTMLButtonElement>(to);
  const href = useHref(to);
  return props.isAriaDisabled ? (
    <Button {...props} />
  ) : (
    <Button {...props} component="a" href={href} onClick={onClick} />
  );
}
