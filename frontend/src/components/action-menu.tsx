import { Dropdown, DropdownItem, DropdownList, MenuToggle } from '@patternfly/react-core';
import { EllipsisVIcon } from '@patternfly/react-icons';
import { useState } from 'react';

export interface Action {
  title: string;
  run: () => void;
  danger?: boolean;
  /** Why it cannot be taken. */
  disabled?: string;
}

export function ActionMenu({ label, actions }: { label: string; actions: Action[] }) {
  const [open, setOpen] = useState(false);
  return (
    <Dropdown
      isOpen={open}
      onOpenChange={setOpen}
      onSelect={() => setOpen(false)}
      shouldFocusToggleOnSelect
      popperProps={{ position: 'right', appendTo: () => document.querySelector('main') ?? document.body }}
      toggle={(ref) => (
        <MenuToggle
          ref={ref}
          variant="plain"
          aria-label={label}
          icon={<EllipsisVIcon />}
          isExpanded={open}
          onClick={() => setOpen(!open)}
        />
      )}
    >
      <DropdownList>
        {actions.map(({ title, run, danger, disabled }) => (
          <DropdownItem
            key={title}
            isDanger={danger && !disabled}
            isAriaDisabled={!!disabled}
            tooltipProps={disabled ? { content: disabled } : undefined}
            onClick={run}
          >
            {title}
          </DropdownItem>
        ))}
      </DropdownList>
    </Dropdown>
  );
}
