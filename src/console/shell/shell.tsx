import {
  ActionIcon,
  AppShell,
  Burger,
  Button,
  Group,
  Loader,
  ThemeIcon,
  useComputedColorScheme,
  useMantineColorScheme,
} from '@mantine/core';
import { useDidUpdate, useDisclosure } from '@mantine/hooks';
import { ModalsProvider } from '@mantine/modals';
import { Moon, Sun, Wheat } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { Link, Outlet, ScrollRestoration, useLocation, useNavigation } from 'react-router';
import { useUser } from '../api/session.js';
import { AccountMenu } from './account-menu.js';
import { Navigation } from './navigation.js';
import classes from './shell.module.css';
import { SessionEndedDialog } from './sign-in.js';

function ColourSchemeToggle(): ReactNode {
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme() === 'dark' ? 'light' : 'dark';
  return (
    <ActionIcon
      variant="subtle"
      color="gray"
      size="lg"
      aria-label={`Use the ${other} theme`}
      onClick={() => setColorScheme(other)}
    >
      {other === 'dark' ? <Moon size={18} /> : <Sun size={18} />}
    </ActionIcon>
  );
}

export function Shell(): ReactNode {
  const user = useUser();
  const [isMenuOpen, menu] = useDisclosure();
  const { pathname } = useLocation();
  const isNavigating = useNavigation().state !== 'idle';
  const content = useRef<HTMLDivElement>(null);

  // A new screen starts at its top for keyboards and screen readers, unless it has taken the focus itself.
  useDidUpdate(() => {
    if (!content.current?.contains(document.activeElement)) content.current?.focus({ preventScroll: true });
  }, [pathname]);

  return (
    // The key drops every screen's state when another person signs in.
    <ModalsProvider key={user?.id}>
      <AppShell
        header={{ height: 56 }}
        navbar={{ width: 232, breakpoint: 'sm', collapsed: { mobile: !isMenuOpen } }}
      >
        <AppShell.Header>
          <Button component="a" href="#content" className={classes.skip}>
            Skip to the content
          </Button>
          <Group h="100%" px="md" gap="xs" wrap="nowrap">
            <Burger
              opened={isMenuOpen}
              onClick={menu.toggle}
              hiddenFrom="sm"
              size="sm"
              aria-label="Menu"
              aria-expanded={isMenuOpen}
            />
            <Link to="/" className={classes.brand} onClick={menu.close}>
              <ThemeIcon size={30}>
                <Wheat size={18} />
              </ThemeIcon>
              Gleaner
            </Link>
            {isNavigating && <Loader size="xs" />}
            <Group ml="auto" gap="xs" wrap="nowrap">
              <ColourSchemeToggle />
              <AccountMenu />
            </Group>
          </Group>
        </AppShell.Header>
        <AppShell.Navbar p="sm" aria-label="Main" className={classes.navbar} mod={{ open: isMenuOpen }}>
          <Navigation onFollow={menu.close} />
        </AppShell.Navbar>
        <AppShell.Main>
          <div id="content" ref={content} tabIndex={-1} className={classes.content}>
            <Outlet />
          </div>
        </AppShell.Main>
      </AppShell>
      <SessionEndedDialog />
      <ScrollRestoration />
    </ModalsProvider>
  );
}
