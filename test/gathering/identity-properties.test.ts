import fc from 'fast-check';
import { expect, test } from 'vitest';
import { identify, type KnownSighting } from '../../src/intake/identity/identify.js';
import { fingerprintOf, traitsOf } from '../../src/intake/identity/traits.js';
import { completePublication } from '../../src/sources/index.js';

const habit = fc.constantFrom('own', 'changing', 'one for all', 'none');
const words = (story: number, count: number) =>
  Array.from({ length: count }, (_, index) => `s${story}w${index}`).join(' ');

function publish(
  story: number,
  run: number,
  site: { guid: string; link: string; dated: boolean; length: number },
) {
  const page = `https://example.org/${story}`;
  const raw = {
    title: words(story, 4),
    text: `${words(story, site.length)} Read at run ${run >> 1}.`,
    externalId: { own: `${story}`, changing: `${story}-${run}`, 'one for all': 'post' }[site.guid],
    url: { own: page, changing: `${page}?utm_campaign=${run}`, 'one for all': 'https://example.org/' }[
      site.link
    ],
    publishedAt: site.dated ? new Date(Date.UTC(2024, 0, 1 + story)) : null,
  };
  return { ...traitsOf('1', fingerprintOf('1', raw), completePublication(raw, null)), story };
}

test('whatever a feed does with GUIDs and links, each story is stored once and keeps its row', () => {
  const sites = fc.record({
    guid: habit,
    link: habit,
    dated: fc.boolean(),
    length: fc.integer({ min: 20, max: 300 }),
  });
  const replies = fc.array(fc.array(fc.nat(7), { maxLength: 8 }), { maxLength: 6 });
  fc.assert(
    fc.property(sites, replies, (site, runs) => {
      const rows: (KnownSighting & { story: number })[] = [];
      runs.forEach((stories, run) => {
        const items = stories.map((story) => publish(story, run, site));
        const fingerprints = new Set(items.map((item) => item.fingerprint));
        const { edits, fresh } = identify(items, rows, { isPublic: false, idsAreExact: false, fingerprints });
        for (const { item, sighting } of edits) {
          expect(sighting).toMatchObject({ story: item.story });
          Object.assign(sighting, item);
        }
        for (const item of fresh) {
          const id = String(rows.length);
          rows.push({ ...item, id, articleId: id, isOwn: true, isSecondary: false, articleIsPublic: false });
        }
      });
      expect(rows.map((row) => row.story).sort()).toEqual([...new Set(runs.flat())].sort());
    }),
    { seed: 2027, numRuns: 500 },
  );
});
