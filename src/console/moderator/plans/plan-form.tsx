import { Group, NativeSelect, Select, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { request } from '../../api/client.js';
import { useQuery } from '../../api/hooks.js';
import { changedFields } from '../../shared/changed-fields.js';
import { DialogForm } from '../../shared/dialog-form.js';
import { languageName } from '../../shared/format.js';
import { OWN_TIME_ZONE, TimeOfWeek } from '../../shared/time-of-week.js';
import { useCategoryChoices } from '../parts/choices.js';
import { usePriceFields } from '../parts/price.js';
import { readTiming, writeTiming } from './plan-schedule.js';
import { CreatePlan, PlanChoices, UpdatePlan, type DeskPlan } from './plans.generated.js';

export const PRODUCTS: Record<DeskPlan['makes'], string> = {
  DIGEST: 'A digest',
  PERIODICAL: 'An issue for staff',
  PUBLIC_PERIODICAL: 'An issue for readers',
};
const FREQUENCIES = [
  { value: 'DAILY', label: 'Every day' },
  { value: 'WEEKDAYS', label: 'Monday to Friday' },
  { value: 'WEEKLY', label: 'Every week' },
  { value: 'CRON', label: 'By a cron expression' },
];
const NO_FILTER: DeskPlan['filter'] = { topicId: null, sourceId: null, categoryId: null, language: null };
const ANY = { placeholder: 'Any', searchable: true, clearable: true };

type Props = { plan: DeskPlan; makes?: never } | { makes: DeskPlan['makes']; plan?: never };

export function PlanForm({ plan, makes }: Props): ReactNode {
  const categories = useCategoryChoices();
  const choices = useQuery(PlanChoices, {}).data;
  const form = useForm({
    initialValues: {
      title: plan?.title ?? '',
      makes: plan ? plan.makes : makes,
      timeZone: plan?.timeZone ?? OWN_TIME_ZONE,
      filter: plan?.filter ?? NO_FILTER,
      ...readTiming(plan?.schedule ?? '0 7 * * *'),
    },
  });
  const { title, timeZone, filter, frequency } = form.values;
  const pricing = usePriceFields('issue', { price: plan?.price ?? null });
  const isForReaders = form.values.makes === 'PUBLIC_PERIODICAL';
  // What a plan makes cannot be changed.
  const products = Object.entries(PRODUCTS).filter(([product]) => !plan || product === plan.makes);
  const sources = choices?.sources.nodes.map(({ id, name }) => ({ value: id, label: name }));
  const languages = new Set(choices?.languages.map(({ value }) => value));
  if (filter.language) languages.add(filter.language);

  function save(): Promise<unknown> {
    const price = isForReaders ? pricing.changes.price : undefined;
    const input = { title, timeZone, filter, price, schedule: writeTiming(form.values) };
    if (plan) {
      const before = { ...plan, schedule: writeTiming(form.getInitialValues()) };
      return request(UpdatePlan, { id: plan.id, input: changedFields<typeof input>(before, input) });
    }
    return request(CreatePlan, { input: { ...input, makes: form.values.makes } });
  }
  return (
    <DialogForm action="Save" save={save}>
      <TextInput
        label="Title"
        description="Each takes what has arrived since the last, under this title and the date."
        required
        data-autofocus
        {...form.getInputProps('title')}
      />
      <Group grow gap="sm">
        <NativeSelect
          label="Makes"
          data={products.map(([value, label]) => ({ value, label }))}
          {...form.getInputProps('makes')}
        />
        <NativeSelect label="How often" data={FREQUENCIES} {...form.getInputProps('frequency')} />
      </Group>
      {frequency === 'CRON' && <TextInput label="Cron expression" required {...form.getInputProps('cron')} />}
      <TimeOfWeek
        weekday={frequency === 'WEEKLY' ? form.getInputProps('weekday') : undefined}
        hour={frequency === 'CRON' ? undefined : form.getInputProps('hour')}
        timeZone={form.getInputProps('timeZone')}
      />
      <Select label="Category" {...ANY} data={categories} {...form.getInputProps('filter.categoryId')} />
      <Group grow gap="sm">
        <Select label="Source" {...ANY} data={sources} {...form.getInputProps('filter.sourceId')} />
        <Select
          label="Language"
          {...ANY}
          data={[...languages].map((value) => ({ value, label: languageName(value) }))}
          {...form.getInputProps('filter.language')}
        />
      </Group>
      {isForReaders && pricing.fields}
    </DialogForm>
  );
}
