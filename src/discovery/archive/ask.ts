import { findArticles, readArticleTexts } from '../../articles/index.js';
import { findEntitiesById, findMentions, type EntityMention } from '../../pipeline/index.js';
import {
  checkInput,
  mapPaced,
  pageSize,
  Refusal,
  runPaced,
  shortText,
  type Context,
} from '../../platform/index.js';
import { readPassage } from '../../text/analysis/passage.js';
import { tokenize, type Sentence, type Token } from '../../text/language/index.js';
import {
  announces,
  findEvidence,
  findTimes,
  hasVerbOf,
  readQuestion,
  type Evidence,
  type Question,
} from '../../text/questions/index.js';
import { readSlice, type ArchivedArticle } from './read-slice.js';

export interface Answer {
  text: string;
  /** Null for a time that is no entity, such as a decade. */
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

type ArticleSentence = Sentence & { text: string; isHeadline: boolean; mentions: EntityMention[] };

/** A stretch of a sentence, and how well it fits what was asked for, from 0 to 1. */
type Candidate = Pick<Answer, 'entityId' | 'text'> & { start: number; end: number; fit: number };

const ARTICLES_READ = 30;
const CHARACTERS_READ = 20_000;
/** What an answer keeps of its sentence's score when it is not quite what was asked for. */
const SHARE = { untypedName: 0.6, organizationForWho: 0.5, timeThatIsNoDate: 0.99, dayOfAnnouncement: 0.7 };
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
  const evidence = await runPaced(
    findEvidence(
      words,
      sentences.map((own) => own.map(({ tokens }) => tokens)),
    ),
  );
  const isAsked = askedIn(text);
  const named = await namedEntityIds(articles, isAsked);
  const candidates: Answer[] = [];
  for (const [index, article] of articles.entries()) {
    const answers = await answersIn(question, article, sentences[index] ?? [], evidence[index] ?? []);
    candidates.push(
      ...answers.filter(({ entityId, text }) => (entityId ? !named.has(entityId) : !isAsked(text))),
    );
  }
  const best = rank(candidates).slice(0, size);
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
  const titles = await findArticles(ctx, ids, ['title']);
  const bodies = new Map<string, string>();
  const cut = (body: string): string => `left(${body}, ${CHARACTERS_READ})`;
  for await (const { key, text } of readArticleTexts(ctx, ids, { cut })) bodies.set(key, text);
  const mentions = await findMentions(ctx, ids);
  return mapPaced(ids.entries(), ([index, id]) =>
    (['TITLE', 'TEXT'] as const).flatMap((part) => {
      const written = part === 'TITLE' ? titles[index]?.title : bodies.get(id);
      const { text, sentences } = readPassage((written ?? '').slice(0, CHARACTERS_READ));
      const own = (mentions[index] ?? []).filter(
        (mention) => mention.part === part && mention.start < text.length,
      );
      return sentences.map((sentence) => ({
        ...sentence,
        text: text.slice(sentence.start, sentence.end),
        isHeadline: part === 'TITLE',
        mentions: own.filter(({ start }) => start >= sentence.start && start < sentence.end),
      }));
    }),
  );
}

/** Tells whether the question itself has all the words of a name or a time. */
function askedIn(question: string): (text: string) => boolean {
  const stems = new Set(tokenize(question).map(({ stem }) => stem));
  return (text) => tokenize(text).every(({ stem }) => stems.has(stem));
}

/** The entities that the question names, in any of the articles' spellings. */
async function namedEntityIds(
  articles: ArchivedArticle[],
  isAsked: (text: string) => boolean,
): Promise<Set<string>> {
  const named = await mapPaced(articles, ({ names }) => names.filter(({ text }) => isAsked(text)));
  return new Set(named.flat().map(({ entityId }) => entityId));
}

/** The day of publication answers "when" only if the headline announces the event and the text does not date it. */
async function answersIn(
  question: Question,
  article: ArchivedArticle,
  sentences: ArticleSentence[],
  evidence: Evidence[],
): Promise<Answer[]> {
  const found = await mapPaced(evidence, (each) => {
    const sentence = sentences[each.sentence] as ArticleSentence;
    return { ...each, sentence, answers: candidatesIn(question, article, sentence, each) };
  });
  const answers = found.flatMap((each) => each.answers);
  const { type, words } = question;
  const headline = found.find(({ sentence }) => sentence.isHeadline && announces(sentence.tokens, words));
  const isDated = found.some((each) => each.answers.length > 0 && hasVerbOf(words, each.matches));
  if (type !== 'DATE' || !headline || isDated) return answers;
  const source = { sentence: headline.sentence.text, articleId: article.id };
  return [
    ...answers,
    { ...source, entityId: null, text: article.day, score: headline.score * SHARE.dayOfAnnouncement },
  ];
}

function candidatesIn(
  { type }: Question,
  article: ArchivedArticle,
  sentence: ArticleSentence,
  { score, matches }: Evidence,
): Answer[] {
  const mentions = sentence.mentions.map((mention): Candidate => {
    const types = article.names.find((name) => name.entityId === mention.entityId)?.types ?? [];
    return { ...mention, fit: fitOf(type, types) };
  });
  const fitting = mentions.filter(({ fit }) => fit > 0);
  const candidates = type === 'DATE' ? withTimes(fitting, sentence, article.day, matches) : fitting;
  return candidates.map(({ entityId, text, start, end, fit }) => {
    const gap = Math.min(200, ...matches.map((match) => Math.max(match.start - end, start - match.end, 0)));
    return {
      sentence: sentence.text,
      articleId: article.id,
      entityId,
      text,
      score: score * fit * (1 - gap / 1000),
    };
  });
}

/** Adds a sentence's other times to its dates. Of two that overlap the longer stays: "1961–1964" is not "1961". */
function withTimes(
  dates: Candidate[],
  sentence: ArticleSentence,
  day: string,
  matches: Token[],
): Candidate[] {
  const times = findTimes(sentence.text, day, matches).map(({ text, start, end }) => ({
    entityId: null,
    text,
    start: sentence.start + start,
    end: sentence.start + end,
    fit: SHARE.timeThatIsNoDate,
  }));
  const longestFirst = [...dates, ...times].sort((a, b) => b.end - b.start - (a.end - a.start));
  return longestFirst.filter(
    (one, place) =>
      !longestFirst.slice(0, place).some(({ start, end }) => start < one.end && one.start < end),
  );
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
