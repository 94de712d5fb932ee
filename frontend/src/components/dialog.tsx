import { Alert, Button, Form, Modal, ModalBody, ModalFooter, ModalHeader } from '@patternfly/react-core';
import { useId, type ReactNode } from 'react';

interface Props {
  title: string;
  /** The label of the submit button. Without one, the dialog has only a Close button. */
  confirmLabel?: string;
  onConfirm?: () => unknown;
  onClose: () => void;
  danger?: boolean;
  wide?: boolean;
  busy?: boolean;
  disabled?: boolean;
  error?: string;
  children: ReactNode;
}

export function Dialog({
  title,
  confirmLabel,
  onConfirm,
  onClose,
  danger,
  wide,
  busy,
  disabled,
  error,
  children,
}: Props) {
  const id = useId();
  return (
    <Modal isOpen variant={wide ? 'medium' : 'small'} aria-labelledby={`${id}-title`} onClose={onClose}>
      <ModalHeader title={title} labelId={`${id}-title`} titleIconVariant={danger ? 'warning' : undefined} />
      <ModalBody tabIndex={wide ? 0 : undefined} className="slip-wrap">
        <Form
          id={id}
          onSubmit={(event) => {
            event.preventDefault();
            event.stopPropagation();
            if (!busy) onConfirm?.();
          }}
        >
          {children}
          {error && <Alert isInline isLiveRegion variant="danger" component="p" title={error} />}
        </Form>
      </ModalBody>
      <ModalFooter>
        {confirmLabel && (
          <Button
            type="submit"
            form={id}
            variant={danger ? 'danger' : 'primary'}
            isLoading={busy}
            isDisabled={disabled}
          >
            {confirmLabel}
          </Button>
        )}
        <Button variant={confirmLabel ? 'link' : 'primary'} onClick={onClose}>
          {confirmLabel ? 'Cancel' : 'Close'}
        </Button>
      </ModalFooter>
    </Modal>
  );
}
