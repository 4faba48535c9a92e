import { deepStrictEqual } from 'node:assert';
import { join } from 'node:path';
import { compare, perCpuSecond, printComparisons, type Options, type Turn } from '../harness/compare.js';
import { installPeer } from '../harness/peers.js';
import { createDatabase, runSql } from '../harness/postgres.js';
import { startProgram, type Program } from '../harness/program.js';
import { gather, ingest, serveGeneratedFeeds, startGleanerSteps, timeSteps } from './steps.js';

const FEEDS = 200;

export async function compareIngest({ rounds, seconds, scale, words }: Options): Promise<void> {
  const count = Math.ceil(FEEDS * scale);
  // A set for each round, one to warm up with, and one for the later steps.
  const feeds = await serveGeneratedFeeds(count * (rounds + 2), words);
  const [gleanerUrl, peerUrl] = [await createDatabase('ingest_gleaner'), await createDatabase('ingest_peer')];
  const gleaner = await startGleanerSteps(gleanerUrl);
  const peer = await startProgram(join(installPeer('rss-pipeline'), 'pipeline.js'), {
    DATABASE_URL: peerUrl,
  });

  function ingestNext(side: Program): Turn {
    const waiting = feeds.urls.slice(count);
    return () => ingest(side, waiting.splice(0, count));
  }

  function gatherAgain(side: Program): Turn {
    return () =>
      perCpuSecond(side.cpuSeconds, async () => {
        const end = performance.now() + seconds * 1000;
        let gathered = 0;
        for (; performance.now() < end; gathered += count) await gather(side, 0);
        return gathered;
      });
  }

  const fresh = { gleaner: ingestNext(gleaner), peer: ingestNext(peer) };
  const unchanged = { gleaner: gatherAgain(gleaner), peer: gatherAgain(peer) };
  await compare('Ingest, warming up', 1, fresh);
  await compare('Unchanged feeds, warming up', 1, unchanged);
  const comparisons = [await compare('New items', rounds, fresh)];
  // Or PostgreSQL would tidy up after both sides' ingest during the next rounds, at the cost of whose turn it is.
  for (const url of [gleanerUrl, peerUrl]) await runSql(url, 'vacuum analyze');
  await runSql(gleanerUrl, 'checkpoint');
  comparisons.push(await compare('Unchanged feeds', rounds, unchanged));
  deepStrictEqual(
    await listStored(gleanerUrl, 'is_public and not repeats_public'),
    await listStored(peerUrl),
  );
  printComparisons(`Ingest of ${words}-word items`, 'rss-parser pipeline', comparisons);
  await peer.stop();

  await gleaner.call('dropJobs');
  const steps = await timeSteps(gleaner, feeds.urls.slice(0, count));
  console.log('With the steps that the peer does not have (items per CPU-second)');
  console.table([steps]);
  await gleaner.stop();
  feeds.stop();
}

/** The peer's plain text has one line end between paragraphs, and Gleaner's two. */
function listStored(url: string, isListed = 'true'): Promise<object[]> {
  return runSql(
    url,
    `select url, title, byline, published_at, md5(html) as html, md5(replace(text, E'\\n\\n', E'\\n')) as text
     from articles where ${isListed} order by url`,
  );
}
