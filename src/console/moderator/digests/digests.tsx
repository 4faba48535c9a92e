import { Button } from '@mantine/core';
import { Layers, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePages } from '../../api/hooks.js';
import { openDialog } from '../../shared/dialog-form.js';
import { countOf } from '../../shared/format.js';
import { PageHeader } from '../../shared/page-header.js';
import { Paged } from '../../shared/paged.js';
import { Empty } from '../../shared/states.js';
import { Panel, Row, WithAside } from '../parts/panel.js';
import { PlansPanel } from '../plans/plans-panel.js';
import { DigestFacts, DigestHolder } from './digest-facts.js';
import { NewDigestForm } from './digest-forms.js';
import { DigestList } from './digests.generated.js';
import { SuggestionsPanel } from './suggestions.js';

export function DigestsScreen(): ReactNode {
  const pages = usePages(DigestList, {}, (data) => data.digests, { refresh: 'live' });
  const empty = (
    <Empty icon={Layers} title="No digests yet">
      A digest is the reading that an author writes from. Make one here, or pick stories in the inbox.
    </Empty>
  );
  return (
    <>
      <PageHeader
        title="Digests"
        description={pages.data && `${countOf(pages.data.totalCount, 'digest')}, newest first`}
      >
        <Button leftSection={<Plus size={16} />} onClick={() => openDialog('New digest', <NewDigestForm />)}>
          New digest
        </Button>
      </PageHeader>
      <WithAside
        aside={
          <>
            <PlansPanel of="digests" />
            <SuggestionsPanel />
          </>
        }
      >
        <Paged pages={pages} empty={empty}>
          {({ nodes }) => (
            <Panel>
              {nodes.map((digest) => (
                <Row
                  key={digest.id}
                  title={digest.title}
                  to={`/newsroom/digests/${digest.id}`}
                  facts={<DigestFacts digest={digest} />}
                >
                  <DigestHolder digest={digest} />
                </Row>
              ))}
            </Panel>
          )}
        </Paged>
      </WithAside>
    </>
  );
}
