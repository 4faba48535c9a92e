import { Box, Button, Card, Checkbox, CloseButton, Group, Stack, Tabs, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useEffect, useState, type ReactNode } from 'react';
import { useAction, usePages, useQuery } from '../../api/hooks.js';
import { ArticleHtml } from '../../shared/article-html.js';
import { ArticleCredit } from '../../shared/article-row.js';
import { Paged } from '../../shared/paged.js';
import { Named } from '../../shared/record-table.js';
import { Loaded } from '../../shared/states.js';
import { Time } from '../../shared/time.js';
import { DigestSources, DraftVersions, SourceText, type OwnArticle } from './article.generated.js';
import type { Content } from './backups.js';
import { textOf, type Draft } from './draft.js';

const MAX_CREDIT_LENGTH = 500;

type Credits = Content['credits'];

function FullText({ id }: { id: string }): ReactNode {
  const query = useQuery(SourceText, { id }, { refresh: 'never' });
  return (
    <Loaded query={query}>
      {({ article }) => article && <ArticleHtml compact html={article.html} lang={article.language} />}
    </Loaded>
  );
}

function Sources({ digestId, draft }: { digestId: string; draft: Draft }): ReactNode {
  const query = useQuery(DigestSources, { id: digestId });
  const [openId, setOpenId] = useState<string>();
  const { credits } = draft.state.content;
  return (
    <Loaded query={query}>
      {({ digest }) =>
        digest?.entries.map(({ annotation, article }) => {
          const { id, title, url, source, language } = article;
          const others = credits.filter(({ articleId }) => articleId !== id);
          const name = title.slice(0, MAX_CREDIT_LENGTH) || 'Untitled';
          const credit = { articleId: id, title: name, url, sourceName: source?.name ?? null };
          return (
            <Card key={id} component="article" padding="sm" mb="xs">
              <Text size="xs" c="dimmed">
                <ArticleCredit article={article} />
              </Text>
              <Text size="sm" fw={600} mb={4} lang={language ?? undefined}>
                {title}
              </Text>
              {openId === id ? (
                <FullText id={id} />
              ) : (
                <Text size="sm" c="dimmed" lang={language ?? undefined}>
                  {annotation}
                </Text>
              )}
              <Group justify="space-between" mt="xs">
                <Checkbox
                  size="xs"
                  label="Credit"
                  aria-label={`Credit ${title}`}
                  checked={others.length < credits.length}
                  onChange={(event) =>
                    draft.edit({ credits: event.currentTarget.checked ? [...others, credit] : others })
                  }
                />
                <Button
                  variant="subtle"
                  size="compact-xs"
                  aria-expanded={openId === id}
                  onClick={() => setOpenId(openId === id ? undefined : id)}
                >
                  {openId === id ? 'Show less' : 'Read it all'}
                </Button>
              </Group>
            </Card>
          );
        })
      }
    </Loaded>
  );
}

function CreditList({
  credits,
  onChange,
}: {
  credits: Credits;
  onChange: (credits: Credits) => void;
}): ReactNode {
  const form = useForm({ initialValues: { title: '', url: '' } });
  function add({ title, url }: typeof form.values): void {
    onChange([...credits, { title, url: url || null, sourceName: null }]);
    form.reset();
  }
  return (
    <Stack gap="xs">
      <Text size="sm" c="dimmed">
        Readers see these sources under the article.
      </Text>
      {credits.map((credit, index) => (
        <Group key={index} wrap="nowrap" fz="sm">
          <Box flex={1} miw={0}>
            <Named name={credit.title} detail={credit.sourceName ?? credit.url} />
          </Box>
          <CloseButton
            aria-label={`Remove ${credit.title}`}
            onClick={() => onChange(credits.toSpliced(index, 1))}
          />
        </Group>
      ))}
      <form onSubmit={form.onSubmit(add)}>
        <TextInput
          size="xs"
          label="Another work"
          required
          pattern=".*\S.*"
          maxLength={MAX_CREDIT_LENGTH}
          {...form.getInputProps('title')}
        />
        <TextInput
          size="xs"
          label="Its address"
          type="url"
          pattern="https?://.*"
          my="xs"
          {...form.getInputProps('url')}
        />
        <Button type="submit" size="xs" variant="default">
          Add credit
        </Button>
      </form>
    </Stack>
  );
}

function History({ draft }: { draft: Draft }): ReactNode {
  const { id, version: current } = draft.state.saved;
  const pages = usePages(DraftVersions, { id }, (data) => data.revisions);
  const { refetch } = pages;
  useEffect(() => void refetch(), [refetch, current]);
  const restore = useAction((changes: Partial<Content>) => draft.replace(changes), { refresh: false });
  return (
    <Paged pages={pages} empty={null}>
      {({ nodes }) =>
        nodes.map((revision) => (
          <Box component="details" key={revision.version} py={6} fz="sm">
            <summary>
              <b>Version {revision.version}</b> · {revision.editor?.name} ·{' '}
              <Time value={revision.createdAt} relative />
            </summary>
            <Card padding="sm" mt={6}>
              <Text size="sm" fw={600}>
                {revision.title}
              </Text>
              <ArticleHtml compact html={revision.html} />
              <Button
                size="xs"
                variant="default"
                mt="xs"
                disabled={revision.version === current}
                onClick={() => restore.mutate(textOf(revision))}
              >
                Go back to this
              </Button>
            </Card>
          </Box>
        ))
      }
    </Paged>
  );
}

export function SidePanel({ article, draft }: { article: OwnArticle; draft: Draft }): ReactNode {
  const digest = article.assignment?.digest;
  const { content, saved } = draft.state;
  return (
    <aside aria-label="Beside the text">
      <Tabs defaultValue={digest ? 'sources' : 'preview'} keepMounted={false}>
        <Tabs.List mb="sm">
          {digest && (
            <Tabs.Tab value="sources" px="xs">
              Sources
            </Tabs.Tab>
          )}
          <Tabs.Tab value="preview" px="xs">
            Preview
          </Tabs.Tab>
          <Tabs.Tab value="credits" px="xs">
            Credits ({content.credits.length})
          </Tabs.Tab>
          <Tabs.Tab value="history" px="xs">
            History
          </Tabs.Tab>
        </Tabs.List>
        {digest && (
          <Tabs.Panel value="sources">
            <Sources digestId={digest.id} draft={draft} />
          </Tabs.Panel>
        )}
        <Tabs.Panel value="preview" tabIndex={0}>
          <Text size="xs" c="dimmed" mb="xs">
            As it was last saved.
          </Text>
          <ArticleHtml compact html={saved.html} lang={article.language} />
        </Tabs.Panel>
        <Tabs.Panel value="credits">
          <CreditList credits={content.credits} onChange={(credits) => draft.edit({ credits })} />
        </Tabs.Panel>
        <Tabs.Panel value="history">
          <History draft={draft} />
        </Tabs.Panel>
      </Tabs>
    </aside>
  );
}
