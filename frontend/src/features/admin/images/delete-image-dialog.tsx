import { Content } from '@patternfly/react-core';
import { useQuery } from '@tanstack/react-query';
import { FormDialog } from '../../../components/form/form-dialog';
import { useDeleteImageOrTag } from './mutations';
import { imageUsersQuery } from './queries';
import { ImageUsersTable } from './image-users-table';

interface Props {
  target: { image: string; tag?: string };
  onDeleted?: () => void;
  onClose: () => void;
}

/** It cannot be confirmed until it has shown who is affected. */
export function DeleteImageDialog({ target, onDeleted, onClose }: Props) {
  const { image, tag } = target;
  const users = useQuery(imageUsersQuery(target)).data;
  const deletion = useDeleteImageOrTag(image, tag);
  const inUse = users?.some(({ moved }) => !moved) ?? false;
  const deleteTarget = () => deletion.mutateAsync({ force: inUse }).then(onDeleted);
  return (
    <FormDialog
      wide
      danger
      title={`Delete ${tag ? `${image}:${tag}` : image}?`}
      confirmLabel={inUse ? 'Delete all the same' : 'Delete'}
      disabled={!users}
      defaultValues={{}}
      save={deleteTarget}
      onClose={onClose}
    >
      {inUse && (
        <Content component="p">
          What runs on it is left alone, but cannot start again until its owner chooses another image. To give
          them notice and a replacement, retire the tag instead.
        </Content>
      )}
      <ImageUsersTable target={target} />
    </FormDialog>
  );
}
