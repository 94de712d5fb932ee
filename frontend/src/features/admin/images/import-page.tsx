import { cleanReference } from '@slipway/shared/image-reference';
import { useForm, useWatch } from 'react-hook-form';
import { useNavigate } from 'react-router';
import { FormPage } from '../../../components/form/form-page';
import { PageHeader } from '../../../components/page-header';
import { useImportImage } from './mutations';
import { ImageFieldSet, imageRequest, imageValues, PURPOSES } from './image-fields';
import { ContentFields, newTagRequest, SourceFields, tagValues } from './tag-fields';

const defaultValues = {
  ...imageValues({
    displayName: '',
    description: '',
    purpose: 'workbench',
    kind: 'jupyter',
    homeFolder: '/home/jovyan',
    port: 8888,
    order: 100,
    projects: [],
  }),
  ...tagValues(),
};

export function ImportPage() {
  const navigate = useNavigate();
  const importImage = useImportImage();
  const form = useForm({ defaultValues });
  const [displayName, reference, purpose, projects] = useWatch({
    control: form.control,
    name: ['displayName', 'reference', 'purpose', 'projects'],
  });
  const save = async (values: typeof defaultValues) => {
    const { name } = await importImage.mutateAsync({ ...imageRequest(values), ...newTagRequest(values) });
    await navigate(`/admin/images/${name}`);
  };
  const summary = {
    Name: displayName,
    Source: cleanReference(reference),
    'Used for': PURPOSES[purpose],
    'Offered to': projects.trim() || 'All projects',
  };
  return (
    <>
      <PageHeader title="Import image" parent={{ to: '/admin/images', title: 'Images' }} />
      <FormPage form={form} save={save} submitLabel="Import" cancelTo="/admin/images" summary={summary}>
        <SourceFields isNew />
        <ImageFieldSet autoFocus={false} />
        <ContentFields purpose={purpose} />
      </FormPage>
    </>
  );
}
