import type { ReactNode } from 'react';
import { Navigate } from 'react-router';
import { useQuery } from '../api/hooks.js';
import { hasRole, useUser } from '../api/session.js';
import { Loading } from '../shared/states.js';
import { StoredAnything } from './landing.generated.js';

/** Sends a person on after signing in: to where they were going, or else staff to their work. */
export function Landing({ to }: { to: string }): ReactNode {
  const user = useUser();
  const mayBeFirstRun = hasRole(user, 'ADMIN') && to === '/';
  const { data, isLoading } = useQuery(StoredAnything, {}, { enabled: mayBeFirstRun });
  if (isLoading) return <Loading />;
  const isEmpty = data?.sources.nodes.length === 0 && data.articles.nodes.length === 0;
  if (to !== '/') return <Navigate to={to} replace />;
  if (mayBeFirstRun && isEmpty) return <Navigate to="/admin/start" replace />;
  if (hasRole(user, 'MODERATOR')) return <Navigate to="/newsroom/inbox" replace />;
  return <Navigate to={hasRole(user, 'AUTHOR') ? '/write/assignments' : '/'} replace />;
}
