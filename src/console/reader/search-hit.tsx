import { Fragment, type ReactNode } from 'react';
import { ArticleRow } from '../shared/article-row.js';
import type { ReaderHit } from './search.generated.js';

function withMarks({ text, highlights }: NonNullable<ReaderHit['snippet']>): ReactNode {
  return (
    <>
      {highlights.map(({ start, end }, position) => (
        <Fragment key={start}>
          {text.slice(highlights[position - 1]?.end ?? 0, start)}
          <mark>{text.slice(start, end)}</mark>
        </Fragment>
      ))}
      {text.slice(highlights.at(-1)?.end ?? 0)}
    </>
  );
}

export function SearchHit({ article, children }: { article: ReaderHit; children?: ReactNode }): ReactNode {
  return (
    <ArticleRow article={article} excerpt={article.snippet ? withMarks(article.snippet) : undefined}>
      {children}
    </ArticleRow>
  );
}
