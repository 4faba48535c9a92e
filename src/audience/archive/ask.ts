import { findArticles } from '../../articles/index.js';
import { findEntitiesById, findMentions, type EntityMention } from '../../newsroom/analysis/index.js';
import { checkInput, pageSize, Refusal, shortText, type Context } from '../../platform/index.js';
import { readPassage } from '../../text/analysis/passage.js';
import { tokenize, type Sentence } from '../../text/language/index.js';
import { findEvidence, readQuestion, type Evidence, type Question } from '../../text/questions/index.js';
import { readSlice, type ArchivedArticle } from './read-slice.js';

export interface Answer {
  text: string;
  /** Null for the day on which the article came out. */
  entityId: string | null;
  score: number;
  sentence: string;
  articleId: string;
}

interface Reply {
  query: { date: string; type: string; term: string };
  answers: Answer[];
  message: string | null;
}

type ArticleSentence = Sentence & { text: string; mentions: EntityMention[] };

const ARTICLES_READ = 30;
const CHARACTERS_READ = 20_000;
/** What an answer keeps of its sentence's score when it is not quite what was asked for. */
const SHARE = { untypedName: 0.6, organizationForWho: 0.5, dayOfPublication: 0.7 };
const SUPPORT_OF_ANOTHER_SENTENCE = 0.02;

export async function ask(
  ctx: Context,
  request: { question: string; first?: number | null },
): Promise<Reply> {
  const size = pageSize(request);
  const text = checkInput(shortText(500), request.question);
  const question = readQuestion(text, ctx.now());
  if (!question) {
    throw new Refusal('BAD_USER_INPUT', 'Ask who, where, when or what, in English, Hindi or Ukrainian.');
  }
  const { period, type, words } = question;
  const term = words.map((word) => word.text).join(' ');
  const { articles } = term
    ? await readSlice(ctx, { query: term.toLowerCase(), period, limit: ARTICLES_READ })
    : { articles: [] };
  const sentences = await readSentences(
    ctx,
    articles.map(({ id }) => id),
  );
  const evidence = findEvidence(
    words,
    sentences.map((own) => own.map(({ tokens }) => tokens)),
  );
  const named = namedIn(text, articles);
  const candidates = articles.flatMap((article, index) =>
    (evidence[index] ?? []).flatMap((found) =>
      candidatesIn(question, article, sentences[index]?.[found.sentence] as ArticleSentence, found),
    ),
  );
  const best = rank(candidates.filter(({ entityId }) => !named.has(entityId))).slice(0, size);
  const entities = await findEntitiesById(
    ctx,
    best.map(({ entityId }) => entityId ?? ''),
  );
  return {
    query: { date: period ? `${period.from}..${period.to}` : '*', type: type ?? '*', term },
    answers: best.map((answer, index) => ({ ...answer, text: nameOf(answer, entities[index]?.name) })),
    message: best.length > 0 ? null : 'The archive has no evidence for an answer.',
  };
}

/** A date with no year is named like `--05-05`, which is no answer for a person. */
function nameOf({ text }: Answer, entityName: string | undefined): string {
  return entityName && !entityName.startsWith('--') ? entityName : text;
}

async function readSentences(ctx: Context, ids: string[]): Promise<ArticleSentence[][]> {
  const articles = await findArticles(ctx, ids, ['title', 'text']);
  const mentions = await findMentions(ctx, ids);
  return articles.map((article, index) =>
    (['TITLE', 'TEXT'] as const).flatMap((part) => {
      const { text, sentences } = readPassage(
        (article?.[part === 'TITLE' ? 'title' : 'text'] ?? '').slice(0, CHARACTERS_READ),
      );
      const own = (mentions[index] ?? []).filter(
        (mention) => mention.part === part && mention.start < text.length,
      );
      return sentences.map((sentence) => ({
        ...sentence,
        text: text.slice(sentence.start, sentence.end),
        mentions: own.filter(({ start }) => start >= sentence.start && start < sentence.end),
      }));
    }),
  );
}

/** The entities that the question itself names, in any of the articles' spellings. */
function namedIn(question: string, articles: ArchivedArticle[]): Set<string | null> {
  const stems = new Set(tokenize(question).map(({ stem }) => stem));
  const names = articles.flatMap((article) => article.names);
  return new Set(
    names
      .filter(({ text }) => tokenize(text).every(({ stem }) => stems.has(stem)))
      .map(({ entityId }) => entityId),
  );
}

function candidatesIn(
  { type }: Question,
  article: ArchivedArticle,
  sentence: ArticleSentence,
  { score, matches }: Evidence,
): Answer[] {
  const source = { sentence: sentence.text, articleId: article.id };
  const answers = sentence.mentions.map(({ entityId, text, start, end }): Answer => {
    const types = article.names.find((name) => name.entityId === entityId)?.types ?? [];
    const gap = Math.min(200, ...matches.map((match) => Math.max(match.start - end, start - match.end, 0)));
    return { ...source, entityId, text, score: score * fitOf(type, types) * (1 - gap / 1000) };
  });
  if (type === 'DATE' && matches.length > 0) {
    answers.push({ ...source, entityId: null, text: article.day, score: score * SHARE.dayOfPublication });
  }
  return answers.filter((answer) => answer.score > 0);
}

function fitOf(wanted: Question['type'], types: string[]): number {
  if (wanted === null) return types.includes('DATE') ? 0 : 1;
  if (types.includes(wanted)) return 1;
  if (wanted === 'PERSON' && types.includes('ORGANIZATION')) return SHARE.organizationForWho;
  return wanted !== 'DATE' && types.includes('NAME') ? SHARE.untypedName : 0;
}

/** Each answer once, with its best sentence. */
function rank(candidates: Answer[]): Answer[] {
  const byScore = (one: Answer, other: Answer): number => other.score - one.score;
  const answers = new Map<string, Answer>();
  for (const candidate of candidates.sort(byScore)) {
    const key = candidate.entityId ?? candidate.text;
    const best = answers.get(key);
    if (best) best.score += SUPPORT_OF_ANOTHER_SENTENCE * candidate.score * (1 - best.score);
    else answers.set(key, candidate);
  }
  return [...answers.values()].sort(byScore);
}
