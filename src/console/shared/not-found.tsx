import { Button } from '@mantine/core';
import { Compass } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { PageHeader } from './page-header.js';
import { Empty } from './states.js';

/** A whole screen, for an address that leads nowhere. */
export function NotFound({ what = 'page' }: { what?: string }): ReactNode {
  const home = (
    <Button component={Link} to="/" variant="default">
      Go to the catalogue
    </Button>
  );
  return (
    <>
      <PageHeader title="Not found" />
      <Empty icon={Compass} title={`There is no such ${what}`} action={home}>
        The address may be mistyped, or the {what} may be gone or closed to you.
      </Empty>
    </>
  );
}
