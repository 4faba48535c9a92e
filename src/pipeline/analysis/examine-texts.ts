import { mapInThreads, type Queryable } from '../../platform/index.js';
import { MAX_ANALYSED_CHARACTERS, type ArticleText } from '../../text/analysis/index.js';

export interface ArticleVersion {
  id: string;
  contentVersion: number;
}

/** What was found in one version of an article's text. */
export type Finding<Found> = ArticleVersion & { found: Found };

/** Runs one of the threads' tasks on the articles' current texts. */
export async function examineTexts<Settings, Found>(
  db: Queryable,
  ids: string[],
  task: (input: { items: ArticleText[]; settings: Settings }) => Found[],
  settings: Settings,
): Promise<Finding<Found>[]> {
  const articles = await db.query<ArticleVersion & ArticleText>(
    `select id, content_version as "contentVersion", language, left(title, $2) as title, left(text, $2) as text
     from articles where id = any($1) order by id`,
    [ids, MAX_ANALYSED_CHARACTERS],
  );
  const answers = await mapInThreads(task, articles, settings);
  return articles.map(({ id, contentVersion }, index) => ({
    id,
    contentVersion,
    found: answers[index] as Found,
  }));
}
