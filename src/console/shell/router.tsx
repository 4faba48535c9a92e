import { Button } from '@mantine/core';
import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  createBrowserRouter,
  Navigate,
  Outlet,
  useLocation,
  useRouteError,
  type RouteObject,
} from 'react-router';
import { hasRole, useUser, type Role } from '../api/session.js';
import { NotFound } from '../shared/not-found.js';
import { PageHeader } from '../shared/page-header.js';
import { Empty, Loading } from '../shared/states.js';
import { useSignInPath } from '../shared/use-sign-in-path.js';
import { areas } from './areas.js';
import { Shell } from './shell.js';
import { SignInScreen } from './sign-in.js';

function RequireRole({ role }: { role: Role | undefined }): ReactNode {
  const user = useUser();
  const signInPath = useSignInPath();
  // Signing out changes the address first, and this may be drawn once more before the next screen is.
  const isLeft = useLocation().pathname !== location.pathname;
  if (hasRole(user, role)) return <Outlet />;
  if (!user) return !isLeft && <Navigate to={signInPath} replace />;
  return (
    <>
      <PageHeader title="No access" />
      <Empty icon={Lock} title={`This screen is for ${role?.toLowerCase()}s`}>
        An admin can change your role.
      </Empty>
    </>
  );
}

function Crashed(): ReactNode {
  const error = useRouteError();
  return (
    <>
      <PageHeader title="Something went wrong" />
      <Empty
        title="This screen could not be shown"
        action={<Button onClick={() => location.reload()}>Reload</Button>}
      >
        {error instanceof Error && error.message}
      </Empty>
    </>
  );
}

const screens: RouteObject[] = areas.flatMap((area) =>
  area.screens.map(({ path, load, role = area.role }) => ({
    element: <RequireRole role={role} />,
    children: [{ path, lazy: { Component: load } }],
  })),
);

export const router = createBrowserRouter([
  {
    Component: Shell,
    ErrorBoundary: Crashed,
    children: [
      {
        ErrorBoundary: Crashed,
        HydrateFallback: Loading,
        children: [
          ...screens,
          { path: '/sign-in', Component: SignInScreen },
          { path: '*', element: <NotFound /> },
        ],
      },
    ],
  },
]);
