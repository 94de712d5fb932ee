import { useQuery } from '@tanstack/react-query';
import { Outlet } from 'react-router';
import { NotFound } from '../../components/not-found';
import { meQuery } from '../account/queries';

export const RequireAdmin = () =>
  useQuery(meQuery).data?.admin ? (
    <Outlet />
  ) : (
    <NotFound title="This page is for admins">
      Slipway’s admins are the users who may update ImageStreams in the catalog namespace.
    </NotFound>
  );
