import { ask } from '../discovery/archive/index.js';
import { printable } from './printable.js';
import { withApp } from './with-app.js';

export async function answer(words: string[], { json }: { json?: boolean }): Promise<void> {
  const reply = await withApp(({ ctx }) => ask(ctx, { question: words.join(' '), first: 5 }));
  if (json) return console.log(JSON.stringify(reply, null, 2));
  const { date, type, term } = reply.query;
  console.log(printable(`Date ${date}, type ${type}, term "${term}"`));
  for (const [index, { text, sentence, articleId }] of reply.answers.entries()) {
    console.log(printable(`${index + 1}. ${text}`));
    console.log(printable(`   ${sentence} (article ${articleId})`));
  }
  if (reply.message) console.log(reply.message);
}
