// Who is signed in. It is kept in the browser's storage, so that every tab agrees.
import { useSyncExternalStore } from 'react';
import type { Account, NewSession, Role } from './session.generated.js';

export type { Account, Role };

export interface Session extends NewSession {
  /** The server has refused the token. The screen stays as it is while the person signs in again. */
  hasEnded?: boolean;
}

const STORAGE_KEY = 'gleaner.session';
export const ROLES: Role[] = ['READER', 'AUTHOR', 'MODERATOR', 'ADMIN'];

const listeners = new Set<() => void>();
let session = readStored();
// On a fresh page there is no work to protect.
if (session && (session.hasEnded || Date.parse(session.expiresAt) < Date.now())) session = null;

addEventListener('storage', ({ key }) => {
  if (key === STORAGE_KEY || key === null) announce(readStored());
});

function readStored(): Session | null {
  try {
    const stored = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? 'null') as Session | null;
    return stored?.token && stored.user.id ? stored : null;
  } catch {
    return null;
  }
}

function announce(next: Session | null): void {
  session = next;
  for (const listener of listeners) listener();
}

export function currentSession(): Session | null {
  return session;
}

/** Signs in, or out with null. */
export function setSession(next: Session | null): void {
  localStorage.setItem(STORAGE_KEY, JSON.stringify(next));
  announce(next);
}

export function onSessionChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useSession(): Session | null {
  return useSyncExternalStore(onSessionChange, currentSession);
}

/** Null for a visitor. */
export function useUser(): Account | null {
  return useSession()?.user ?? null;
}

/** Each role includes the ones before it. This only chooses what to show: the server decides what is allowed. */
export function hasRole(user: Account | null, lowest: Role | undefined): boolean {
  return !lowest || (user?.role != null && ROLES.indexOf(user.role) >= ROLES.indexOf(lowest));
}
