import { useQuery } from '@tanstack/react-query';
import { FieldArray } from '../../../components/form/field-array';
import { SelectField } from '../../../components/form/select-field';
import { TextField } from '../../../components/form/text-field';
import { MemberFields, NAME_HELP, ROLE_HELP } from '../../projects/member-fields';
import { settingsQuery } from '../queries';

const QUOTA_LABELS = { cpu: 'CPU', memory: 'Memory', storage: 'Storage' };
const QUOTA_PLACEHOLDERS: Record<string, string> = {
  cpu: 'such as 16',
  memory: 'such as 64Gi',
  storage: 'such as 500Gi',
};

/**
 * react-hook-form reads the dot in a name like `nvidia.com/gpu` as nesting, so device quotas are kept in an
 * array.
 */
export function useQuotaForm(quota: Record<string, string> = {}) {
  const offered = useQuery(settingsQuery).data?.accelerators.map(({ resource }) => resource) ?? [];
  const devices = [...new Set([...Object.keys(quota).filter((key) => !(key in QUOTA_LABELS)), ...offered])];
  const { cpu = '', memory = '', storage = '' } = quota;
  const values = {
    quota: { cpu, memory, storage },
    devices: devices.map((resource) => quota[resource] ?? ''),
  };
  const request = (entered: typeof values) =>
    Object.fromEntries(
      [
        ...Object.entries(entered.quota),
        ...devices.map((resource, index) => [resource, entered.devices[index] ?? ''] as const),
      ].filter(([, amount]) => amount.trim()),
    );
  const fields = (
    <>
      <div className="slip-subtle">
        The total that the project may reserve at one time. Leave a field empty for no limit.
      </div>
      <div className="slip-row-fields">
        {Object.entries(QUOTA_LABELS).map(([name, label]) => (
          <TextField key={name} name={`quota.${name}`} label={label} placeholder={QUOTA_PLACEHOLDERS[name]} />
        ))}
        {devices.map((resource, index) => (
          <TextField key={resource} name={`devices.${index}`} label={resource} />
        ))}
      </div>
    </>
  );
  return { values, request, fields };
}

const POD_SECURITY_LEVELS = [
  { value: 'restricted', label: 'Restricted' },
  { value: 'baseline', label: 'Baseline' },
  { value: 'privileged', label: 'Privileged' },
];

export const PodSecurityField = ({ allowUnchanged }: { allowUnchanged?: boolean }) => (
  <SelectField
    name="podSecurity"
    label="Pod Security"
    options={
      allowUnchanged ? [{ value: '', label: 'Leave unchanged' }, ...POD_SECURITY_LEVELS] : POD_SECURITY_LEVELS
    }
    help="The level applies to every new Pod in the namespace. Slipway’s workloads meet Restricted."
  />
);

export const blankMember = () => ({ kind: 'user', name: '', role: 'admin' });

export const InitialMembers = () => (
  <FieldArray
    name="members"
    title="Members"
    noun="member"
    max={50}
    newItem={blankMember}
    description={`${ROLE_HELP} Write each name ${NAME_HELP.toLowerCase()}`}
  >
    {(index) => <MemberFields path={`members.${index}.`} />}
  </FieldArray>
);
