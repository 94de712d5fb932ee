import { useQuery } from '@tanstack/react-query';
import type { TensorboardVersion } from '@slipway/shared/api/tensorboards';
import type { Volume } from '@slipway/shared/api/volumes';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { Loaded } from '../../components/loaded';
import { PageHeader } from '../../components/page-header';
import { NothingOffered } from '../images/nothing-offered';
import { useProject } from '../projects/queries';
import { volumesQuery } from '../storage/queries';
import { listPath, pagePath, TENSORBOARD } from '../workloads/kinds';
import { WithWorkload } from '../workloads/with-workload';
import { NO_S3, S3, valuesOf } from './form-values';
import { versionsQuery } from './queries';
import { TensorboardForm } from './tensorboard-form';

function WithChoices({
  children,
}: {
  children: (versions: TensorboardVersion[], volumes: Volume[]) => ReactNode;
}) {
  const { name: project } = useProject();
  const volumes = useQuery({ ...volumesQuery(project), gcTime: 0 });
  return (
    <Loaded query={useQuery(versionsQuery(project))} what="the versions">
      {(versions) => (
        <Loaded query={volumes} what="the volumes">
          {(found) => children(versions, found)}
        </Loaded>
      )}
    </Loaded>
  );
}

/** `?volume=` and `?name=` fill in the form, as "Open in TensorBoard" does. */
export function CreateTensorboardPage() {
  const [params] = useSearchParams();
  const parent = { to: listPath(TENSORBOARD, useProject().name), title: TENSORBOARD.title };
  return (
    <>
      <PageHeader title="Create TensorBoard" parent={parent} />
      <WithChoices>
        {(versions, volumes) => {
          const version = versions.find((entry) => entry.default) ?? versions[0];
          if (!version) return <NothingOffered what="version of TensorBoard" />;
          const defaultValues = {
            displayName: params.get('name') ?? '',
            name: '',
            description: '',
            imageSelection: version.selection,
            imageNamespace: version.namespace,
            runs: [{ name: 'logs', source: params.get('volume') ?? volumes[0]?.name ?? S3, location: '' }],
            s3: NO_S3,
          };
          return <TensorboardForm defaultValues={defaultValues} versions={versions} volumes={volumes} />;
        }}
      </WithChoices>
    </>
  );
}

export const EditTensorboardPage = () => (
  <WithWorkload kind={TENSORBOARD}>
    {(board) => (
      <>
        <PageHeader
          title="Edit TensorBoard"
          parent={{ to: pagePath(TENSORBOARD, board), title: board.displayName }}
        />
        <WithChoices>
          {(versions, volumes) => (
            <TensorboardForm
              board={board}
              defaultValues={valuesOf(board)}
              versions={versions}
              volumes={volumes}
            />
          )}
        </WithChoices>
      </>
    )}
  </WithWorkload>
);
