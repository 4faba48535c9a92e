import type { Publication } from '../../sources/index.js';
import type { QueryWord } from '../../text/search/parse-query.js';
import { scoreTexts } from '../../text/search/score-texts.js';
import { identify, type KnownSighting } from '../identity/identify.js';
import { withMissingDetails } from '../identity/missing-details.js';
import { fingerprintOf, traitsOf } from '../identity/traits.js';
import type { WorkOrigin } from '../identity/read-origins.js';

/** A work as one service gave it. */
export interface Version {
  sourceId: string | null;
  adapter: string;
  /** The adapter's name and a hash of its address: ids mean something only there. */
  service: string;
  /** Its place in the service's own order, from 0. */
  place: number;
  publication: Publication;
}

export interface RemoteResult extends Publication {
  score: number;
  versions: Version[];
}

// The words decide; agreement and the services' own order, which draws on full texts, settle near ties.
// The shares were chosen by judgement, and not measured on labelled queries.
const WORDS_SHARE = 0.75;
const AGREEMENT_SHARE = 0.15;
const PLACE_SHARE = 0.1;
/** The place at which a service's opinion counts half. */
const HALF_PLACE = 10;

/** Groups the versions of each work as storing them, one service after another, would. */
function groupVersions(answers: Version[][]): Version[][] {
  const works: Version[][] = [];
  const doiKeysByWork = new Map<string, string[]>();
  const known: KnownSighting[] = [];
  for (const answer of answers) {
    const items = answer.map((version) => {
      const { service, publication } = version;
      return { ...traitsOf(service, fingerprintOf(service, publication), publication), version };
    });
    const { fresh, storedElsewhere } = identify(items, known, {
      isPublic: false,
      idsAreExact: false,
      fingerprints: new Set(),
    });
    const placed = [
      ...storedElsewhere,
      ...fresh.map((item) => ({ item, articleId: String(works.push([]) - 1) })),
    ];
    for (const { item, articleId } of placed) {
      works[Number(articleId)]?.push(item.version);
      // The work's sightings share one list, so the earlier ones learn of a later DOI.
      const articleDoiKeys = doiKeysByWork.get(articleId) ?? [];
      doiKeysByWork.set(articleId, articleDoiKeys);
      if (item.doiKey) articleDoiKeys.push(item.doiKey);
      known.push({
        ...item,
        articleDoiKeys,
        id: item.fingerprint,
        articleId,
        isOwn: false,
        isSecondary: false,
        articleIsPublic: false,
      });
    }
  }
  return works;
}

/** One list from each service's answer, best first. */
export function mergeResults(words: QueryWord[], answers: Version[][]): RemoteResult[] {
  const works = groupVersions(answers).flatMap((versions) => {
    const [first, ...others] = versions.map((version) => version.publication);
    return first ? [{ ...withMissingDetails(first, others), versions }] : [];
  });
  const scores = scoreTexts(
    words,
    works.map(({ title, tags, byline, text }) => ({ title, labels: [byline ?? '', ...tags], body: text })),
  );
  return works
    .map((work, index) => {
      const agreement = 1 - 1 / work.versions.length;
      const standing = HALF_PLACE / (HALF_PLACE + Math.min(...work.versions.map((version) => version.place)));
      const score = WORDS_SHARE * (scores[index] ?? 0) + AGREEMENT_SHARE * agreement + PLACE_SHARE * standing;
      return { ...work, score };
    })
    .sort((a, b) => b.score - a.score);
}

export function originOf({ sourceId, adapter, publication }: Version): WorkOrigin {
  return { sourceId, adapter, externalId: publication.externalId, url: publication.url };
}
