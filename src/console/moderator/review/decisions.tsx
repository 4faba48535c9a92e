import { Button, Text, Textarea, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { request } from '../../api/client.js';
import { useAction } from '../../api/hooks.js';
import { closeDialog, DialogFrame, openDialog } from '../../shared/dialog-form.js';
import { usePriceFields, type PriceChanges } from '../parts/price.js';
import {
  Publish,
  Reject,
  RequestChanges,
  Unpublish,
  type ArticleStatus,
  type ReviewedArticle,
} from './review.generated.js';

interface Decision {
  label: string;
  from: ArticleStatus[];
  consequence: string;
  success: string;
  needs?: 'note' | 'time';
  send(decided: { id: string; version: number; note: string; at?: string } & PriceChanges): Promise<unknown>;
}

const publish: Decision['send'] = ({ note, ...rest }) => request(Publish, { ...rest, note: note || null });
const unpublish: Decision['send'] = ({ id, version, note }) =>
  request(Unpublish, { id, version, note: note || null });

const DECISIONS: Decision[] = [
  {
    label: 'Reject',
    from: ['SUBMITTED', 'SCHEDULED'],
    consequence: 'The article is turned down. Its assignment stays open.',
    success: 'The article is rejected.',
    needs: 'note',
    send: ({ id, version, note }) => request(Reject, { id, version, note }),
  },
  {
    label: 'Request changes',
    from: ['SUBMITTED', 'SCHEDULED', 'REJECTED'],
    consequence: 'It goes back to its author as a draft.',
    success: 'The article is back with its author.',
    needs: 'note',
    send: ({ id, version, note }) => request(RequestChanges, { id, version, note }),
  },
  {
    label: 'Unschedule',
    from: ['SCHEDULED'],
    consequence: 'It waits for a decision again.',
    success: 'The article is off the schedule.',
    send: unpublish,
  },
  {
    label: 'Unpublish',
    from: ['PUBLISHED'],
    consequence: 'Readers no longer see it, and it becomes a draft.',
    success: 'The article is taken down.',
    send: unpublish,
  },
  {
    label: 'Schedule',
    from: ['SUBMITTED', 'SCHEDULED'],
    consequence: 'It stays hidden until the time that you choose.',
    success: 'The article is scheduled.',
    needs: 'time',
    send: publish,
  },
  {
    label: 'Publish',
    from: ['SUBMITTED', 'SCHEDULED'],
    consequence: 'Readers see it at once, and subscribers are told.',
    success: 'The article is published.',
    send: publish,
  },
];

function DecisionForm({
  decision,
  article: { id, version, price, paywallTeaser },
}: {
  decision: Decision;
  article: ReviewedArticle;
}): ReactNode {
  const { label, consequence, success, needs, send } = decision;
  const [note, setNote] = useState('');
  const [time, setTime] = useState('');
  const pricing = usePriceFields('article', { price, paywallTeaser });
  const decide = useAction(send, { success, onSuccess: closeDialog });
  const submit = (): void =>
    decide.mutate({
      id,
      version,
      note: note.trim(),
      at: time ? new Date(time).toISOString() : undefined,
      ...pricing.changes,
    });
  return (
    <DialogFrame action={label} isPending={decide.isPending} onSubmit={submit}>
      <Text size="sm">{consequence}</Text>
      {needs === 'time' && (
        <TextInput
          type="datetime-local"
          label="Publish at"
          description={`In your time zone, ${Intl.DateTimeFormat().resolvedOptions().timeZone}.`}
          required
          data-autofocus
          max="9999-12-31T23:59"
          value={time}
          onChange={(event) => setTime(event.target.value)}
        />
      )}
      {send === publish && pricing.fields}
      <Textarea
        label="Note for the author"
        required={needs === 'note'}
        data-autofocus
        rows={4}
        value={note}
        onChange={(event) => setNote(event.target.value)}
      />
    </DialogFrame>
  );
}

/** The steps that are open to the article now. */
export function Decisions({ article }: { article: ReviewedArticle }): ReactNode {
  return DECISIONS.filter(({ from }) => from.includes(article.status)).map((decision) => (
    <Button
      key={decision.label}
      variant={decision.label === 'Publish' ? 'filled' : 'default'}
      onClick={() => openDialog(decision.label, <DecisionForm decision={decision} article={article} />)}
    >
      {decision.label}
    </Button>
  ));
}
