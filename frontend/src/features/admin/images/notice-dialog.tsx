import { Content } from '@patternfly/react-core';
import { useQuery } from '@tanstack/react-query';
import type { Notice } from '@slipway/shared/api/notices';
import { FormDialog } from '../../../components/form/form-dialog';
import { SelectField } from '../../../components/form/select-field';
import { TextField } from '../../../components/form/text-field';
import { fromLocalInput, toLocalInput } from '../../../components/time';
import { adminImagesQuery, type ImageTarget } from './queries';
import { ImageUsersTable } from './image-users-table';

interface Props {
  title: string;
  confirmLabel: string;
  target: ImageTarget;
  notice?: Notice | null;
  save: (notice: Notice) => Promise<unknown>;
  onClose: () => void;
}

/** Asks for the message, replacement and deadline when an admin retires a tag or blocks a digest. */
export function NoticeDialog({ target, notice, save, ...props }: Props) {
  const images = useQuery(adminImagesQuery).data ?? [];
  const targetImage = 'image' in target ? images.find(({ name }) => name === target.image) : undefined;
  const replacements = images
    .filter(({ purpose }) => !targetImage || purpose === targetImage.purpose)
    .flatMap((image) =>
      image.tags.filter(
        ({ refusal, name }) => !refusal && !(image === targetImage && 'tag' in target && name === target.tag),
      ),
    )
    .map(({ selection }) => ({ value: selection, label: selection }));
  const defaultValues = {
    message: notice?.message ?? '',
    replacement: notice?.replacement ?? '',
    deadline: toLocalInput(notice?.deadline),
  };
  return (
    <FormDialog
      wide
      danger
      {...props}
      defaultValues={defaultValues}
      save={({ message, replacement, deadline }) =>
        save({ message, replacement: replacement || undefined, deadline: fromLocalInput(deadline) })
      }
    >
      <Content component="p">
        New use is refused immediately. Running workloads are not stopped before the deadline.
      </Content>
      <TextField name="message" label="Message to owners" rows={2} autoFocus />
      <SelectField
        name="replacement"
        label="Replacement"
        options={[{ value: '', label: 'None' }, ...replacements]}
      />
      <TextField
        name="deadline"
        label="Deadline"
        type="datetime-local"
        help="In your time zone. Workloads that still use this image are stopped then, and keep their files. Leave it empty for no deadline."
      />
      <ImageUsersTable target={target} />
    </FormDialog>
  );
}
