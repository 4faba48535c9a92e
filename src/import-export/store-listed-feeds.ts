import { requirePermission } from '../accounts/index.js';
import { Refusal, type Context } from '../platform/index.js';
import { writeOpml, type SubscriptionRow } from '../sources/files/index.js';
import { toSingleLine } from '../text/html/characters.js';
import {
  addSourceCategories,
  categoriesOfSources,
  findOrCreateCategories,
  pathOf,
} from '../pipeline/index.js';
import { findOrAddSource, shownAddressOf, SourceEntity, type GatheringServices } from '../intake/index.js';
import { reject, type ImportReport } from './import-report.js';

const FEED_ADAPTER = 'rss';

function cut(name: string, length: number): string {
  return toSingleLine(name.slice(0, length));
}

/** Saves the source without fetching it. One that is known only gains the row's categories. */
export async function storeListedFeed(
  ctx: Context & GatheringServices,
  { line, subscription: { title, url, categories } }: SubscriptionRow,
  isPublic: boolean,
  report: ImportReport,
): Promise<void> {
  requirePermission(ctx.actor, 'manage sources');
  try {
    // Readers name an unnamed feed by its address, which may hold a key.
    const name = /:\/\/|\.\w+(?::\d+)?\/\S/.test(title ?? '') ? null : cut(title ?? '', 200);
    const { source, isNew } = await findOrAddSource(ctx, {
      adapter: FEED_ADAPTER,
      url,
      name,
      public: isPublic,
    });
    const paths = categories.map((path) => path.map((folder) => cut(folder, 100)));
    const isChanged =
      paths.length > 0 &&
      (await ctx.transaction(async (tx) =>
        addSourceCategories(tx, source.id, await findOrCreateCategories(tx, paths)),
      ));
    if (isNew) report.stored++;
    else report[isChanged ? 'updated' : 'unchanged']++;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    reject(report, { line, problem: error.message });
  }
}

/** The feed sources. Only an admin gets addresses that another reader can use. */
export async function exportOpml(ctx: Context): Promise<string> {
  const sources = await ctx.db.manager.find(SourceEntity, {
    where: { adapter: FEED_ADAPTER },
    order: { id: 'ASC' },
  });
  const categories = await categoriesOfSources(
    ctx,
    sources.map(({ id }) => id),
  );
  return writeOpml(
    sources.map((source, index) => ({
      title: source.name,
      url: shownAddressOf(ctx, source),
      isPublic: source.isPublic,
      categories: (categories[index] ?? []).map((category) => pathOf(category).map((node) => node.name)),
    })),
  );
}
