import { createBrowserRouter, Navigate } from 'react-router';
import { Loading } from '../components/loaded';
import { Broken, NotFound } from '../components/not-found';
import { Home } from '../features/projects/home';
import { ProjectGate } from '../features/projects/project-gate';
import { WorkbenchesPage } from '../features/workbenches/workbenches-page';
import { Shell } from './shell';

// A resource name has no underscore, so `_new` can never hide one.
const projectPages = [
  { index: true, element: <Navigate to="workbenches" replace /> },
  { path: 'workbenches', Component: WorkbenchesPage },
  {
    path: 'workbenches/_new',
    lazy: {
      Component: async () => (await import('../features/workbenches/create-page')).CreateWorkbenchPage,
    },
  },
  {
    path: 'workbenches/:name',
    lazy: { Component: async () => (await import('../features/workbenches/workbench-page')).WorkbenchPage },
  },
];

export const router = createBrowserRouter([
  {
    ErrorBoundary: Broken,
    hydrateFallbackElement: <Loading what="Slipway" />,
    children: [
      {
        path: '/sign-in',
        lazy: { Component: async () => (await import('../features/account/sign-in-page')).SignInPage },
      },
      {
        Component: Shell,
        children: [
          { index: true, Component: Home },
          { path: 'projects/:project', Component: ProjectGate, children: projectPages },
          { path: '*', Component: NotFound },
        ],
      },
    ],
  },
]);
