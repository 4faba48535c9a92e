import { Anchor, Box, Code, Kbd, Stack, Table, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { PageHeader } from '../shared/page-header.js';

const SEARCHES = [
  ['solar panels', 'Any of the words, in any form; articles with more of them first'],
  ['"solar panels"', 'The words together'],
  ['solar AND wind', 'Both words'],
  ['solar -wind', 'The first without the second'],
  ['univers*', 'A word that begins so'],
];

function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section>
      <Title order={2} mb={6}>
        {title}
      </Title>
      <Text component="div" lh={1.7}>
        {children}
      </Text>
    </section>
  );
}

/** A file from the server has a dot in its address; a screen has none. */
function To({ path, children }: { path: string; children: string }): ReactNode {
  return (
    <Anchor component={Link} to={path} reloadDocument={path.includes('.')} underline="always">
      {children}
    </Anchor>
  );
}

export function AboutScreen(): ReactNode {
  return (
    <Box maw="42rem" mx="auto" pb="xl">
      <PageHeader title="About and help" />
      <Stack gap="xl">
        <Text size="lg" lh={1.7} ff="var(--font-reading)">
          This publication gathers articles from feeds, journals and sites. Its editors choose what matters,
          and its authors write about it. Anybody can read; an account lets you rate, comment and follow.
        </Text>
        <Section title="Searching">
          Press <Kbd>/</Kbd> in the <To path="/">catalogue</To> to search in English, Ukrainian or Hindi. For
          a name, a place or a date, <To path="/ask">ask a question</To> instead.
          <Table mt="sm">
            <Table.Thead>
              <Table.Tr>
                <Table.Th w={150}>Type</Table.Th>
                <Table.Th>To find</Table.Th>
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {SEARCHES.map(([query, meaning]) => (
                <Table.Tr key={query}>
                  <Table.Td>
                    <Code>{query}</Code>
                  </Table.Td>
                  <Table.Td>{meaning}</Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        </Section>
        <Section title="Keeping up">
          A <To path="/topics">topic</To> starts from a word or two and learns from the articles that you
          mark. A <To path="/subscriptions">subscription</To> mails you what is new in a topic, a search or a
          category. <To path="/issues">Issues</To> are for reading offline, and a feed reader can follow{' '}
          <To path="/feed.atom">Atom</To>, <To path="/feed.rss">RSS</To> or{' '}
          <To path="/feed.json">JSON Feed</To>.
        </Section>
        <Section title="Stars and comments">
          You have one vote on each article, and can change it. Votes count towards the author’s rating. A
          comment that looks like spam is hidden from other readers unless a moderator approves it.
        </Section>
        <Section title="Buying">
          Some articles and issues have a price. A card payment opens them at once, and an invoice when the
          money has arrived. What you have bought is under <To path="/orders">your orders</To>.
        </Section>
        <Section title="Your data">
          These pages load nothing from other sites. While you are signed in, the articles that you open are
          remembered for <To path="/for-you">recommendations</To>. In <To path="/account">your account</To>{' '}
          you can clear that history, download your data or delete it all.
        </Section>
      </Stack>
    </Box>
  );
}
