import { CategoryEntity } from '../pipeline/index.js';
import { Refusal, type Context } from '../platform/index.js';

export async function findCategoryId(ctx: Context, nameOrId: string): Promise<string> {
  const categories = await ctx.db.manager.find(CategoryEntity);
  const named = categories.filter(({ name }) => name.toLowerCase() === nameOrId.trim().toLowerCase());
  if (named.length > 1) {
    const ids = named.map(({ id }) => id).join(', ');
    throw new Refusal(
      'BAD_USER_INPUT',
      `Several categories are named "${nameOrId}". Give one of their ids: ${ids}.`,
    );
  }
  const category = named[0] ?? categories.find(({ id }) => id === nameOrId);
  if (!category) throw new Refusal('NOT_FOUND', `There is no category "${nameOrId}".`);
  return category.id;
}
