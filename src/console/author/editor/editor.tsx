import { useHotkeys, useWindowEvent } from '@mantine/hooks';
import { Alert, Button, Card, Group, Text, Textarea } from '@mantine/core';
import { useEffect, useState, useSyncExternalStore, type ReactNode } from 'react';
import { request } from '../../api/client.js';
import { useAction } from '../../api/hooks.js';
import { ArticleHtml } from '../../shared/article-html.js';
import { confirmAction } from '../../shared/confirm.js';
import { PageHeader } from '../../shared/page-header.js';
import { Time } from '../../shared/time.js';
import { SubmitOwnArticle, type OwnArticle } from './article.generated.js';
import { Draft, type DraftState } from './draft.js';
import classes from './editor.module.css';
import { fitsRichEditor } from './markup.js';
import { ReviewNotes } from './review-notes.js';
import { RichBody } from './rich-body.js';
import { SidePanel } from './side-panel.js';
import { SourceBody } from './source-body.js';

function savingStatus({ isDirty, isSaving, isBackedUp }: DraftState): string {
  if (isSaving) return 'Saving…';
  if (!isDirty) return 'All changes saved';
  return isBackedUp ? 'Kept on this device' : 'Not saved yet';
}

function Conflict({ draft }: { draft: Draft }): ReactNode {
  const { title, html } = draft.state.saved;
  const choose = useAction((version: 'mine' | 'theirs') => draft.choose(version));
  return (
    <Alert color="orange" title="Another version was saved while you wrote" mb="md">
      <Text size="sm">Yours is in the editor. Whichever you choose, the other stays in the history.</Text>
      <Card padding="sm" my="xs" mah={240} style={{ overflowY: 'auto' }} tabIndex={0}>
        <Text size="sm" fw={600}>
          {title}
        </Text>
        <ArticleHtml compact html={html} />
      </Card>
      <Group gap="xs">
        <Button size="xs" onClick={() => choose.mutate('mine')}>
          Keep mine
        </Button>
        <Button size="xs" variant="default" onClick={() => choose.mutate('theirs')}>
          Take this one
        </Button>
      </Group>
    </Alert>
  );
}

function Body({ draft, lang }: { draft: Draft; lang: string | undefined }): ReactNode {
  const { body, format } = draft.state.content;
  const [isRich] = useState(() => format === 'html' && fitsRichEditor(body));
  const props = { body, lang, onChange: (typed: string) => draft.edit({ body: typed }) };
  return isRich ? <RichBody {...props} /> : <SourceBody {...props} format={format} />;
}

export function Editor({ article }: { article: OwnArticle }): ReactNode {
  const [draft] = useState(() => new Draft(article));
  const state = useSyncExternalStore(draft.open, () => draft.state);
  useEffect(() => draft.receive(article), [draft, article]);
  useHotkeys([['mod+S', () => void draft.save()]], [], true);
  useWindowEvent('beforeunload', (event) => state.isDirty && !state.isBackedUp && event.preventDefault());
  const submit = useAction(
    async () => {
      await draft.saveOrThrow();
      await request(SubmitOwnArticle, { id: article.id });
    },
    { success: 'It is with the moderators.' },
  );
  const confirmSubmitting = (): void =>
    confirmAction({
      title: 'Submit for review?',
      message: 'It can be edited again only if a moderator sends it back.',
      action: 'Submit',
      onConfirm: submit.mutate,
    });
  const { assignment } = article;
  const lang = article.language ?? undefined;

  return (
    <>
      <PageHeader
        title="Draft"
        back={{ to: '/write/articles', label: 'My articles' }}
        description={
          assignment && (
            <>
              For “{assignment.digest.title}”
              {!assignment.closedAt && (
                <>
                  , due <Time value={assignment.dueAt} relative />
                </>
              )}
            </>
          )
        }
      >
        <Text size="sm" c="dimmed" role="status">
          {savingStatus(state)}
        </Text>
        <Button loading={submit.isPending} disabled={state.hasConflict} onClick={confirmSubmitting}>
          Submit for review
        </Button>
      </PageHeader>
      <div className={classes.columns}>
        <div>
          {state.hasConflict && <Conflict draft={draft} />}
          {state.error && state.isDirty && !state.hasConflict && (
            <Alert color="orange" title="Not saved on the server yet" mb="md">
              {state.error.message}{' '}
              {state.isBackedUp
                ? 'Your text is kept on this device, so you can go on writing.'
                : 'This browser has no room for your text, so keep the tab open.'}
            </Alert>
          )}
          <ReviewNotes reviews={article.reviews} />
          <Textarea
            aria-label="Title"
            placeholder="Title"
            variant="unstyled"
            autosize
            maxLength={500}
            mb="xs"
            lang={lang}
            classNames={{ input: classes.title }}
            value={state.content.title}
            onChange={(event) => draft.edit({ title: event.currentTarget.value.replaceAll('\n', '') })}
          />
          <Body key={state.edition} draft={draft} lang={lang} />
        </div>
        <SidePanel article={article} draft={draft} />
      </div>
    </>
  );
}
