// An invented newsroom. Every number here is an assumption, listed in docs/measurements.md; none was fitted to a result.
import { seededRandom } from '../../../bench/harness/corpus.js';
import { NO_RECORD, ratingOf, type TrackRecord } from '../../../src/audience/ratings/rating-formula.js';
import type { Candidate, WaitingDigest } from '../../../src/newsroom/assignments/share-out.js';

export const AUTHORS = 20;
export const DAYS = 180;
// The product's defaults.
const CAPACITY = 3;
const DAYS_TO_COMPLETE = 5;

const MEAN_VIEWS = 100;
const REFERRED_SHARE = 0.4;
const VOTES_PER_VIEW = 0.05;

export interface Scenario {
  name: string;
  digestsPerDay: number;
  /** Scales how much authors differ; with 0 they are all alike. */
  spread: number;
  /** Whether better writers are also faster, or speed has nothing to do with quality. */
  isSpeedLinked: boolean;
}

/** Says who gets which of the waiting digests. */
export type Policy = (
  digests: WaitingDigest[],
  authors: Candidate[],
) => { digest: WaitingDigest; author: Candidate }[];

export interface Outcome {
  articles: number;
  views: number;
  /** The Gini coefficient of the days that each author worked: 0 is even, and near 1 is all to one. */
  inequality: number;
}

interface Job {
  digest: WaitingDigest;
  dueDay: number;
  daysLeft: number;
}

interface Author extends Candidate {
  /** From 0 to 1. */
  quality: number;
  daysPerArticle: number;
  daysWorked: number;
  record: TrackRecord;
  jobs: Job[];
}

/** With one seed, every policy meets the same authors, and the same digests with the same luck. */
export function simulate(scenario: Scenario, policy: Policy, seed: number): Outcome {
  const random = seededRandom(seed);
  const authors = Array.from({ length: AUTHORS }, (_, position) =>
    newAuthor(String(position), scenario, random),
  );
  const luck = new Map<WaitingDigest, { effort: number; appeal: number; seed: number }>();
  let waiting: WaitingDigest[] = [];

  for (let day = 0; day < DAYS; day++) {
    for (let count = Math.round(2 * scenario.digestsPerDay * random()); count > 0; count--) {
      const digest = { id: String(luck.size), subjectLineageIds: [], formerAuthorIds: [] };
      luck.set(digest, {
        effort: 0.5 + random(),
        appeal: 0.5 + random(),
        seed: Math.floor(random() * 2 ** 31),
      });
      waiting.push(digest);
    }

    const shares = policy(waiting, authors);
    waiting = waiting.filter((digest) => !shares.some((share) => share.digest === digest));
    for (const author of authors) {
      for (const { digest } of shares.filter((share) => share.author.id === author.id)) {
        const daysLeft = author.daysPerArticle * (luck.get(digest)?.effort ?? 1);
        author.jobs.push({ digest, dueDay: day + DAYS_TO_COMPLETE, daysLeft });
        author.assignmentsEver++;
        digest.formerAuthorIds.push(author.id);
      }
      waiting.push(...declineHopeless(author, day));
      for (const { digest } of workOneDay(author)) publish(author, luck.get(digest) ?? { appeal: 1, seed });
      author.openAssignments = author.jobs.length;
    }
    waiting.sort((a, b) => Number(a.id) - Number(b.id));
  }

  return {
    articles: sum(authors.map(({ record }) => record.articles)),
    views: sum(authors.map(({ record }) => record.directViews + record.referredViews)),
    inequality: gini(authors.map((author) => author.daysWorked)),
  };
}

function newAuthor(id: string, { spread, isSpeedLinked }: Scenario, random: () => number): Author {
  const [talent, ownPace] = [random() - 0.5, random() - 0.5];
  return {
    id,
    quality: 0.5 + spread * talent,
    daysPerArticle: 3 - 3 * spread * (isSpeedLinked ? talent : ownPace),
    daysWorked: 0,
    record: { ...NO_RECORD },
    rating: ratingOf(NO_RECORD),
    capacity: CAPACITY,
    categoryIds: [],
    jobs: [],
    openAssignments: 0,
    assignmentsEver: 0,
    timesPassedOver: 0,
  };
}

/** Nobody starts what they cannot finish in time. Returns the digests that wait again. */
function declineHopeless(author: Author, day: number): WaitingDigest[] {
  const declined: WaitingDigest[] = [];
  let freeOn = day;
  for (const { digest, daysLeft, dueDay } of author.jobs) {
    if (freeOn + daysLeft > dueDay) declined.push(digest);
    else freeOn += daysLeft;
  }
  author.jobs = author.jobs.filter((job) => !declined.includes(job.digest));
  return declined;
}

/** One digest at a time, oldest first. Returns those that were finished. */
function workOneDay(author: Author): Job[] {
  let time = 1;
  for (const job of author.jobs) {
    const spent = Math.min(time, job.daysLeft);
    job.daysLeft -= spent;
    time -= spent;
    author.daysWorked += spent;
  }
  const finished = author.jobs.filter((job) => job.daysLeft <= 0);
  author.jobs = author.jobs.filter((job) => job.daysLeft > 0);
  return finished;
}

function publish(author: Author, { appeal, seed }: { appeal: number; seed: number }): void {
  const random = seededRandom(seed);
  const { record, quality } = author;
  const views = MEAN_VIEWS * (0.5 + quality) * appeal;
  record.articles++;
  record.uniquenessSum += 0.6 + 0.2 * quality + 0.2 * random();
  record.referredViews += views * REFERRED_SHARE;
  record.directViews += views * (1 - REFERRED_SHARE);
  for (let vote = 0; vote < Math.round(views * VOTES_PER_VIEW); vote++) {
    record.votes++;
    record.starsSum += Math.min(5, Math.max(1, Math.round(2 + 2 * quality + 3 * (random() - 0.5))));
  }
  author.rating = ratingOf(record);
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function gini(values: number[]): number {
  const gaps = values.flatMap((one) => values.map((other) => Math.abs(one - other)));
  return sum(gaps) / (2 * values.length * sum(values));
}
