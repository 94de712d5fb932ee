import type { RoleName } from '@slipway/shared/api/projects';
import { SelectField } from '../../components/form/select-field';
import { TextField } from '../../components/form/text-field';

export const ROLE_TITLES: Record<RoleName, string> = { viewer: 'Viewer', editor: 'Editor', admin: 'Admin' };
export const ROLE_OPTIONS = Object.entries(ROLE_TITLES).map(([value, label]) => ({ value, label }));
export const ROLE_HELP =
  'A viewer sees what runs and opens TensorBoards. An editor works in every workbench and reads every secret. An admin also manages members.';
export const NAME_HELP = 'Exactly as the cluster knows it, with its letter case and any prefix.';

const KINDS = [
  { value: 'user', label: 'User' },
  { value: 'group', label: 'Group' },
];

/** `path` is the entry of a list that the fields belong to, such as `members.0.`. There, the list gives the help. */
export const MemberFields = ({ path = '' }: { path?: string }) => (
  <>
    <SelectField name={`${path}kind`} label="User or group" options={KINDS} />
    <TextField
      name={`${path}name`}
      label="Their name"
      required="Enter a name."
      help={!path && NAME_HELP}
      autoFocus={!path}
    />
    <SelectField name={`${path}role`} label="Role" options={ROLE_OPTIONS} help={!path && ROLE_HELP} />
  </>
);
