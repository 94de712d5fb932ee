import { useQuery } from '@tanstack/react-query';
import type { Image } from '@slipway/shared/api/images';
import type { Size } from '@slipway/shared/api/sizes';
import { homeClaimName } from '@slipway/shared/name-rules';
import { useForm, useWatch } from 'react-hook-form';
import { useNavigate } from 'react-router';
import { FormPage } from '../../components/form/form-page';
import { Loaded } from '../../components/loaded';
import { PageHeader } from '../../components/page-header';
import { ImagePicker } from '../images/image-picker';
import { NothingOffered } from '../images/nothing-offered';
import { imagesQuery } from '../images/queries';
import { findChoice, packageText } from '../images/search-images';
import { useProject } from '../projects/queries';
import { volumesQuery } from '../storage/queries';
import { listPath, pagePath, WORKBENCH } from '../workloads/kinds';
import { NewNameFields } from '../workloads/new-name-fields';
import { useWorkloadChange } from '../workloads/queries';
import { useResourceName } from '../workloads/use-resource-name';
import { SizePicker } from './size-picker';
import { amountsText, sizesQuery } from './sizes';

function CreateForm({ images, sizes }: { images: Image[]; sizes: Size[] }) {
  const project = useProject();
  const navigate = useNavigate();
  const create = useWorkloadChange(WORKBENCH, project.name);
  const volumes = useQuery(volumesQuery(project.name)).data ?? [];
  const defaultValues = {
    displayName: '',
    name: '',
    description: '',
    imageSelection: images[0]?.tags[0]?.selection ?? '',
    imageNamespace: images[0]?.namespace ?? '',
    size: sizes[0]?.name ?? '',
  };
  const form = useForm({ defaultValues });
  const values = { ...defaultValues, ...useWatch({ control: form.control }) };

  const name = useResourceName(WORKBENCH, values, (candidate) =>
    volumes.some((volume) => volume.name === homeClaimName(candidate)),
  );
  const { image, tag } = findChoice(images, values);
  const size = sizes.find((candidate) => candidate.name === values.size);

  const save = async (request: typeof defaultValues) => {
    const created = await create.mutateAsync({
      method: 'POST',
      body: { ...request, name: request.name.trim() || undefined },
    });
    await navigate(pagePath(WORKBENCH, created));
  };
  const summary = {
    Name: values.displayName.trim() || <span className="slip-subtle">Not named yet</span>,
    Project: project.displayName,
    Image: image && tag && `${image.displayName}, tag ${tag.name}`,
    Software: tag?.software.map(packageText).join(' · '),
    Size: size && `${size.displayName}: up to ${amountsText(size.limits)}`,
    'Home volume': name ? homeClaimName(name) : 'A new one',
  };
  return (
    <FormPage
      form={form}
      save={save}
      submitLabel="Create workbench"
      cancelTo={listPath(WORKBENCH, project.name)}
      summary={summary}
    >
      <NewNameFields resourceName={name} />
      <ImagePicker images={images} project={project.name} />
      <SizePicker sizes={sizes} />
    </FormPage>
  );
}

export function CreateWorkbenchPage() {
  const { name: project } = useProject();
  const images = useQuery(imagesQuery(project));
  const sizes = useQuery(sizesQuery(project));
  return (
    <>
      <PageHeader
        title="Create workbench"
        parent={{ to: listPath(WORKBENCH, project), title: WORKBENCH.title }}
      />
      <Loaded query={images} what="the catalog">
        {(offered) => (
          <Loaded query={sizes} what="the sizes">
            {(choices) =>
              offered.length > 0 ? (
                <CreateForm images={offered} sizes={choices} />
              ) : (
                <NothingOffered what="image" />
              )
            }
          </Loaded>
        )}
      </Loaded>
    </>
  );
}
