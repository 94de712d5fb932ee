import { Content, Label, Stack } from '@patternfly/react-core';
import { useQuery } from '@tanstack/react-query';
import { shortDigest } from '@slipway/shared/image-reference';
import { QueryBoundary } from '../../../components/query-boundary';
import { SimpleTable } from '../../../components/simple-table';
import { StateLabel } from '../../workloads/state-label';
import { imageUsersQuery, type ImageTarget } from './queries';

/** Who has an image, a tag or a digest, and who has moved on from it. */
export const ImageUsersTable = ({ target }: { target: ImageTarget }) => (
  <QueryBoundary query={useQuery(imageUsersQuery(target))} label="its users">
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
            {users.length === 0 ? 'Nobody uses it.' : `${users.length - moved} on it, ${moved} moved on.`}
          </Content>
          {rows.length > 0 && (
            <SimpleTable label="Users" headings={['Name', 'Owner', 'Runs', 'State']} rows={rows} />
          )}
        </Stack>
      );
    }}
  </QueryBoundary>
);
