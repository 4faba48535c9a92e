import { expect, test } from 'vitest';
import { expungeOldArticles } from '../../src/intake/index.js';
import { advanceClock } from '../support/app.js';
import { png } from '../support/images.js';
import { htmlPage, serveSite } from '../support/site.js';
import { count, givenSource, link } from './crawling.js';

const PAPERS = [
  {
    name: 'Міський вісник',
    section: 'Суспільство',
    words: {
      more: 'Читати далі',
      next: 'Показати ще',
      also: 'Вас може зацікавити',
      date: '4 травня 2026, 10:15',
    },
    services: ['Про редакцію', 'Правила користування сайтом'],
    stories: [
      ['Міст відкрили', 'Рух через річку відновили після дворічного ремонту опор.'],
      ['Школа отримала нову лабораторію', 'Учні вже провели там перші досліди з хімії та фізики.'],
      ['Трамваї їздитимуть до півночі', 'Новий розклад запрацює на всіх маршрутах із понеділка.'],
      ['Музей показав старі карти краю', 'Виставка триватиме до осені, а вхід для дітей вільний.'],
    ],
  },
  {
    name: 'नगर समाचार',
    section: 'देश-प्रदेश',
    words: { more: 'पूरी खबर यहां पढ़ें', next: 'और लोड करें', also: 'सम्बन्धित ख़बरें', date: '4 मई 2026, 10:15' },
    services: ['हमसे संपर्क करें', 'नियम और शर्तें'],
    stories: [
      ['नया पुल खुला', 'दो साल की मरम्मत के बाद नदी पर आवाजाही फिर शुरू हो गई।'],
      ['स्कूल को नई प्रयोगशाला मिली', 'छात्रों ने वहाँ रसायन और भौतिकी के पहले प्रयोग किए।'],
      ['बसें अब आधी रात तक चलेंगी', 'नई समय-सारणी सोमवार से सभी मार्गों पर लागू होगी।'],
      ['संग्रहालय में पुराने नक्शों की प्रदर्शनी', 'यह सर्दियों तक चलेगी और बच्चों का प्रवेश मुफ़्त है।'],
    ],
  },
];

/** A front page with two stories, and a section whose second page has the last. */
function servePaper({ name, section, words, services, stories }: (typeof PAPERS)[number]) {
  const foot = `<div>${services.map((label, at) => link(`/p${at}`, label)).join(' | ')}</div>`;
  const page = (title: string, body: string) =>
    htmlPage(title, `<nav>${link('/', name)} ${link('/s/', section)}</nav><main>${body}</main>${foot}`);
  const card = (at: number) =>
    `<div class="card">${link(`/n/${at}`, `<img src="/${at}.png">`)}<span>${words.date}</span>
     <h3>${link('/s/', section)} ${link(`/n/${at}`, stories[at][0])}</h3><p>${stories[at][1]}</p>${link(`/n/${at}`, words.more)}</div>`;
  const pages = {
    '/': page(name, card(0) + card(1)),
    '/s/': page(section, `<h1>${section}</h1>${card(1)}${card(2)}<p>${link('/s/?from=2', words.next)}</p>`),
    '/s/?from=2': page(section, `<h1>${section}</h1>${card(3)}`),
  };
  services.forEach(
    (label, at) => (pages[`/p${at}`] = page(label, `<h1>${label}</h1><p>${`${label}. `.repeat(9)}</p>`)),
  );
  stories.forEach(([headline, brief], at) => {
    const also = at === 0 ? `<h4>${words.also}</h4><ul><li>${link('/n/1', stories[1][0])}</li></ul>` : '';
    pages[`/n/${at}`] = page(
      headline,
      `<h1>${headline}</h1>${`<p>${brief} ${headline}. ${brief}</p>`.repeat(3)}${also}`,
    );
    pages[`/${at}.png`] = png(90 + at * 30, 600, 400);
  });
  return serveSite(pages);
}

test.each(PAPERS)(
  '$name is read through its sections, and an expunged story is not fetched again',
  async (paper) => {
    const { origin, requests } = await servePaper(paper);
    const { app, run, articles } = await givenSource(origin, {
      retention: { maxAgeDays: 1 },
      config: { depth: 1 },
    });
    await run();
    const stored = await articles('url title teaser { headline brief imageUrl } relatedLinks { title }');
    expect(stored.sort((one, other) => one.url.localeCompare(other.url))).toEqual(
      paper.stories.map(([headline, brief], at) => ({
        url: `${origin}/n/${at}`,
        title: headline,
        teaser: { headline, brief, imageUrl: `${origin}/${at}.png` },
        relatedLinks: at === 0 ? [{ title: paper.stories[1][0] }] : [],
      })),
    );

    advanceClock(25 * 3_600_000);
    await expungeOldArticles(app.ctx);
    expect(await run()).toMatchObject({ error: null, stored: 0 });
    expect(await articles()).toEqual([]);
    expect(count(requests, /^\/n\//)).toBe(4);
  },
);
