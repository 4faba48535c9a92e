import { Anchor, Box, Button, Card, Group, Highlight, Stack, Text, TextInput, Title } from '@mantine/core';
import { useDidUpdate, useInputState } from '@mantine/hooks';
import { MessageCircleQuestion, SearchX } from 'lucide-react';
import type { FormEvent, ReactNode } from 'react';
import { Link } from 'react-router';
import { useQuery } from '../api/hooks.js';
import { ArticleCredit } from '../shared/article-row.js';
import { PageHeader } from '../shared/page-header.js';
import { Empty, Loaded } from '../shared/states.js';
import { useFilters } from '../shared/use-filters.js';
import { AskArchive } from './ask.generated.js';
import { searchPath } from './catalogue-filters.js';

function AnswerCard({ text, sentence, article }: AskArchive['ask']['answers'][number]): ReactNode {
  const lang = article?.language ?? undefined;
  return (
    <Card component="article" padding="lg">
      <Title order={2} lang={lang}>
        {text}
      </Title>
      <Highlight
        highlight={text}
        highlightStyles={{ background: 'var(--mantine-color-yellow-light-hover)', color: 'inherit' }}
        ff="var(--font-reading)"
        lh={1.7}
        my="xs"
        lang={lang}
      >
        {sentence}
      </Highlight>
      {article && (
        <>
          <Anchor component={Link} to={`/read/${article.id}`} size="sm" fw={500} lang={lang}>
            {article.title}
          </Anchor>
          <Text size="xs" c="dimmed">
            <ArticleCredit article={article} />
          </Text>
        </>
      )}
    </Card>
  );
}

function Answers({ question }: { question: string }): ReactNode {
  const query = useQuery(AskArchive, { question });
  const searchInstead = (
    <Button component={Link} to={searchPath(question.replaceAll('?', ''))} variant="default">
      Search for these words
    </Button>
  );
  return (
    <Loaded query={query}>
      {({ ask }) =>
        ask.answers.length === 0 ? (
          <Empty icon={SearchX} title="No answer was found" action={searchInstead}>
            {ask.message}
          </Empty>
        ) : (
          <Stack gap="sm">
            <Text size="sm" c="dimmed" role="status">
              The likeliest answer is first. Each is picked by a program, so read its sentence.
            </Text>
            {ask.answers.map((answer, position) => (
              <AnswerCard key={position} {...answer} />
            ))}
          </Stack>
        )
      }
    </Loaded>
  );
}

export function AskScreen(): ReactNode {
  const [{ q: question = '' }, setFilters] = useFilters('q');
  const [text, setText] = useInputState(question);
  useDidUpdate(() => setText(question), [question]);

  function submit(event: FormEvent): void {
    event.preventDefault();
    setFilters({ q: text.trim() });
  }

  return (
    <Box maw={820} mx="auto">
      <PageHeader title="Ask" description="Who, where, when or what, in English, Ukrainian or Hindi." />
      <form onSubmit={submit}>
        <Group gap="xs" wrap="nowrap" mb="md">
          <TextInput
            aria-label="Your question"
            placeholder="Your question"
            size="md"
            flex={1}
            value={text}
            onChange={setText}
          />
          <Button type="submit" size="md">
            Ask
          </Button>
        </Group>
      </form>
      {question ? (
        <Answers question={question} />
      ) : (
        <Empty icon={MessageCircleQuestion} title="Ask the archive">
          Try “Where did the prime minister go last week?” An answer comes with the sentence that gives it.
        </Empty>
      )}
    </Box>
  );
}
