import { anyOf } from '../../../text/any-of.js';
import type { Publication } from '../../publication.js';

/** The fields that some format has a place for. JSON Lines and CSV also write any others that a row has. */
export interface ExportedArticle extends Publication {
  id: string;
  keywords: string[];
  categories: string[];
  status: string;
  isPublic: boolean;
  /** It has a price, or is a copy of one that has. */
  isPaid: boolean;
}

/** As much of the year, month and day as the source gave. */
export function datePartsOf({ publishedAt, datePrecision }: ExportedArticle): string[] {
  const count = { YEAR: 1, MONTH: 2, DAY: 3, TIME: 3 }[datePrecision ?? 'TIME'];
  return publishedAt?.toISOString().slice(0, 10).split('-', count) ?? [];
}

export type Name = { given: string; family: string; literal?: undefined } | { literal: string };

const GROUP_WORDS = anyOf`
  and | of | for | the | group | team | desk | staff | consortium | collaboration | committee | university
  institute | society | association | organi[sz]ation | agency | news | press
`;
const GROUP = new RegExp(String.raw`\b${GROUP_WORDS}\b|[,&\d]`, 'i');
const FAMILY_NAME = /^(.+?) ((?:\p{Ll}\S* )*\S+(?: (?:[JS]r\.?|II|III|IV))?)$/u;

/** Names are stored as they are spoken. One that does not look like a person's is kept whole. */
export function namesOf({ authors, byline }: ExportedArticle): Name[] {
  return (authors.length > 0 ? authors : [byline ?? []].flat()).map((name) => {
    const [, given, family] = (name.length < 100 && !GROUP.test(name) && FAMILY_NAME.exec(name)) || [];
    return given && family ? { given, family } : { literal: name };
  });
}

export function isScholarly({ doi, venue }: ExportedArticle): boolean {
  return doi !== null || venue !== null;
}
