import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { useMutation, useQuery } from '../../api/hooks.js';
import { countOf } from '../../shared/format.js';
import { Loaded } from '../../shared/states.js';
import { Nothing, Panel, Row } from '../parts/panel.js';
import { AcceptSuggestion, DismissSuggestion, RefreshSuggestions, Suggestions } from './digests.generated.js';

export function SuggestionButtons({ id }: { id: string }): ReactNode {
  const accept = useMutation(AcceptSuggestion, { success: 'The digest is made.' });
  const dismiss = useMutation(DismissSuggestion, { success: 'It will not be suggested for 14 days.' });
  return (
    <>
      <Button size="xs" variant="light" loading={accept.isPending} onClick={() => accept.mutate({ id })}>
        Make the digest
      </Button>
      <Button size="xs" variant="default" loading={dismiss.isPending} onClick={() => dismiss.mutate({ id })}>
        Dismiss
      </Button>
    </>
  );
}

export function SuggestionsPanel(): ReactNode {
  const query = useQuery(Suggestions, {}, { refresh: 'live' });
  const measure = useMutation(RefreshSuggestions);
  const corner = (
    <Button size="compact-xs" variant="subtle" loading={measure.isPending} onClick={() => measure.mutate({})}>
      Check now
    </Button>
  );
  return (
    <Panel title="Suggested by demand" corner={corner}>
      <Loaded query={query}>
        {({ digestSuggestions }) =>
          digestSuggestions.length === 0 ? (
            <Nothing>Subjects that are much read, or searched for in vain, are suggested here.</Nothing>
          ) : (
            digestSuggestions.map(({ id, kind, title, count, articles }) => {
              const demand =
                kind === 'MISSED_SEARCH'
                  ? countOf(count, 'fruitless search', 'fruitless searches')
                  : countOf(count, 'view');
              return (
                <Row
                  key={id}
                  title={title}
                  facts={`${demand} this week · ${countOf(articles.length, 'article')}`}
                >
                  <SuggestionButtons id={id} />
                </Row>
              );
            })
          )
        }
      </Loaded>
    </Panel>
  );
}
