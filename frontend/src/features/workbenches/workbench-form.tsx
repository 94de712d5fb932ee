import { FormSection } from '@patternfly/react-core';
import type { Image } from '@slipway/shared/api/images';
import type { Capacity, IdleRules, Size } from '@slipway/shared/api/sizes';
import type { Workbench } from '@slipway/shared/api/workbenches';
import type { RequestBody } from '@slipway/shared/client/routes';
import { formatDuration } from '@slipway/shared/duration';
import { homeClaimName } from '@slipway/shared/name-rules';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import { useNavigate } from 'react-router';
import { api } from '../../api/client';
import { useIdempotencyKey } from '../../api/use-idempotency-key';
import { changesBetween } from '../../components/form/changes';
import { CheckboxField } from '../../components/form/checkbox-field';
import { FormPage } from '../../components/form/form-page';
import { TextField } from '../../components/form/text-field';
import { ImagePicker } from '../images/image-picker';
import { findChoice, formatPackage } from '../images/search-images';
import { useProject } from '../projects/queries';
import { volumesQuery } from '../storage/queries';
import { detailsPath, listPath, WORKBENCH } from '../workloads/kinds';
import { useEditWorkbench, useWorkloadMutation } from '../workloads/mutations';
import { NameFields } from '../workloads/name-fields';
import { NewNameFields } from '../workloads/new-name-fields';
import { workloadsQuery } from '../workloads/queries';
import { useResourceName } from '../workloads/use-resource-name';
import { CapacitySummary } from './capacity-summary';
import { CURRENT_SIZE, resourcesOf, toRequest, type WorkbenchValues } from './form-values';
import { formatResources } from './format-resources';
import { SizePicker } from './size-picker';
import { HomeVolumeFields, MountFields } from './storage-fields';
import { VariableFields } from './variable-fields';

export interface FormOptions {
  images: Image[];
  sizes: Size[];
  capacity: Capacity;
}

interface Props extends FormOptions {
  defaultValues: WorkbenchValues;
  /** The workbench to edit. Undefined when creating one. */
  workbench?: Workbench;
  cloneOf?: string;
}

function idleHelp({ defaultMinutes, maxMinutes, gpuMinutes }: IdleRules): string {
  const text = (minutes: number) => formatDuration(minutes * 60_000);
  const effectiveDefault = defaultMinutes || maxMinutes;
  return [
    `Leave it empty for the default: ${effectiveDefault ? text(effectiveDefault) : 'never'}.`,
    maxMinutes && `At most ${text(maxMinutes)}.`,
    gpuMinutes && `With a GPU, at most ${text(gpuMinutes)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** The PATCH body: the fields that the user changed and, as `expected`, their values when the form opened. */
function toPatch(original: Workbench, before: WorkbenchValues, after: WorkbenchValues) {
  const { expected: changed, ...changes } = changesBetween(toRequest(before), toRequest(after));
  const image = ('imageSelection' in changed || 'imageNamespace' in changed) && {
    imageSelection: after.imageSelection,
    imageNamespace: after.imageNamespace,
  };
  return {
    ...changes,
    ...image,
    restart: after.restart,
    expected: Object.fromEntries(Object.entries(original).filter(([field]) => field in changed)),
  };
}

export function WorkbenchForm({ images, sizes, capacity, workbench, cloneOf, ...props }: Props) {
  const project = useProject();
  const navigate = useNavigate();
  const [{ defaultValues, original }] = useState({ defaultValues: props.defaultValues, original: workbench });
  const edit = useEditWorkbench(project.name);
  const { headers } = useIdempotencyKey();
  const create = useWorkloadMutation(
    WORKBENCH,
    project.name,
    (body: RequestBody<'POST /api/v1/projects/{project}/workbenches'>) =>
      api.request('POST /api/v1/projects/{project}/workbenches', {
        params: { project: project.name },
        headers,
        body,
      }),
  );
  const workbenches = useQuery(workloadsQuery(WORKBENCH, project.name)).data ?? [];
  const volumes = useQuery(volumesQuery(project.name)).data ?? [];
  const form = useForm({ defaultValues });
  const values = useWatch({ control: form.control }) as WorkbenchValues;

  const name = useResourceName(
    WORKBENCH,
    values,
    (candidate) => !values.homeVolume && volumes.some((volume) => volume.name === homeClaimName(candidate)),
  );
  const { image, tag } = findChoice(images, values);
  const currentResources = defaultValues.size === CURRENT_SIZE ? original?.resources : undefined;
  const heldResources = workbench?.steps[0]?.progress === 'done' ? workbench.resources : undefined;
  const requested = resourcesOf(values, sizes, capacity, currentResources);
  const gpu = capacity.accelerators.find((candidate) => candidate.name === values.accelerator.name);

  const save = async (entered: WorkbenchValues) => {
    const { homeVolume, homeVolumeSize } = entered;
    const createRequest = {
      ...toRequest(entered),
      name: entered.name.trim() || undefined,
      cloneOf,
      ...(homeVolume ? { homeVolume } : { homeVolumeSize }),
    };
    const saved = await (original
      ? edit.mutateAsync({ name: original.name, body: toPatch(original, defaultValues, entered) })
      : create.mutateAsync(createRequest));
    await navigate(detailsPath(WORKBENCH, saved));
  };
  const summary = {
    Name: values.displayName.trim() || <span className="slip-subtle">Not named yet</span>,
    Image:
      image && tag ? (
        <>
          {image.displayName}, tag {tag.name}
          <div className="slip-subtle">{tag.software.map(formatPackage).join(' · ')}</div>
        </>
      ) : (
        values.imageSelection
      ),
    Size:
      requested &&
      `${sizes.find((size) => size.name === values.size)?.displayName ?? 'Custom'}: up to ${formatResources(requested.limits) || 'any amount'}`,
    GPU: gpu && `${values.accelerator.count} × ${gpu.displayName}`,
    'Home volume': original
      ? original.homeVolume
      : values.homeVolume || (name ? homeClaimName(name) : 'New volume'),
  };
  const summaryFooter = (
    <>
      <CapacitySummary
        requested={requested}
        accelerator={values.accelerator}
        capacity={capacity}
        workbenches={workbenches}
        heldResources={heldResources}
      />
      {workbench?.state === 'Running' && (
        <CheckboxField
          name="restart"
          label="Restart now"
          help="A restart ends running cells. Otherwise the workbench runs unchanged until you restart it."
        />
      )}
    </>
  );
  const submitLabel = !original
    ? 'Create workbench'
    : values.restart
      ? 'Save and restart now'
      : workbench?.state === 'Running'
        ? 'Save, restart later'
        : 'Save';
  return (
    <FormPage
      form={form}
      save={save}
      submitLabel={submitLabel}
      cancelTo={original ? detailsPath(WORKBENCH, original) : listPath(WORKBENCH, project.name)}
      summary={summary}
      summaryFooter={summaryFooter}
    >
      {original ? <NameFields /> : <NewNameFields resourceName={name} />}
      <ImagePicker images={images} project={project.name} />
      <SizePicker
        sizes={sizes}
        capacity={capacity}
        currentResources={currentResources}
        heldResources={heldResources}
      />
      {!original && <HomeVolumeFields volumes={volumes} />}
      <MountFields volumes={volumes.filter((volume) => volume.name !== original?.homeVolume)} />
      <VariableFields />
      <FormSection title="Idle stop" titleElement="h2">
        <TextField
          name="idleMinutes"
          label="Idle minutes before the workbench stops"
          help={idleHelp(capacity.idle)}
        />
      </FormSection>
    </FormPage>
  );
}
