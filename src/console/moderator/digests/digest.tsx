import { ActionIcon, Button, Group, Text } from '@mantine/core';
import { ArrowDown, ArrowUp, Pencil, Send, X, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import { useAction, useMutation, useQuery } from '../../api/hooks.js';
import { ArticleCredit } from '../../shared/article-row.js';
import { confirmAction } from '../../shared/confirm.js';
import { openDialog } from '../../shared/dialog-form.js';
import { countOf } from '../../shared/format.js';
import { NotFound } from '../../shared/not-found.js';
import { PageHeader } from '../../shared/page-header.js';
import { Loaded } from '../../shared/states.js';
import { Time } from '../../shared/time.js';
import { AssignMenu } from '../board/assign-menu.js';
import { IssueForm } from '../issues/issue-form.js';
import { Nothing, Panel, Row, WithAside } from '../parts/panel.js';
import { DigestFacts, DigestHolder } from './digest-facts.js';
import { AnnotationForm, changeEntries, EditDigestForm } from './digest-forms.js';
import { DeleteDigest, DigestDetail } from './digests.generated.js';
import { MailingPanel } from './mailing.js';
import { ReadersPanel } from './readers-panel.js';
import { SendForm } from './send-form.js';

type Digest = NonNullable<DigestDetail['digest']>;

function Tool({
  label,
  icon: Icon,
  ...props
}: {
  label: string;
  icon: LucideIcon;
  disabled?: boolean;
  onClick(): void;
}): ReactNode {
  return (
    <ActionIcon
      variant="subtle"
      color="gray"
      bg={props.disabled ? 'none' : undefined}
      aria-label={label}
      title={label}
      {...props}
    >
      <Icon size={15} />
    </ActionIcon>
  );
}

function Entries({ digest: { id, entries, readerArticles } }: { digest: Digest }): ReactNode {
  const change = useAction((reorder: (ids: string[]) => string[]) => changeEntries(id, reorder));
  const without = (articleId: string, ids: string[]): string[] => ids.filter((other) => other !== articleId);
  const move = (articleId: string, to: number): void =>
    change.mutate((ids) => without(articleId, ids).toSpliced(to, 0, articleId));
  if (entries.length === 0) return <Nothing>It is empty. Pick stories in the inbox and add them.</Nothing>;

  return entries.map(({ article, annotation, version, otherSources }, position) => (
    <Row
      key={article.id}
      title={article.title}
      lang={article.language}
      to={`/newsroom/inbox/${article.id}`}
      facts={
        <>
          <ArticleCredit article={article} />
          {otherSources.length > 0 && ` · ${countOf(otherSources.length, 'other report')}`}
          {!readerArticles.some((other) => other.id === article.id) && ' · staff only'}
        </>
      }
      body={
        <Text size="sm" lang={article.language ?? undefined}>
          {annotation}
        </Text>
      }
    >
      <Group gap={0}>
        <Tool
          label="Edit the annotation"
          icon={Pencil}
          onClick={() =>
            openDialog(
              article.title,
              <AnnotationForm digestId={id} articleId={article.id} text={annotation} version={version} />,
            )
          }
        />
        <Tool
          label="Move up"
          icon={ArrowUp}
          disabled={position === 0}
          onClick={() => move(article.id, position - 1)}
        />
        <Tool
          label="Move down"
          icon={ArrowDown}
          disabled={position === entries.length - 1}
          onClick={() => move(article.id, position + 1)}
        />
        <Tool label="Remove" icon={X} onClick={() => change.mutate((ids) => without(article.id, ids))} />
      </Group>
    </Row>
  ));
}

function DigestView({ digest }: { digest: Digest }): ReactNode {
  const navigate = useNavigate();
  const { id, assignment } = digest;
  const remove = useMutation(DeleteDigest, {
    success: 'The digest is deleted.',
    onSuccess: () => void navigate('/newsroom/digests'),
  });
  const askToDelete = (): void =>
    confirmAction({
      title: 'Delete this digest?',
      message: 'Its assignment goes with it. The articles stay.',
      action: 'Delete',
      isDestructive: true,
      onConfirm: () => remove.mutate({ id }),
    });
  const aside = (
    <>
      <Panel title="Author" padded>
        <Group justify="space-between">
          <DigestHolder digest={digest} />
          {!assignment && <AssignMenu digestId={id} />}
        </Group>
        {assignment && assignment.status !== 'COMPLETED' && (
          <Text size="sm" c="dimmed">
            Due <Time value={assignment.dueAt} relative />
          </Text>
        )}
      </Panel>
      <ReadersPanel digest={digest} />
      <MailingPanel digestId={id} />
      {digest.summary && (
        <Panel title="In brief" padded>
          <Text size="sm">{digest.summary}</Text>
        </Panel>
      )}
      <Button
        variant="subtle"
        color="red"
        size="xs"
        mr="auto"
        loading={remove.isPending}
        onClick={askToDelete}
      >
        Delete the digest
      </Button>
    </>
  );
  return (
    <>
      <PageHeader
        title={digest.title}
        description={<DigestFacts digest={digest} />}
        back={{ to: '/newsroom/digests', label: 'Digests' }}
      >
        <Button
          variant="default"
          onClick={() => openDialog('Edit the digest', <EditDigestForm digest={digest} />)}
        >
          Edit
        </Button>
        <Button variant="default" onClick={() => openDialog('New issue', <IssueForm digest={digest} />)}>
          Make an issue
        </Button>
        <Button
          leftSection={<Send size={15} />}
          onClick={() => openDialog('Send to readers', <SendForm digest={digest} />)}
        >
          Send to readers
        </Button>
      </PageHeader>
      <WithAside aside={aside}>
        <Panel title="Articles">
          <Entries digest={digest} />
        </Panel>
      </WithAside>
    </>
  );
}

export function DigestScreen(): ReactNode {
  const { id = '' } = useParams();
  const query = useQuery(DigestDetail, { id }, { refresh: 'live' });
  return (
    <Loaded query={query}>
      {({ digest }) => (digest ? <DigestView digest={digest} /> : <NotFound what="digest" />)}
    </Loaded>
  );
}
