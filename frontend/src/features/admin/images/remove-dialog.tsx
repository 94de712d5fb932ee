import { Content } from '@patternfly/react-core';
import { useQuery } from '@tanstack/react-query';
import { FormDialog } from '../../../components/form/form-dialog';
import { useDeleteImageOrTag } from './mutations';
import { usersQuery } from './queries';
import { UsersTable } from './users-table';

interface Props {
  subject: { image: string; tag?: string };
  onRemoved?: () => void;
  onClose: () => void;
}

/** It cannot be confirmed until it has shown who is affected. */
export function RemoveDialog({ subject, onRemoved, onClose }: Props) {
  const { image, tag } = subject;
  const users = useQuery(usersQuery(subject)).data;
  const deletion = useDeleteImageOrTag(image, tag);
  const inUse = users?.some(({ moved }) => !moved) ?? false;
  const remove = () => deletion.mutateAsync({ force: inUse }).then(onRemoved);
  return (
    <FormDialog
      wide
      danger
      title={`Delete ${tag ? `${image}:${tag}` : image}?`}
      confirm={inUse ? 'Delete all the same' : 'Delete'}
      disabled={!users}
      defaultValues={{}}
      save={remove}
      onClose={onClose}
    >
      {inUse && (
        <Content component="p">
          What runs on it is left alone, but cannot start again until its owner chooses another image. To give
          them notice and a replacement, retire the tag instead.
        </Content>
      )}
      <UsersTable subject={subject} />
    </FormDialog>
  );
}
