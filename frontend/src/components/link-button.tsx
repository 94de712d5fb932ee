import { Button, type ButtonProps } from '@patternfly/react-core';
import { useHref, useLinkClickHandler } from 'react-router';

/** Looks like a button, and is a link within the app. */
export function LinkButton({ to, ...props }: ButtonProps & { to: string }) {
  const onClick = useLinkClickHandler<HTMLButtonElement>(to);
  const href = useHref(to);
  return props.isAriaDisabled ? (
    <Button {...props} />
  ) : (
    <Button {...props} component="a" href={href} onClick={onClick} />
  );
}
