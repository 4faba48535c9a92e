import type { ReactNode } from 'react';
import { Navigate } from 'react-router';
import { useQuery } from '../api/hooks.js';
import { hasRole, useUser } from '../api/session.js';
import { Loading } from '../shared/states.js';
import { StoredAnything } from './landing.generated.js';

/** Sends a person on after signing in. The admin of an empty Gleaner goes to add the first source. */
export function Landing({ to }: { to: string }): ReactNode {
  const mayBeFirstRun = hasRole(useUser(), 'ADMIN') && to === '/';
  const { data, isLoading } = useQuery(StoredAnything, {}, { enabled: mayBeFirstRun });
  if (isLoading) return <Loading />;
  const isEmpty = data?.sources.nodes.length === 0 && data.articles.nodes.length === 0;
  return <Navigate to={mayBeFirstRun && isEmpty ? '/admin/start' : to} replace />;
}
