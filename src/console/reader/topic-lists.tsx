import { Button, Group, Text } from '@mantine/core';
import { ThumbsDown, ThumbsUp, Undo2 } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import { useMutation, usePages } from '../api/hooks.js';
import { Paged } from '../shared/paged.js';
import { Empty } from '../shared/states.js';
import { useFilters } from '../shared/use-filters.js';
import { NarrowingTerms } from './narrowing-terms.js';
import { NO_PAGE } from './no-page.js';
import { SearchHit } from './search-hit.js';
import { ReaderSearch, type ReaderHit } from './search.generated.js';
import { JudgeArticle, TopicJudged, TopicMatches, UndoJudgment } from './topics.generated.js';

interface Judged {
  topicId: string;
  articleId: string;
}

/** The row is about to leave the list, and would take the keyboard's place with it. */
function focusNextRow({ currentTarget }: MouseEvent): void {
  const next = currentTarget.closest('article')?.nextElementSibling;
  next?.querySelector('button')?.focus({ preventScroll: true });
}

function JudgeButtons(judged: Judged): ReactNode {
  const judge = useMutation(JudgeArticle);
  const chosen = judge.isError ? undefined : judge.variables?.relevant;
  return (
    <Group gap={6} ml="auto">
      {[true, false].map((relevant) => (
        <Button
          key={String(relevant)}
          variant={chosen === relevant ? 'filled' : 'default'}
          aria-pressed={chosen === relevant}
          size="xs"
          leftSection={relevant ? <ThumbsUp size={14} /> : <ThumbsDown size={14} />}
          onClick={(event) => {
            focusNextRow(event);
            judge.mutate({ ...judged, relevant });
          }}
        >
          {relevant ? 'Relevant' : 'Not relevant'}
        </Button>
      ))}
    </Group>
  );
}

function UndoButton(judged: Judged): ReactNode {
  const undo = useMutation(UndoJudgment);
  return (
    <Button
      variant="default"
      size="xs"
      ml="auto"
      leftSection={<Undo2 size={14} />}
      loading={undo.isPending}
      onClick={(event) => {
        focusNextRow(event);
        undo.mutate(judged);
      }}
    >
      Undo
    </Button>
  );
}

function rowsOf(topicId: string, articles: ReaderHit[], Buttons: (judged: Judged) => ReactNode): ReactNode {
  return articles.map((article) => (
    <SearchHit key={article.id} article={article}>
      <Buttons topicId={topicId} articleId={article.id} />
    </SearchHit>
  ));
}

function AllMatches({ id }: { id: string }): ReactNode {
  const pages = usePages(TopicMatches, { id }, (data) => data.topic?.matches ?? NO_PAGE, { refresh: 'live' });
  const empty = (
    <Empty title="Nothing left to mark">New articles on this topic appear here as they arrive.</Empty>
  );
  return (
    <Paged pages={pages} empty={empty}>
      {({ nodes }) => rowsOf(id, nodes, JudgeButtons)}
    </Paged>
  );
}

function NarrowedMatches({ id, query }: { id: string; query: string }): ReactNode {
  const pages = usePages(ReaderSearch, { query, filter: { topicId: id } }, (data) => data.search, {
    refresh: 'live',
  });
  return (
    <Paged pages={pages} empty={<Empty title="Nothing in this topic has these words" />}>
      {({ nodes }) => rowsOf(id, nodes, JudgeButtons)}
    </Paged>
  );
}

export function Matches({ id, words }: { id: string; words: string }): ReactNode {
  const [{ q: query }, setFilters] = useFilters('q');
  return (
    <>
      {query && (
        <Group gap="xs" mb="sm">
          <Text size="sm">Narrowed to {query}, with what you have marked relevant</Text>
          <Button variant="subtle" size="xs" onClick={() => setFilters({ q: null })}>
            Show the whole topic
          </Button>
        </Group>
      )}
      <NarrowingTerms query={query ?? words} filter={{ topicId: id }} onChoose={(q) => setFilters({ q })} />
      {query ? <NarrowedMatches id={id} query={query} /> : <AllMatches id={id} />}
    </>
  );
}

export function Judgments({ id, relevant }: { id: string; relevant: boolean }): ReactNode {
  const pages = usePages(TopicJudged, { id, relevant }, (data) => data.topic?.judged ?? NO_PAGE);
  return (
    <Paged pages={pages} empty={<Empty title="Nothing is marked so yet" />}>
      {({ nodes }) => rowsOf(id, nodes, UndoButton)}
    </Paged>
  );
}
