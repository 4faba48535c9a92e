import { expect, test } from 'vitest';
import { htmlPage, serveSite, storyPage } from '../support/site.js';
import { count, givenSource, link } from './crawling.js';

const bulletin = () =>
  serveSite({
    '/': htmlPage(
      'Bulletin',
      `<h1>Bulletin</h1><h2 id="ferry">Ferries run late</h2><p>Fog held them up. ${link('/report', 'Report')}</p>
       <div><h2>Fares</h2><p>A ferry ticket costs more from May.</p></div>
       <h2>Chess</h2><p>The club won again. ${link('/more', 'More news')}</p><hr>A new ferry is on order.
       <table><tr><td>Rainfall</td><td>12</td></tr></table>`,
    ),
    '/report': storyPage('Fog closes the sound for hours'),
    '/more': htmlPage(
      'More',
      `<h2>Bees</h2><p>Honey is in. ${link('/deep', 'Older news')}</p><h2>Pier</h2><p>The ferry pier is painted.</p>`,
    ),
    '/deep': htmlPage('Deep', '<h2>Too far</h2><p>A ferry of long ago.</p>'),
  });

test('matching blocks are kept and joined, their links read whole, and other links split one level deeper', async () => {
  const site = await bulletin();
  const { run, titles, articles } = await givenSource(site.origin, {
    config: { mode: 'blocks', keywords: ['ferry'], depth: 1 },
  });
  await run();
  expect(await titles()).toEqual([
    'A new ferry is on order.',
    'Ferries run late',
    'Fog closes the sound for hours',
    'Pier',
  ]);
  expect(await articles()).toContainEqual({
    title: 'Ferries run late',
    url: `${site.origin}/#ferry`,
    text: 'Fog held them up. Report\n\nFares\n\nA ferry ticket costs more from May.',
  });

  site.pages['/more'] +=
    '<h2>Choir</h2><p>It sings on Friday.</p><h2>Crew</h2><p>The ferry needs a cook.</p>';
  expect(await run()).toMatchObject({ stored: 1, updated: 0 });
  expect([count(site.requests, /report/), count(site.requests, /deep/)]).toEqual([1, 0]);
});

test('with no keywords, every block is an article', async () => {
  const site = await bulletin();
  const { run, titles } = await givenSource(`${site.origin}/more`, {
    config: { mode: 'blocks', depth: 0, scope: 'path' },
  });
  await run();
  expect(await titles()).toEqual(['Bees', 'Pier']);
});
