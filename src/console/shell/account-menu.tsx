import { Avatar, Button, Menu, Text, UnstyledButton } from '@mantine/core';
import { LogOut, Receipt, UserRound } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { Link, useMatch, useNavigate } from 'react-router';
import { request } from '../api/client.js';
import { useAction, useQuery } from '../api/hooks.js';
import { Logout, Me } from '../api/session.generated.js';
import { currentSession, setSession, useUser } from '../api/session.js';
import { labelOf } from '../shared/format.js';
import { useSignInPath } from '../shared/use-sign-in-path.js';

/** An admin may have changed the person's name or role since they signed in. */
function useFreshAccount(isSignedIn: boolean): void {
  const me = useQuery(Me, {}, { enabled: isSignedIn }).data?.me;
  useEffect(() => {
    const session = currentSession();
    if (!me || session?.user.id !== me.id) return;
    if (JSON.stringify(me) !== JSON.stringify(session.user)) setSession({ ...session, user: me });
  }, [me]);
}

export function AccountMenu(): ReactNode {
  const user = useUser();
  const navigate = useNavigate();
  const signInPath = useSignInPath();
  const isSigningIn = useMatch('/sign-in');
  useFreshAccount(user !== null);
  // The browser forgets the token even when the server cannot be told.
  const signOut = useAction(
    async () => {
      const token = currentSession()?.token;
      await navigate('/', { flushSync: true });
      setSession(null);
      await request(Logout, {}, { token });
    },
    { refresh: false },
  );

  if (!user) {
    return (
      !isSigningIn && (
        <Button component={Link} to={signInPath} variant="default">
          Sign in
        </Button>
      )
    );
  }
  return (
    <Menu position="bottom-end" width={240} shadow="md" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <UnstyledButton aria-label={`Account of ${user.name}`}>
          <Avatar color="brand" size={34}>
            <UserRound size={18} />
          </Avatar>
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>
          <Text size="sm" fw={600} c="var(--mantine-color-text)" truncate>
            {user.name}
          </Text>
          <Text size="xs" truncate>
            {user.role && labelOf(user.role)} · {user.email}
          </Text>
        </Menu.Label>
        <Menu.Divider />
        <Menu.Item component={Link} to="/account" leftSection={<UserRound size={16} />}>
          Your account
        </Menu.Item>
        <Menu.Item component={Link} to="/orders" leftSection={<Receipt size={16} />}>
          Your orders
        </Menu.Item>
        <Menu.Item leftSection={<LogOut size={16} />} onClick={() => signOut.mutate()}>
          Sign out
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
