import { Button } from '@mantine/core';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { IssueFiles } from './issues.generated.js';

/** The addresses are signed for the reader and expire, so the screen must keep asking for fresh ones. */
export function IssueDownloads({ issue }: { issue: IssueFiles }): ReactNode {
  return Object.entries({ EPUB: issue.epubUrl, HTML: issue.zipUrl }).map(([format, url]) => (
    <Button
      key={format}
      component="a"
      href={url}
      download
      variant="default"
      leftSection={<Download size={16} />}
      aria-label={`Download as ${format}`}
    >
      {format}
    </Button>
  ));
}
