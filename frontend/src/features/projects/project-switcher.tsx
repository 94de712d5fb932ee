import {
  MenuSearch,
  MenuSearchInput,
  MenuToggle,
  SearchInput,
  Select,
  SelectList,
  SelectOption,
} from '@patternfly/react-core';
import { FolderIcon } from '@patternfly/react-icons';
import { useQuery } from '@tanstack/react-query';
import type { Project } from '@slipway/shared/api/projects';
import { useState } from 'react';
import { matchesSearch } from '../../components/search';
import { projectsQuery } from './queries';

const MIN_PROJECTS_FOR_SEARCH = 8;

export function ProjectSwitcher({
  current,
  onSelect,
}: {
  current: Project;
  onSelect: (name: string) => void;
}) {
  const projects = useQuery(projectsQuery).data ?? [];
  const [open, setOpen] = useState(false);
  const [query, setQuery] = useState('');
  return (
    <Select
      isScrollable
      isOpen={open}
      onOpenChange={setOpen}
      selected={current.name}
      onSelect={(_event, name) => {
        setOpen(false);
        onSelect(String(name));
      }}
      shouldFocusToggleOnSelect
      popperProps={{ maxWidth: 'trigger' }}
      toggle={(ref) => (
        <MenuToggle
          ref={ref}
          isFullWidth
          icon={<FolderIcon />}
          aria-label={`Project: ${current.displayName}`}
          isExpanded={open}
          onClick={() => setOpen(!open)}
        >
          {current.displayName}
        </MenuToggle>
      )}
    >
      {projects.length >= MIN_PROJECTS_FOR_SEARCH && (
        <MenuSearch>
          <MenuSearchInput>
            <SearchInput
              aria-label="Search projects"
              value={query}
              onChange={(_event, text) => setQuery(text)}
            />
          </MenuSearchInput>
        </MenuSearch>
      )}
      <SelectList aria-label="Projects">
        {projects
          .filter(({ name, displayName }) => matchesSearch(query, [name, displayName]))
          .map(({ name, displayName }) => (
            <SelectOption key={name} value={name} description={name === displayName ? undefined : name}>
              {displayName}
            </SelectOption>
          ))}
      </SelectList>
    </Select>
  );
}
