import { useLocation } from 'react-router';

/** The address of the sign-in screen, which then leads back here. */
export function useSignInPath(): string {
  const { pathname, search } = useLocation();
  return `/sign-in?${new URLSearchParams({ next: pathname + search })}`;
}
