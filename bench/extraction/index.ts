import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import { compare, perCpuSecond, printComparisons, type Options, type Turn } from '../harness/compare.js';
import { newsPage, type Page } from './pages.js';

const PAGES = 200;

type Extractor = (page: Page) => Promise<string | null | undefined>;

const withoutSpaces = (text: string): string => text.replace(/\s/g, '');

function ownCpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

export async function compareExtraction({ rounds, scale, words }: Options): Promise<void> {
  // The compiled code, which is what users run. It exists only once `npm run bench` has built it.
  const { readDocument } = await import('#compiled/index.js');
  const pages = Array.from({ length: Math.ceil(PAGES * scale) }, (_, number) => newsPage(number, words));
  const extractors: Record<'gleaner' | 'peer', Extractor> = {
    gleaner: async ({ bytes, url }) => (await readDocument(bytes, { url })).items[0]?.text,
    peer: async ({ bytes }) => new Readability(parseHTML(bytes.toString()).document).parse()?.textContent,
  };

  // This is the warm-up too.
  for (const [side, extract] of Object.entries(extractors)) {
    for (const page of pages) {
      const text = withoutSpaces((await extract(page)) ?? '');
      const wanted = withoutSpaces(page.text);
      // A date line may come with it.
      if (!text.includes(wanted) || text.length > wanted.length + 100) {
        throw new Error(`The ${side} side did not find the article in ${page.url}.`);
      }
    }
  }

  function turnOf(extract: Extractor): Turn {
    return () =>
      perCpuSecond(ownCpuSeconds, async () => {
        for (const page of pages) await extract(page);
        return pages.length;
      });
  }
  const turns = { gleaner: turnOf(extractors.gleaner), peer: turnOf(extractors.peer) };
  const kilobytes = Math.round(pages.reduce((sum, { bytes }) => sum + bytes.length, 0) / pages.length / 1000);
  printComparisons('Article extraction', 'Readability', [
    await compare(`Pages of ${kilobytes} kB`, rounds, turns),
  ]);
}
