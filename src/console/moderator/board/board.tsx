import {
  ActionIcon,
  Badge,
  Button,
  CloseButton,
  Grid,
  Group,
  Progress,
  SimpleGrid,
  Stack,
  Text,
} from '@mantine/core';
import { Shuffle, SlidersHorizontal, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMutation, usePages, useQuery } from '../../api/hooks.js';
import { confirmAction } from '../../shared/confirm.js';
import { openDialog } from '../../shared/dialog-form.js';
import { labelOf } from '../../shared/format.js';
import { PageHeader } from '../../shared/page-header.js';
import { Paged } from '../../shared/paged.js';
import { Empty, Failure, Loaded } from '../../shared/states.js';
import { Time } from '../../shared/time.js';
import { DigestFacts } from '../digests/digest-facts.js';
import { Nothing, Panel, Row } from '../parts/panel.js';
import { AssignMenu } from './assign-menu.js';
import { DistributionForm, ProfileForm, RulesForm } from './board-forms.js';
import {
  BoardAuthors,
  BoardWork,
  DistributionRules,
  WaitingDigests,
  Withdraw,
  type BoardAssignment,
  type BoardAuthor,
} from './board.generated.js';

const LIVE = { refresh: 'live' } as const;

function Waiting(): ReactNode {
  const pages = usePages(WaitingDigests, {}, (data) => data.moderationQueue, LIVE);
  return (
    <Panel
      title="Waiting for an author"
      corner={pages.data && <Badge color="gray">{pages.data.totalCount}</Badge>}
    >
      <Paged pages={pages} empty={<Nothing>No digest is waiting.</Nothing>}>
        {({ nodes }) =>
          nodes.map(
            ({ digest }) =>
              digest && (
                <Row
                  key={digest.id}
                  title={digest.title}
                  to={`/newsroom/digests/${digest.id}`}
                  facts={<DigestFacts digest={digest} />}
                >
                  <AssignMenu digestId={digest.id} />
                </Row>
              ),
          )
        }
      </Paged>
    </Panel>
  );
}

function AuthorCard({ author, work }: { author: BoardAuthor; work: BoardAssignment[] }): ReactNode {
  const { user, rating, capacity, openAssignments, categories } = author;
  const withdraw = useMutation(Withdraw, { success: 'The digest waits again.' });
  const askToWithdraw = ({ id, digest }: BoardAssignment): void =>
    confirmAction({
      title: 'Take the digest back?',
      message: `${user.name} will be told that “${digest.title}” is withdrawn.`,
      action: 'Withdraw',
      onConfirm: () => withdraw.mutate({ id }),
    });
  const isFull = openAssignments >= capacity;
  const corner = (
    <Group gap={4}>
      <Badge>Rating {Math.round(rating)}</Badge>
      <ActionIcon
        variant="subtle"
        color="gray"
        size="sm"
        aria-label={`Capacity and subjects of ${user.name}`}
        onClick={() => openDialog(user.name, <ProfileForm author={author} />)}
      >
        <SlidersHorizontal size={14} />
      </ActionIcon>
    </Group>
  );
  return (
    <Panel title={user.name} corner={corner}>
      <Stack gap={6} px="md" py="sm">
        <Group justify="space-between" gap="xs">
          <Text size="xs" c="dimmed">
            {categories.map(({ name }) => name).join(', ') || 'Any subject'}
          </Text>
          <Text size="xs" fw={500}>
            {openAssignments} of {capacity} open
          </Text>
        </Group>
        <Progress
          size="sm"
          color={isFull ? 'orange' : undefined}
          value={isFull ? 100 : (100 * openAssignments) / capacity}
          aria-label="Load"
        />
      </Stack>
      {work.map((assignment) => (
        <Row
          key={assignment.id}
          title={assignment.digest.title}
          to={`/newsroom/digests/${assignment.digest.id}`}
          facts={
            <>
              {labelOf(assignment.status)} · due <Time value={assignment.dueAt} relative />
            </>
          }
        >
          <CloseButton
            size="sm"
            aria-label="Withdraw"
            title="Withdraw"
            onClick={() => askToWithdraw(assignment)}
          />
        </Row>
      ))}
    </Panel>
  );
}

export function BoardScreen(): ReactNode {
  const authors = useQuery(BoardAuthors, {}, LIVE);
  const work = useQuery(BoardWork, {}, LIVE);
  const rules = useQuery(DistributionRules, {}).data?.distributionSettings;
  const open = work.data ? [...work.data.accepted.nodes, ...work.data.offered.nodes] : [];
  return (
    <>
      <PageHeader
        title="Board"
        description={
          rules &&
          `Digests are handed out ${rules.automatic ? 'automatically' : 'by hand'}. Authors stand in order of rating.`
        }
      >
        <Button
          variant="default"
          disabled={!rules}
          onClick={() => rules && openDialog('Distribution settings', <RulesForm rules={rules} />)}
        >
          Settings
        </Button>
        <Button
          leftSection={<Shuffle size={15} />}
          onClick={() => openDialog('Proposed distribution', <DistributionForm />, 'lg')}
        >
          Preview a distribution
        </Button>
      </PageHeader>
      <Grid gutter="md">
        <Grid.Col span={{ base: 12, md: 4.5 }}>
          <Waiting />
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 7.5 }}>
          {work.error && <Failure error={work.error} retry={work.refetch} />}
          <Loaded query={authors}>
            {({ authors: all }) =>
              all.length === 0 ? (
                <Empty icon={Users} title="No authors yet">
                  An admin makes their accounts, with the role Author.
                </Empty>
              ) : (
                <SimpleGrid cols={{ base: 1, xs: 2 }}>
                  {all.map((author) => (
                    <AuthorCard
                      key={author.user.id}
                      author={author}
                      work={open.filter((each) => each.author.id === author.user.id)}
                    />
                  ))}
                </SimpleGrid>
              )
            }
          </Loaded>
        </Grid.Col>
      </Grid>
    </>
  );
}
