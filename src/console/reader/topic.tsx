import { Badge, Box, Button, Card, Group, SegmentedControl, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import { useMutation, useQuery } from '../api/hooks.js';
import { confirmAction } from '../shared/confirm.js';
import { NotFound } from '../shared/not-found.js';
import { PageHeader } from '../shared/page-header.js';
import { Loaded } from '../shared/states.js';
import { oneOf, useFilters } from '../shared/use-filters.js';
import classes from './reader.module.css';
import { SubscribeButton } from './subscription-form.js';
import { Judgments, Matches } from './topic-lists.js';
import { DeleteTopic, OwnTopic, type TopicLearnt } from './topics.generated.js';

function KeywordSets({ sets }: { sets: TopicLearnt['keywordSets'] }): ReactNode {
  return (
    <Card component="aside" aria-label="What it looks for" bg="var(--surface-muted)">
      <Title order={2} size="h3" mb="xs">
        What it looks for
      </Title>
      <Stack gap="xs">
        {sets.map(({ words, relevantCount, judgedCount }) => (
          <div key={words.join(' ')}>
            <Group gap={4}>
              {words.map((word) => (
                <Badge key={word} size="lg" fw={500}>
                  {word}
                </Badge>
              ))}
            </Group>
            <Text size="xs" c="dimmed" mt={2}>
              {judgedCount > 0 ? `${relevantCount} of ${judgedCount} marked relevant` : 'Your starting words'}
            </Text>
          </div>
        ))}
      </Stack>
    </Card>
  );
}

function Topic({ id, words, keywordSets, relevant, irrelevant }: TopicLearnt): ReactNode {
  const navigate = useNavigate();
  const [filters, setFilters] = useFilters('show');
  const shown = oneOf(filters.show, ['relevant', 'irrelevant']);
  const deletion = useMutation(DeleteTopic, { refresh: false, onSuccess: () => void navigate('/topics') });
  const lists = [
    { value: '', label: 'To mark' },
    { value: 'relevant', label: `Relevant (${relevant.totalCount})` },
    { value: 'irrelevant', label: `Not relevant (${irrelevant.totalCount})` },
  ];

  function askToDelete(): void {
    confirmAction({
      title: 'Delete this topic?',
      message: 'What it has learnt is lost, and a subscription to it finds nothing more.',
      action: 'Delete the topic',
      isDestructive: true,
      onConfirm: () => deletion.mutate({ id }),
    });
  }

  return (
    <Box maw={1040} mx="auto">
      <PageHeader
        title={words}
        description="Each article that you mark teaches the topic what you mean."
        back={{ to: '/topics', label: 'Topics' }}
      >
        <SubscribeButton interest={{ topicId: id }} />
        <Button variant="default" loading={deletion.isPending} onClick={askToDelete}>
          Delete
        </Button>
      </PageHeader>
      <div className={classes.columns}>
        <KeywordSets sets={keywordSets} />
        <div>
          <SegmentedControl
            aria-label="Show"
            mb="md"
            data={lists}
            value={shown ?? ''}
            onChange={(show) => setFilters({ show })}
          />
          {shown ? <Judgments id={id} relevant={shown === 'relevant'} /> : <Matches id={id} words={words} />}
        </div>
      </div>
    </Box>
  );
}

export function TopicScreen(): ReactNode {
  const { id = '' } = useParams();
  const query = useQuery(OwnTopic, { id });
  return (
    <Loaded query={query}>{({ topic }) => (topic ? <Topic {...topic} /> : <NotFound what="topic" />)}</Loaded>
  );
}
