import { Alert, Button, Flex, Label, PageSection, Stack } from '@patternfly/react-core';
import { useQuery } from '@tanstack/react-query';
import type { AdminImage } from '@slipway/shared/api/admin-images';
import { useState } from 'react';
import { useNavigate, useParams } from 'react-router';
import { ActionMenu } from '../../../components/action-menu';
import { DetailsList } from '../../../components/details-list';
import { changesBetween } from '../../../components/form/changes';
import { FormDialog } from '../../../components/form/form-dialog';
import { QueryBoundary, LoadingState } from '../../../components/query-boundary';
import { NotFound } from '../../../components/not-found';
import { PageHeader } from '../../../components/page-header';
import { useAddTag, useEditImage } from './mutations';
import { ImageFieldSet, imageRequest, imageValues, KINDS, PURPOSES, type ImageValues } from './image-fields';
import { adminImagesQuery } from './queries';
import { DeleteImageDialog } from './delete-image-dialog';
import { ContentFields, newTagRequest, SourceFields, tagValues } from './tag-fields';
import { TagsTable } from './tags-table';

const PARENT = { to: '/admin/images', title: 'Images' };

function ImageDetails({ image }: { image: AdminImage }) {
  const [dialog, setDialog] = useState<'edit' | 'add' | 'delete'>();
  const editImage = useEditImage(image.name);
  const toggle = useEditImage(image.name);
  const addTag = useAddTag(image.name);
  const navigate = useNavigate();
  const { name, displayName, purpose, enabled, problems, projects } = image;
  const onClose = () => setDialog(undefined);
  // A malformed annotation is shown as its default value and so never counts as changed. Sending all fields
  // repairs it.
  const saveEdit = (values: ImageValues, initialValues: ImageValues) =>
    editImage.mutateAsync({
      ...(problems.length > 0 && imageRequest(values)),
      ...changesBetween(imageRequest(initialValues), imageRequest(values)),
    });

  const actions = (
    <Flex gap={{ default: 'gapSm' }}>
      <Button onClick={() => setDialog('add')}>Add tag</Button>
      <Button variant="secondary" onClick={() => setDialog('edit')}>
        Edit
      </Button>
      <ActionMenu
        label={`More actions for ${displayName}`}
        actions={[
          {
            title: enabled ? 'Disable' : 'Enable',
            onClick: () => toggle.mutate({ enabled: !enabled }),
          },
          { title: 'Delete', onClick: () => setDialog('delete'), danger: true },
        ]}
      />
    </Flex>
  );
  const details = {
    'Used for': PURPOSES[purpose],
    Kind: purpose === 'workbench' && `${KINDS[image.kind]}, on port ${image.port}`,
    'Home folder': purpose === 'workbench' && image.homeFolder,
    'Offered to': projects.join(', ') || 'All projects',
  };
  return (
    <>
      <PageHeader
        title={displayName}
        description={image.description}
        parent={PARENT}
        badge={!enabled && <Label>Disabled</Label>}
        actions={actions}
      />
      <PageSection>
        <Stack hasGutter>
          {[...problems, ...(toggle.error ? [toggle.error.message] : [])].map((problem) => (
            <Alert
              key={problem}
              isInline
              variant="warning"
              component="p"
              className="slip-wrap"
              title={problem}
            />
          ))}
          <DetailsList details={details} isAutoFit autoFitMinModifier={{ default: '10rem' }} />
          <TagsTable image={image} />
        </Stack>
      </PageSection>
      {dialog === 'edit' && (
        <FormDialog
          wide
          title="Edit image"
          defaultValues={imageValues(image)}
          save={saveEdit}
          onClose={onClose}
        >
          <ImageFieldSet />
        </FormDialog>
      )}
      {dialog === 'add' && (
        <FormDialog
          wide
          title="Add tag"
          confirmLabel="Import"
          defaultValues={tagValues()}
          save={(values) => addTag.mutateAsync(newTagRequest(values))}
          onClose={onClose}
        >
          <SourceFields isNew />
          <ContentFields purpose={purpose} />
        </FormDialog>
      )}
      {dialog === 'delete' && (
        <DeleteImageDialog
          target={{ image: name }}
          onDeleted={() => void navigate(PARENT.to)}
          onClose={onClose}
        />
      )}
    </>
  );
}

export function ImagePage() {
  const { name } = useParams();
  const query = useQuery(adminImagesQuery);
  return (
    <QueryBoundary query={query} label="the image">
      {(images) => {
        const image = images.find((candidate) => candidate.name === name);
        if (image) return <ImageDetails image={image} />;
        return query.isFetching ? (
          <LoadingState label="the image" />
        ) : (
          <NotFound title="Image not found" back={{ to: PARENT.to, label: 'Go to the images' }} />
        );
      }}
    </QueryBoundary>
  );
}
