import { Anchor, Box, Button } from '@mantine/core';
import { ArrowLeft, Check, Keyboard, Layers, SearchX, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useSearchParams, type To } from 'react-router';
import { useQuery } from '../../api/hooks.js';
import { PageHeader } from '../../shared/page-header.js';
import { Paged } from '../../shared/paged.js';
import { Empty, Loaded } from '../../shared/states.js';
import { ArticlePane } from '../article/article-pane.js';
import { DeskArticle } from '../article/article.generated.js';
import { addToDigest } from '../digests/digest-forms.js';
import { useKeys } from '../parts/use-keys.js';
import { InboxFilters } from './filters.js';
import classes from './inbox.module.css';
import { KeyHints, showKeyHelp } from './key-help.js';
import { StoryRow } from './story-row.js';
import { useInbox, type Inbox } from './use-inbox.js';
import { useTriage } from './use-triage.js';

function EmptyInbox({ inbox: { isNarrowed, view } }: { inbox: Inbox }): ReactNode {
  if (isNarrowed) {
    const clear = (
      <Button component={Link} to="/newsroom/inbox?show=all" variant="default">
        Show everything
      </Button>
    );
    return (
      <Empty icon={SearchX} title="Nothing matches" action={clear}>
        Try other words, or fewer filters.
      </Empty>
    );
  }
  if (view === 'done') {
    return <Empty title="Nothing is done yet">Stories that you mark as done are kept here.</Empty>;
  }
  return (
    <Empty title="The inbox is clear">
      Stories appear here as soon as a source brings them. An admin adds the sources.
    </Empty>
  );
}

export function InboxScreen(): ReactNode {
  const inbox = useInbox();
  const triage = useTriage(inbox);
  const { currentId, pickedIds, targetIds } = triage;
  const [parameters] = useSearchParams();
  const readId = parameters.get('report') ?? currentId;
  const reading = useQuery(DeskArticle, { id: readId ?? '' }, { enabled: !!readId, refresh: 'live' });
  const doneLabel = inbox.view === 'done' ? 'To do' : 'Done';

  function addressWith(changes: Record<string, string | undefined>): To {
    const entries = Object.entries({ ...Object.fromEntries(parameters), report: undefined, ...changes });
    return {
      search: String(new URLSearchParams(entries.flatMap(([name, value]) => (value ? [[name, value]] : [])))),
    };
  }
  function collect(): void {
    const articleIds = pickedIds.length === 0 && readId ? [readId] : targetIds;
    if (articleIds.length > 0) addToDigest(articleIds, triage.clearPicks);
  }
  useKeys({
    j: () => triage.move(1),
    k: () => triage.move(-1),
    x: () => triage.togglePick(currentId),
    e: triage.toggleDone,
    u: triage.undo,
    d: collect,
    '?': showKeyHelp,
  });

  const commands = (
    <>
      <Button size="xs" leftSection={<Check size={14} />} onClick={triage.toggleDone}>
        {doneLabel}
      </Button>
      <Button size="xs" variant="default" leftSection={<Layers size={14} />} onClick={collect}>
        Add to digest
      </Button>
    </>
  );
  const { count, didYouMean } = inbox;
  const description = (
    <span role="status">
      {count ?? 'Counting…'}
      {pickedIds.length > 0 && ` · ${pickedIds.length} picked`}
      {didYouMean && (
        <>
          {' '}
          · Did you mean{' '}
          <Anchor component={Link} to={addressWith({ q: didYouMean })} inherit underline="always">
            {didYouMean}
          </Anchor>
          ?
        </>
      )}
    </span>
  );

  return (
    <>
      <PageHeader title="Inbox" description={description}>
        {pickedIds.length > 0 && (
          <>
            {commands}
            <Button size="xs" variant="default" onClick={triage.clearPicks}>
              Unpick
            </Button>
          </>
        )}
        {triage.canUndo && (
          <Button size="xs" variant="default" leftSection={<Undo2 size={14} />} onClick={triage.undo}>
            Undo
          </Button>
        )}
        <Button
          size="xs"
          variant="default"
          visibleFrom="sm"
          leftSection={<Keyboard size={14} />}
          onClick={showKeyHelp}
        >
          Keys
        </Button>
      </PageHeader>
      <InboxFilters inbox={inbox} />
      <Paged
        pages={inbox.pages}
        empty={<EmptyInbox inbox={inbox} />}
        frame={(list) => (
          <Box className={classes.desk} mod={{ reading: parameters.has('item') }}>
            <section className={classes.list} aria-label="Stories">
              {list}
            </section>
            <section key={readId} className={classes.pane} aria-label="Article">
              <Button
                component={Link}
                to={addressWith({ item: undefined })}
                variant="subtle"
                size="compact-sm"
                mb="sm"
                className={classes.back}
                leftSection={<ArrowLeft size={14} />}
              >
                All stories
              </Button>
              <Loaded query={reading}>
                {({ article }) =>
                  article ? (
                    <ArticlePane
                      article={article}
                      addressOf={(report) => addressWith({ item: currentId, report })}
                    >
                      {pickedIds.length === 0 && commands}
                    </ArticlePane>
                  ) : (
                    <Empty title="This article is gone" />
                  )
                }
              </Loaded>
            </section>
          </Box>
        )}
      >
        {() =>
          inbox.items.map((item) => {
            const { id } = item.lead;
            return (
              <StoryRow
                key={id}
                item={item}
                to={addressWith({ item: id })}
                isCurrent={id === currentId}
                isPicked={pickedIds.includes(id)}
                onPick={() => triage.togglePick(id)}
              />
            );
          })
        }
      </Paged>
      <KeyHints />
    </>
  );
}
