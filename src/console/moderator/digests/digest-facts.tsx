import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { countOf } from '../../shared/format.js';
import { Time } from '../../shared/time.js';
import type { DeskDigest } from './digests.generated.js';

export function DigestFacts({ digest }: { digest: DeskDigest }): ReactNode {
  const facts = [
    digest.category?.name,
    countOf(digest.entryCount, 'article'),
    digest.readerArticleCount < digest.entryCount && `readers get ${digest.readerArticleCount || 'none'}`,
    digest.priority > 0 && 'in demand',
  ];
  return (
    <>
      {facts.filter(Boolean).join(' · ')} · <Time value={digest.createdAt} relative />
    </>
  );
}

export function describeReadersShare({ entryCount, readerArticleCount }: DeskDigest): string {
  if (readerArticleCount === 0) return 'It holds no public article, so only staff can get it.';
  if (readerArticleCount === entryCount) return `Readers get ${countOf(entryCount, 'article')}.`;
  return `Readers get ${readerArticleCount} of its ${entryCount} articles. The rest are private.`;
}

export function DigestHolder({ digest: { assignment } }: { digest: DeskDigest }): ReactNode {
  if (!assignment) return <Badge color="gray">No author</Badge>;
  const { status, author } = assignment;
  if (status === 'COMPLETED') return <Badge>Done by {author.name}</Badge>;
  return (
    <Badge color="blue">
      {status === 'OFFERED' ? 'Offered to' : 'With'} {author.name}
    </Badge>
  );
}
