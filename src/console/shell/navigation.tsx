import { NavLink, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link, matchPath, useLocation } from 'react-router';
import { hasRole, useUser } from '../api/session.js';
import { areas } from './areas.js';
import classes from './shell.module.css';

// An admin's navigation is taller than a laptop's screen.
function reveal(link: HTMLAnchorElement | null): void {
  const bar = link?.closest('nav');
  if (!link || !bar) return;
  // `scrollIntoView` would also move the place where the Tab key starts.
  const hidden = link.getBoundingClientRect().bottom - bar.getBoundingClientRect().bottom;
  if (hidden > 0) bar.scrollTop += hidden + link.offsetHeight;
}

export function Navigation({ onFollow }: { onFollow: () => void }): ReactNode {
  const user = useUser();
  const { pathname } = useLocation();
  const sections = areas
    .map((area) => ({
      title: area.title,
      links: area.screens.flatMap(({ path, link, role = area.role }) =>
        link && hasRole(user, role) ? [{ path, ...link }] : [],
      ),
    }))
    .filter(({ links }) => links.length > 0);
  // The longest match, so that /admin/sources/7 marks /admin/sources and not /admin.
  const [current] = sections
    .flatMap(({ links }) => links.map(({ path }) => path))
    .filter((path) => matchPath({ path, end: path === '/' }, pathname))
    .sort((one, other) => other.length - one.length);

  return (
    <Stack gap="md">
      {sections.map(({ title, links }) => (
        <div key={title} role="group" aria-label={title}>
          <Text size="xs" fw={600} c="dimmed" px="sm" py={4} aria-hidden>
            {title}
          </Text>
          {links.map(({ path, label, icon: Icon }) => (
            <NavLink
              key={path}
              component={Link}
              to={path}
              label={label}
              leftSection={<Icon size={17} />}
              aria-current={path === current ? 'page' : undefined}
              ref={path === current ? reveal : undefined}
              className={classes.link}
              onClick={onFollow}
            />
          ))}
        </div>
      ))}
    </Stack>
  );
}
