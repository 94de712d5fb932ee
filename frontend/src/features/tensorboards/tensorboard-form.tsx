import type { Tensorboard, TensorboardVersion } from '@slipway/shared/api/tensorboards';
import type { Volume } from '@slipway/shared/api/volumes';
import { useForm, useWatch } from 'react-hook-form';
import { useNavigate } from 'react-router';
import { api } from '../../api/client';
import { FormPage } from '../../components/form/form-page';
import { useProject } from '../projects/queries';
import { listPath, pagePath, TENSORBOARD } from '../workloads/kinds';
import { useWorkloadMutation } from '../workloads/mutations';
import { NameFields } from '../workloads/name-fields';
import { NewNameFields } from '../workloads/new-name-fields';
import { useResourceName } from '../workloads/use-resource-name';
import { locationOf, requestOf, type BoardValues } from './form-values';
import { RunFields } from './run-fields';
import { VersionChoice } from './version-choice';

interface Props {
  defaultValues: BoardValues;
  versions: TensorboardVersion[];
  volumes: Volume[];
  /** The board that is being edited, if it is not a new one. */
  board?: Tensorboard;
}

export function TensorboardForm({ defaultValues, versions, volumes, board }: Props) {
  const project = useProject();
  const navigate = useNavigate();
  const mutation = useWorkloadMutation(TENSORBOARD, project.name, (entered: BoardValues) => {
    const body = requestOf(entered);
    return board
      ? api.request('PATCH /api/v1/projects/{project}/tensorboards/{name}', {
          params: { project: project.name, name: board.name },
          body,
        })
      : api.request('POST /api/v1/projects/{project}/tensorboards', {
          params: { project: project.name },
          body: { ...body, name: entered.name.trim() || undefined },
        });
  });
  const form = useForm({ defaultValues });
  const values = useWatch({ control: form.control }) as BoardValues;
  const name = useResourceName(TENSORBOARD, values);

  const save = async (entered: BoardValues) => {
    const saved = await mutation.mutateAsync(entered);
    await navigate(pagePath(TENSORBOARD, saved));
  };
  const summary = {
    Name: values.displayName.trim() || <span className="slip-subtle">Not named yet</span>,
    Project: project.displayName,
    Version:
      versions.find(({ selection }) => selection === values.imageSelection)?.version ?? values.imageSelection,
    Runs: values.runs.map((run, index) => (
      <div key={index}>
        {run.name} <div className="slip-subtle">{locationOf(run)}</div>
      </div>
    )),
  };
  return (
    <FormPage
      form={form}
      save={save}
      submitLabel={board ? 'Save' : 'Create TensorBoard'}
      cancelTo={board ? pagePath(TENSORBOARD, board) : listPath(TENSORBOARD, project.name)}
      summary={summary}
      footnote={
        board &&
        board.state !== 'Stopped' && (
          <div className="slip-subtle">A new version or new runs restart it. Its link stays the same.</div>
        )
      }
    >
      {board ? <NameFields /> : <NewNameFields resourceName={name} />}
      <VersionChoice versions={versions} />
      <RunFields runs={values.runs} volumes={volumes} />
    </FormPage>
  );
}
