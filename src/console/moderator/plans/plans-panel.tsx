import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { useMutation, useQuery } from '../../api/hooks.js';
import { confirmAction } from '../../shared/confirm.js';
import { openDialog } from '../../shared/dialog-form.js';
import { RowMenu } from '../../shared/record-table.js';
import { Loaded } from '../../shared/states.js';
import { Time } from '../../shared/time.js';
import { Nothing, Panel, Row } from '../parts/panel.js';
import { PlanForm, PRODUCTS } from './plan-form.js';
import { describeTiming } from './plan-schedule.js';
import { DeletePlan, Plans, UpdatePlan, type DeskPlan } from './plans.generated.js';

function PlanRow({ plan }: { plan: DeskPlan }): ReactNode {
  const { id, title, paused, nextRunAt } = plan;
  const update = useMutation(UpdatePlan);
  const remove = useMutation(DeletePlan, { success: 'The plan is deleted.' });
  const items = {
    Edit: () => openDialog('Edit the plan', <PlanForm plan={plan} />),
    [paused ? 'Resume' : 'Pause']: () => update.mutate({ id, input: { paused: !paused } }),
    Delete: () =>
      confirmAction({
        title: `Delete “${title}”?`,
        message: 'What it has made stays.',
        action: 'Delete',
        isDestructive: true,
        onConfirm: () => remove.mutate({ id }),
      }),
  };
  const facts = (
    <>
      <div>{describeTiming(plan.schedule, plan.timeZone)}</div>
      {PRODUCTS[plan.makes]} ·{' '}
      {nextRunAt ? (
        <>
          next run <Time value={nextRunAt} relative />
        </>
      ) : (
        'paused'
      )}
    </>
  );
  return (
    <Row title={title} facts={facts}>
      <RowMenu name={title} items={items} />
    </Row>
  );
}

/** The plans that make digests, or those that make issues. */
export function PlansPanel({ of }: { of: 'digests' | 'issues' }): ReactNode {
  const query = useQuery(Plans, {}, { refresh: 'live' });
  const form = <PlanForm makes={of === 'digests' ? 'DIGEST' : 'PERIODICAL'} />;
  const corner = (
    <Button size="compact-xs" variant="subtle" onClick={() => openDialog('New plan', form)}>
      New plan
    </Button>
  );
  return (
    <Panel title="On a schedule" corner={corner}>
      <Loaded query={query}>
        {({ digestPlans }) => {
          const plans = digestPlans.filter(({ makes }) => (makes === 'DIGEST') === (of === 'digests'));
          if (plans.length === 0) {
            return <Nothing>A plan makes {of} by itself, such as each morning.</Nothing>;
          }
          return plans.map((plan) => <PlanRow key={plan.id} plan={plan} />);
        }}
      </Loaded>
    </Panel>
  );
}
