import { Content, Label, Stack } from '@patternfly/react-core';
import { useQuery } from '@tanstack/react-query';
import { shortDigest } from '@slipway/shared/image-reference';
import { QueryBoundary } from '../../../components/query-boundary';
import { SimpleTable } from '../../../components/simple-table';
import { StateLabel } from '../../workloads/state-label';
import { imageUsersQuery, type ImageTarget } from './queries';

/**
 * Lists the workloads that use an image, a tag or a digest, and those that have since switched to another.
 */
export const ImageUsersTable = ({ target }: { target: ImageTarget }) => (
  <QueryBoundary query={useQuery(imageUsersQuery(target))} label="the workloads">
    {(users) => {
      const moved = users.filter((user) => user.moved).length;
      const rows = users
        .toSorted((a, b) => Number(a.moved) - Number(b.moved))
        .map((user) => ({
          key: `${user.collection}/${user.project}/${user.name}`,
          cells: [
            <span key="name" className="slip-wrap">
              {user.displayName}
              <div className="slip-subtle">
                {user.project}
                {user.collection === 'tensorboards' && ' · TensorBoard'}
              </div>
            </span>,
            <span key="owner" className="slip-wrap">
              {user.owner ?? '—'}
            </span>,
            <>
              {user.imageSelection}
              <div className="slip-subtle">{user.digest && shortDigest(user.digest)}</div>
            </>,
            <>
              <StateLabel state={user.state} />{' '}
              {user.moved && (
                <Label color="green" variant="outline">
                  Moved
                </Label>
              )}
            </>,
          ],
        }));
      return (
        <Stack hasGutter>
          <Content component="p">
            {users.length === 0
              ? 'No workload uses this image.'
              : `Still using this image: ${users.length - moved}. Moved to another: ${moved}.`}
          </Content>
          {rows.length > 0 && (
            <SimpleTable label="Workloads" headings={['Name', 'Owner', 'Image', 'State']} rows={rows} />
          )}
        </Stack>
      );
    }}
  </QueryBoundary>
);
