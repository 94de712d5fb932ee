import type { RoleName } from '@slipway/shared/api/projects';
import { SelectField } from '../../components/form/select-field';
import { TextField } from '../../components/form/text-field';

export const ROLE_TITLES: Record<RoleName, string> = { viewer: 'Viewer', editor: 'Editor', admin: 'Admin' };
export const ROLE_OPTIONS = Object.entries(ROLE_TITLES).map(([value, label]) => ({ value, label }));
export const ROLE_HELP =
  'Viewers can see workloads and open TensorBoards. Editors can use every workbench and read every secret. Admins can also manage members.';
export const NAME_HELP = 'Exactly as the cluster spells it, including letter case and any prefix.';

const KINDS = [
  { value: 'user', label: 'User' },
  { value: 'group', label: 'Group' },
];

/**
 * Inside a `FieldArray`, `path` is the entry's prefix, such as `members.0.`, and the array shows the help
 * text.
 */
export const MemberFields = ({ path = '' }: { path?: string }) => (
  <>
    <SelectField name={`${path}kind`} label="Kind" options={KINDS} />
    <TextField
      name={`${path}name`}
      label="User or group name"
      required="Enter a name."
      help={!path && NAME_HELP}
      autoFocus={!path}
    />
    <SelectField name={`${path}role`} label="Role" options={ROLE_OPTIONS} help={!path && ROLE_HELP} />
  </>
);
