import { useMemo } from 'react';
import { usePages, type Connection, type Pages } from '../../api/hooks.js';
import { countOf } from '../../shared/format.js';
import { oneOf, useFilters } from '../../shared/use-filters.js';
import { daysAgo, PERIODS } from '../parts/choices.js';
import type { Stretch } from '../parts/marked-text.js';
import { viewOf } from '../parts/view-switch.js';
import {
  InboxSearch,
  InboxStories,
  type ArticleFilter,
  type InboxArticle,
  type InboxStory,
} from './inbox.generated.js';

export const VIEWS = { open: 'To do', done: 'Done', all: 'All' };

/** One story, by its first report or its best match. */
export interface InboxItem {
  lead: InboxArticle;
  story: InboxStory | null;
  excerpt: string;
  matches: Stretch[];
}

export interface Inbox {
  view: keyof typeof VIEWS;
  query: string | undefined;
  filter: ArticleFilter;
  isNarrowed: boolean;
  pages: Pages<Connection>;
  items: InboxItem[];
  count: string | undefined;
  didYouMean: string | null | undefined;
}

function groupByStory(found: InboxSearch['search']['nodes']): InboxItem[] {
  const items = new Map<string, InboxItem>();
  for (const { story, snippet, ...lead } of found) {
    const key = story?.id ?? `article ${lead.id}`;
    const excerpt = snippet?.text ?? '';
    const matches = snippet?.highlights.map((place) => ({
      ...place,
      text: excerpt.slice(place.start, place.end),
    }));
    if (!items.has(key)) items.set(key, { lead, story, excerpt, matches: matches ?? [] });
  }
  return [...items.values()];
}

/** The list that the address asks for. */
export function useInbox(): Inbox {
  const [{ show, ...chosen }] = useFilters('show', 'q', 'category', 'source', 'language', 'tone', 'days');
  const view = viewOf(VIEWS, show);
  const days = PERIODS.find(({ value }) => value === chosen.days)?.value;
  const from = useMemo(() => days && daysAgo(Number(days)), [days]);
  const filter: ArticleFilter = {
    origin: 'GATHERED',
    triaged: view === 'all' ? undefined : view === 'done',
    categoryId: chosen.category,
    sourceId: chosen.source,
    language: chosen.language,
    tonality: oneOf(chosen.tone, ['POSITIVE', 'NEUTRAL', 'NEGATIVE'] as const),
    from,
  };
  const query = chosen.q;
  const options = { refresh: 'live', keepPrevious: true } as const;
  const stories = usePages(InboxStories, { filter }, (data) => data.stories, { ...options, enabled: !query });
  const found = usePages(InboxSearch, { query: query ?? '', filter }, (data) => data.search, {
    ...options,
    enabled: !!query,
  });
  const common = { view, query, filter, isNarrowed: Object.values(chosen).some(Boolean) };

  if (query) {
    const { data } = found;
    const count = data && countOf(data.totalCount, 'matching article');
    return {
      ...common,
      pages: found,
      items: groupByStory(data?.nodes ?? []),
      count,
      didYouMean: data?.didYouMean,
    };
  }
  const items = (stories.data?.nodes ?? []).flatMap(({ articles, ...story }) =>
    articles.map((lead) => ({ lead, story, excerpt: lead.summary ?? '', matches: [] })),
  );
  const count = stories.data && countOf(stories.data.totalCount, 'story', 'stories');
  return { ...common, pages: stories, items, count, didYouMean: null };
}
