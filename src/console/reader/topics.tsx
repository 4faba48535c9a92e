import { Anchor, Box, Button, Group, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { Target } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { useMutation, useQuery } from '../api/hooks.js';
import { PageHeader } from '../shared/page-header.js';
import { Empty, Loaded } from '../shared/states.js';
import { ItemCard } from './item-card.js';
import { CreateTopic, OwnTopics, type TopicLearnt } from './topics.generated.js';

function TopicCard({ id, words, keywordSets, relevant, irrelevant }: TopicLearnt): ReactNode {
  const title = (
    <Anchor component={Link} to={`/topics/${id}`} inherit>
      {words}
    </Anchor>
  );
  const details = (
    <>
      <div>Looks for {keywordSets.map((set) => set.words.join(' + ')).join(', ')}</div>
      {relevant.totalCount} marked relevant, {irrelevant.totalCount} not
    </>
  );
  return <ItemCard title={title} details={details} />;
}

export function TopicsScreen(): ReactNode {
  const navigate = useNavigate();
  const query = useQuery(OwnTopics, {});
  const form = useForm({ initialValues: { words: '' } });
  const creation = useMutation(CreateTopic, {
    onSuccess: ({ createTopic }) => void navigate(`/topics/${createTopic.id}`),
  });
  const empty = (
    <Empty icon={Target} title="No topics yet">
      Start with a word or two, then mark what is relevant. The topic learns what you mean.
    </Empty>
  );
  return (
    <Box maw={820} mx="auto">
      <PageHeader title="Topics" description="Interests that learn from you. Nobody else can see them." />
      <form onSubmit={form.onSubmit((values) => creation.mutate(values))}>
        <Group gap="xs" wrap="nowrap" mb="md">
          <TextInput
            aria-label="A word or two"
            placeholder="A word or two"
            size="md"
            flex={1}
            required
            maxLength={500}
            {...form.getInputProps('words')}
          />
          <Button type="submit" size="md" loading={creation.isPending}>
            Start a topic
          </Button>
        </Group>
      </form>
      <Loaded query={query}>
        {({ topics }) =>
          topics.length === 0 ? empty : topics.map((topic) => <TopicCard key={topic.id} {...topic} />)
        }
      </Loaded>
    </Box>
  );
}
