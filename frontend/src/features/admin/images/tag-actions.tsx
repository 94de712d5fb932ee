import type { AdminImage, AdminTag } from '@slipway/shared/api/admin-images';
import { useState } from 'react';
import { ActionMenu } from '../../../components/action-menu';
import { Dialog } from '../../../components/dialog';
import { changesBetween } from '../../../components/form/changes';
import { FormDialog } from '../../../components/form/form-dialog';
import { useEditTag, useReimportTag } from './mutations';
import { NoticeDialog } from './notice-dialog';
import { RemoveDialog } from './remove-dialog';
import {
  ContentFields,
  credentialsOf,
  SourceFields,
  tagRequest,
  tagValues,
  type TagValues,
} from './tag-fields';
import { UsersTable } from './users-table';

export function TagActions({ image, tag }: { image: AdminImage; tag: AdminTag }) {
  const [dialog, setDialog] = useState<'edit' | 'retire' | 'users' | 'remove'>();
  const editTag = useEditTag(image.name, tag.name);
  const reimport = useReimportTag(image.name, tag.name);
  const unretire = useEditTag(image.name, tag.name);
  // These two run straight from the menu, so they have no form to show an error in.
  const failed = [reimport, unretire].find(({ error }) => error);
  const subject = { image: image.name, tag: tag.name };
  const onClose = () => setDialog(undefined);

  const saveEdit = (values: TagValues, opened: TagValues) => {
    const changes = changesBetween(tagRequest(opened), tagRequest(values));
    const { software, packages, version } = tagRequest(values);
    // A malformed annotation reads as empty, so it would never count as changed.
    const mending = image.problems.length > 0 && { software, packages, version };
    return editTag.mutateAsync({ ...mending, ...changes, credentials: credentialsOf(values) });
  };
  const actions = [
    { title: 'Who uses it', run: () => setDialog('users') },
    { title: 'Edit', run: () => setDialog('edit') },
    { title: 'Import again', run: () => reimport.mutate() },
    { title: tag.retirement ? 'Change the retirement' : 'Retire', run: () => setDialog('retire') },
    ...(tag.retirement
      ? [
          {
            title: 'Take back the retirement',
            run: () => unretire.mutate({ retirement: null }),
          },
        ]
      : []),
    { title: 'Delete', run: () => setDialog('remove'), danger: true },
  ];
  return (
    <>
      <ActionMenu
        label={`More actions for ${tag.selection}`}
        actions={actions}
        busy={reimport.isPending || unretire.isPending}
      />
      {dialog === 'users' && (
        <Dialog wide title={`Who uses ${tag.selection}`} onClose={onClose}>
          <UsersTable subject={subject} />
        </Dialog>
      )}
      {dialog === 'edit' && (
        <FormDialog
          wide
          title={`Edit ${tag.selection}`}
          defaultValues={tagValues(tag)}
          save={saveEdit}
          onClose={onClose}
        >
          <SourceFields />
          <ContentFields purpose={image.purpose} />
        </FormDialog>
      )}
      {dialog === 'retire' && (
        <NoticeDialog
          title={`Retire ${tag.selection}`}
          confirm="Retire"
          subject={subject}
          notice={tag.retirement}
          save={(retirement) => editTag.mutateAsync({ retirement })}
          onClose={onClose}
        />
      )}
      {dialog === 'remove' && <RemoveDialog subject={subject} onClose={onClose} />}
      {failed?.error && (
        <Dialog danger title="That did not work" onClose={failed.reset}>
          {failed.error.message}
        </Dialog>
      )}
    </>
  );
}
