import { useQuery } from '@tanstack/react-query';
import { Outlet } from 'react-router';
import { NotFound } from '../../components/not-found';
import { meQuery } from '../account/queries';

export const RequireAdmin = () =>
  useQuery(meQuery).data?.admin ? (
    <Outlet />
  ) : (
    <NotFound title="This page is for admins">
      An admin of Slipway is whoever may update the ImageStreams of its catalog.
    </NotFound>
  );
