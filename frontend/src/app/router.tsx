import type { Collection } from '@slipway/shared/api/stream';
import type { ComponentType } from 'react';
import { createBrowserRouter, Navigate, type RouteObject } from 'react-router';
import { Loading } from '../components/loaded';
import { Broken, NotFound } from '../components/not-found';
import { AdminGate } from '../features/admin/admin-gate';
import { Home } from '../features/projects/home';
import { ProjectGate } from '../features/projects/project-gate';
import { Requires } from '../features/projects/rights';
import { WorkbenchesPage } from '../features/workbenches/workbenches-page';
import { Shell } from './shell';

/** A page whose code is fetched when it is first shown. */
const page = <Name extends string>(
  path: string,
  load: () => Promise<Record<NoInfer<Name>, ComponentType>>,
  name: Name,
) => ({
  path,
  lazy: { Component: async () => (await load())[name] },
});

const needs = (of: Collection, verb: 'create' | 'patch', form: RouteObject) => ({
  element: <Requires of={of} verb={verb} />,
  children: [form],
});

// A resource name has no underscore, so `_new` can never hide one.
const projectPages = [
  { index: true, element: <Navigate to="workbenches" replace /> },
  { path: 'workbenches', Component: WorkbenchesPage },
  needs(
    'workbenches',
    'create',
    page('workbenches/_new', () => import('../features/workbenches/form-pages'), 'CreateWorkbenchPage'),
  ),
  page('workbenches/:name', () => import('../features/workbenches/workbench-page'), 'WorkbenchPage'),
  needs(
    'workbenches',
    'patch',
    page('workbenches/:name/edit', () => import('../features/workbenches/form-pages'), 'EditWorkbenchPage'),
  ),
  needs(
    'workbenches',
    'create',
    page('workbenches/:name/clone', () => import('../features/workbenches/form-pages'), 'CloneWorkbenchPage'),
  ),
  page('members', () => import('../features/projects/members-page'), 'MembersPage'),
  page('storage', () => import('../features/storage/storage-page'), 'StoragePage'),
  page('tensorboards', () => import('../features/tensorboards/tensorboards-page'), 'TensorboardsPage'),
  needs(
    'tensorboards',
    'create',
    page('tensorboards/_new', () => import('../features/tensorboards/form-pages'), 'CreateTensorboardPage'),
  ),
  page('tensorboards/:name', () => import('../features/tensorboards/tensorboard-page'), 'TensorboardPage'),
  needs(
    'tensorboards',
    'patch',
    page(
      'tensorboards/:name/edit',
      () => import('../features/tensorboards/form-pages'),
      'EditTensorboardPage',
    ),
  ),
];

const adminPages = [
  { index: true, element: <Navigate to="overview" replace /> },
  page('overview', () => import('../features/admin/usage/overview-page'), 'OverviewPage'),
  page('projects', () => import('../features/admin/projects/projects-page'), 'ProjectsPage'),
  page('projects/_new', () => import('../features/admin/projects/new-project-page'), 'NewProjectPage'),
  page('projects/:name/adopt', () => import('../features/admin/projects/adopt-page'), 'AdoptPage'),
  page('images', () => import('../features/admin/images/images-page'), 'ImagesPage'),
  page('images/_new', () => import('../features/admin/images/import-page'), 'ImportPage'),
  page('images/:name', () => import('../features/admin/images/image-page'), 'ImagePage'),
  page('system', () => import('../features/admin/system/system-page'), 'SystemPage'),
  page('digests', () => import('../features/admin/images/digests-page'), 'DigestsPage'),
  page('settings', () => import('../features/admin/settings/settings-page'), 'SettingsPage'),
];

export const router = createBrowserRouter([
  {
    ErrorBoundary: Broken,
    hydrateFallbackElement: <Loading what="Slipway" />,
    children: [
      page('/sign-in', () => import('../features/account/sign-in-page'), 'SignInPage'),
      {
        Component: Shell,
        children: [
          { index: true, Component: Home },
          { path: 'projects/:project', Component: ProjectGate, children: projectPages },
          page(
            'my-workbenches',
            () => import('../features/workbenches/my-workbenches-page'),
            'MyWorkbenchesPage',
          ),
          { path: 'admin', Component: AdminGate, children: adminPages },
          { path: '*', Component: NotFound },
        ],
      },
    ],
  },
]);
