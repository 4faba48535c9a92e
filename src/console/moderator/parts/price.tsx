import { Group, NumberInput, Select, Textarea } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { request } from '../../api/client.js';
import { useAction } from '../../api/hooks.js';
import { closeDialog, DialogFrame } from '../../shared/dialog-form.js';
import { minorDigitsOf } from '../../shared/format.js';
import { SetArticlePrice, SetIssuePrice, type MoneyInput } from './price.generated.js';

interface Props {
  of: 'article' | 'issue';
  item: { id: string; price: MoneyInput | null; paywallTeaser?: string | null };
}

export function PriceForm({ of, item: { id, price, paywallTeaser } }: Props): ReactNode {
  const [currency, setCurrency] = useState(price?.currency ?? 'EUR');
  const digits = minorDigitsOf(currency);
  const [amount, setAmount] = useState<string | number>(price ? price.amount / 10 ** digits : '');
  const [teaser, setTeaser] = useState(paywallTeaser ?? '');
  const newPrice =
    Number(amount) > 0 ? { amount: Math.round(Number(amount) * 10 ** digits), currency } : null;
  const save = useAction<unknown>(
    () =>
      of === 'issue'
        ? request(SetIssuePrice, { id, price: newPrice })
        : request(SetArticlePrice, { id, price: newPrice, teaser: (newPrice && teaser.trim()) || undefined }),
    { success: 'The price is saved.', onSuccess: closeDialog },
  );

  return (
    <DialogFrame
      action={newPrice ? 'Set the price' : 'Make it free'}
      isPending={save.isPending}
      onSubmit={() => save.mutate()}
    >
      <Group grow>
        <NumberInput
          label="Amount"
          placeholder="Free"
          data-autofocus
          hideControls
          allowNegative={false}
          decimalScale={digits}
          value={amount}
          onChange={setAmount}
        />
        <Select
          label="Currency"
          searchable
          data={Intl.supportedValuesOf('currency')}
          value={currency}
          onChange={(value) => setCurrency(value ?? currency)}
        />
      </Group>
      {of === 'article' && newPrice && (
        <Textarea
          label="Teaser"
          description="What people read before they buy. At first, the article's opening."
          rows={4}
          value={teaser}
          onChange={(event) => setTeaser(event.target.value)}
        />
      )}
    </DialogFrame>
  );
}
