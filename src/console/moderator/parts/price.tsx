import { Group, NumberInput, Select, Textarea } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { request } from '../../api/client.js';
import { useAction, useQuery } from '../../api/hooks.js';
import { closeDialog, DialogFrame } from '../../shared/dialog-form.js';
import {
  Currencies,
  SetArticlePrice,
  SetIssuePrice,
  type EditedPrice,
  type MoneyInput,
} from './price.generated.js';

type Kind = 'article' | 'issue';

interface Priced {
  price: EditedPrice | null;
  paywallTeaser?: string | null;
}

export interface PriceChanges {
  price?: MoneyInput | null;
  teaser?: string;
}

interface PriceFields {
  fields: ReactNode;
  price: MoneyInput | null;
  /** Only what the person has changed, so that a colleague's newer price or teaser stays. */
  changes: PriceChanges;
}

/** For any form that sets a price. Decimals come from the server, as browsers disagree on them. */
export function usePriceFields(of: Kind, stored: Priced, { isFocused = false } = {}): PriceFields {
  const currencies = useQuery(Currencies, {}, { refresh: 'never' }).data?.currencies;
  const [currency, setCurrency] = useState({
    code: stored.price?.currency ?? 'EUR',
    decimals: stored.price?.decimals ?? 2,
  });
  const unit = 10 ** currency.decimals;
  const [amount, setAmount] = useState<string | number>(stored.price ? stored.price.amount / unit : '');
  const [teaser, setTeaser] = useState(stored.paywallTeaser ?? '');
  const price =
    Number(amount) > 0 ? { amount: Math.round(Number(amount) * unit), currency: currency.code } : null;
  const isRepriced = price?.amount !== stored.price?.amount || price?.currency !== stored.price?.currency;
  const changes = {
    price: isRepriced ? price : undefined,
    teaser: (price && teaser !== stored.paywallTeaser && teaser.trim()) || undefined,
  };

  const fields = (
    <>
      <Group grow>
        <NumberInput
          label="Amount to pay"
          data-autofocus={isFocused || undefined}
          placeholder="Free"
          hideControls
          allowNegative={false}
          decimalScale={currency.decimals}
          value={amount}
          onChange={setAmount}
        />
        <Select
          label="Currency"
          searchable
          data={(currencies ?? [currency]).map(({ code }) => code)}
          value={currency.code}
          onChange={(value) => setCurrency(currencies?.find(({ code }) => code === value) ?? currency)}
        />
      </Group>
      {of === 'article' && price && (
        <Textarea
          label="Teaser"
          description="What people read before they buy. At first, the article's opening."
          rows={4}
          value={teaser}
          onChange={(event) => setTeaser(event.target.value)}
        />
      )}
    </>
  );
  return { fields, price, changes };
}

export function PriceForm({ of, item }: { of: Kind; item: Priced & { id: string } }): ReactNode {
  const { id } = item;
  const { fields, price, changes } = usePriceFields(of, item, { isFocused: true });
  const save = useAction<unknown>(
    () =>
      of === 'issue'
        ? request(SetIssuePrice, { id, price })
        : request(SetArticlePrice, { id, price, teaser: changes.teaser }),
    { success: 'The price is saved.', onSuccess: closeDialog },
  );
  return (
    <DialogFrame
      action={price ? 'Set the price' : 'Make it free'}
      isPending={save.isPending}
      onSubmit={() => save.mutate()}
    >
      {fields}
    </DialogFrame>
  );
}
