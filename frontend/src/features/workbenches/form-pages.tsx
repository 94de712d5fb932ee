import { useQuery } from '@tanstack/react-query';
import type { Workbench } from '@slipway/shared/api/workbenches';
import type { ReactNode } from 'react';
import { Loaded } from '../../components/loaded';
import { PageHeader } from '../../components/page-header';
import { NothingOffered } from '../images/nothing-offered';
import { imagesQuery } from '../images/queries';
import { useProject } from '../projects/queries';
import { listPath, pagePath, WORKBENCH } from '../workloads/kinds';
import { WithWorkload } from '../workloads/with-workload';
import { blankValues, OWN, valuesOf } from './form-values';
import { capacityQuery, sizesQuery } from './sizes';
import { WorkbenchForm, type Choices } from './workbench-form';

function WithChoices({ children }: { children: (choices: Choices) => ReactNode }) {
  const { name: project } = useProject();
  const [images, sizes, capacity] = [
    useQuery(imagesQuery(project)),
    useQuery(sizesQuery(project)),
    useQuery(capacityQuery(project)),
  ];
  if (images.data && sizes.data && capacity.data)
    return children({ images: images.data, sizes: sizes.data, capacity: capacity.data });
  return (
    <Loaded<unknown> query={[images, sizes, capacity].find(({ data }) => !data) ?? images} what="the catalog">
      {() => null}
    </Loaded>
  );
}

export const CreateWorkbenchPage = () => (
  <>
    <PageHeader
      title="Create workbench"
      parent={{ to: listPath(WORKBENCH, useProject().name), title: WORKBENCH.title }}
    />
    <WithChoices>
      {(choices) => {
        const [image] = choices.images;
        if (!image) return <NothingOffered what="image" />;
        const defaultValues = {
          ...blankValues(choices.sizes, choices.capacity),
          imageSelection: image.tags[0]?.selection ?? '',
          imageNamespace: image.namespace,
        };
        return <WorkbenchForm {...choices} defaultValues={defaultValues} />;
      }}
    </WithChoices>
  </>
);

function OfWorkbench({
  title,
  description,
  children,
}: {
  title: string;
  description?: string;
  children: (workbench: Workbench, choices: Choices) => ReactNode;
}) {
  return (
    <WithWorkload kind={WORKBENCH}>
      {(workbench) => (
        <>
          <PageHeader
            title={title}
            description={description}
            parent={{ to: pagePath(WORKBENCH, workbench), title: workbench.displayName }}
          />
          <WithChoices>{(choices) => children(workbench, choices)}</WithChoices>
        </>
      )}
    </WithWorkload>
  );
}

export const EditWorkbenchPage = () => (
  <OfWorkbench title="Edit workbench">
    {(workbench, choices) => (
      <WorkbenchForm
        {...choices}
        workbench={workbench}
        defaultValues={valuesOf(workbench, choices.sizes, choices.capacity)}
      />
    )}
  </OfWorkbench>
);

export const CloneWorkbenchPage = () => (
  <OfWorkbench
    title="Clone workbench"
    description="The clone has the same set-up, secret variables included. Files in the home folder are not copied."
  >
    {(workbench, choices) => {
      const values = valuesOf(workbench, choices.sizes, choices.capacity);
      // A new workbench takes a size as it is defined today.
      const size =
        values.size === OWN
          ? (choices.sizes.find(({ name }) => name === workbench.size) ?? choices.sizes[0])?.name
          : values.size;
      return (
        <WorkbenchForm
          {...choices}
          cloneOf={workbench.name}
          defaultValues={{ ...values, size: size ?? '', displayName: `Copy of ${workbench.displayName}` }}
        />
      );
    }}
  </OfWorkbench>
);
